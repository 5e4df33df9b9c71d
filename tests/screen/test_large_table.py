"""The table that fills the window. Whatever is dealt, all of it can be read."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from fake_terminal import ESCAPE, play
from helpers import Scripted, has_picture, paint, scenes

from blackjack import ARENA, CASINO, LAB, Action, Game
from blackjack.core.cards import rank_and_suit
from blackjack.core.snapshot import bets_on
from blackjack.players.builtin import Random
from blackjack.screen.big_letters import big
from blackjack.screen.cells import Bar, Notice, Room
from blackjack.screen.large_table import large_table_cells
from blackjack.text.width import to_ascii, width

WINDOWS = [(100, 28), (101, 29), (120, 30), (133, 37), (150, 42), (200, 50), (100, 60), (300, 28)]
NAMES = ["Ann", "Christopher", "Mary Anne Smith", "Bob", "Zoë", "Mohammed", "Dmitri", "Ed"]
BAR = Bar("Another card?", {"Q": "quit"}, Notice(["A hint " * 11, "and more"]))
CARD_STYLES = ("card", "black", "red", "edge", "back")


class Splitter(Random):
    def decide(self, view):
        return Action.SPLIT if Action.SPLIT in view.legal else super().decide(view)

    def insure(self, view):
        return True


def large_scenes(rules, players, rounds=1, seed=1, top=""):
    for player, name in zip(players, NAMES, strict=False):
        player.name = name
    game, bets = Game(rules, seed, top), []
    for player in players:
        game.add_player(player)
    game.subscribe(lambda event: hasattr(event, "table") and bets.append(bets_on(game._table)))
    shown = scenes(game, rounds)
    return [scene._replace(bets=own) for scene, own in zip(shown, bets, strict=True)]


def assert_readable(scene, size, has_blocks=True):
    cells = large_table_cells(scene, Room(*size, has_blocks), BAR)
    rows = paint(cells, *size)
    on_cards = set()
    for column, row, text, style, _ in cells:
        assert 0 <= column <= size[0] - width(text) and 0 <= row < size[1]
        if style.endswith(CARD_STYLES):
            on_cards |= {(row, column + along) for along in range(len(text))}
        elif text.strip():
            assert rows[row][column:].startswith(text), "something covers it"
            assert not {(row, column + along) for along in range(len(text))} & on_cards
    faces = Counter()
    for row, column in on_cards:
        if rows[row][column] in "♥♦♣♠":
            above = rows[row - 1][column - 1 : column + 2].replace("│10", "10")[:2]
            for rank in (above, rows[row][column - 2 : column]):
                faces[rank.strip(" │") + rows[row][column]] += 1
    hands = [hand for seat in (scene.table.dealer, *scene.table.seats) for hand in seat.hands]
    dealt = Counter(
        rank_and_suit(card) for hand in hands for card in hand.cards if card is not None
    )
    assert not dealt - faces, "\n".join(rows)
    badges = " ".join(c.text for c in cells if c.style in ("badge", "title", "win", "lose", "tie"))
    digits = {cell.text for cell in cells if cell.style in ("bold", "gold", "bad", "dim")}
    for hand in hands:
        is_large = any(set(big(str(hand.total), scale)) <= digits for scale in (1, 2, 3, 4))
        assert not hand.total or hand.is_blackjack or is_large or str(hand.total) in badges.split()
    rail = " ".join(cell.text for cell in cells if cell.style in ("rail", "title")).split()
    for seat in scene.table.seats:
        assert seat.name.replace(" ", "") in "".join(rail)
    assert [row.split()[0] for row in rows[-2:]] == ["Another", "Q"]
    assert "and more" in "".join(rows)
    return rows


@pytest.mark.parametrize("size", WINDOWS)
@pytest.mark.parametrize(
    ("rules", "seats"), [(LAB, 7), (ARENA, 8), (CASINO, 1), (CASINO, 3), (CASINO, 7)]
)
def test_every_card_total_and_name_is_on_the_screen(size, rules, seats):
    rules = replace(rules, surrender=rules.betting)
    shown = large_scenes(rules, [Splitter() for _ in range(seats)], 4, seed=size[0])
    for number, scene in enumerate(shown):
        if number % 11 == 0 or scene.table.seats[0].gain is not None:
            assert_readable(scene, size, has_blocks=number % 3 > 0)


@pytest.mark.parametrize("size", WINDOWS)
def test_eight_cards_and_a_seat_split_four_ways(size):
    deck = "8H 2H 9H 9H 9H 9H 9H KH 8S 2S KS KS KS KS KS 7S"  # The deal,
    deck += " 8D 8C 3H KD 2D 3D 4D 5D 6D 4C 2C 2C 2C 2C 3C 3C"  # the split, and six small cards.
    players = [Scripted("pppdhhshss", bet=30), Scripted("h" * 6), *(Scripted() for _ in range(5))]
    shown = large_scenes(CASINO, players, top=deck)
    split, long, *_ = shown[-1].table.seats
    assert (len(split.hands), len(long.hands[0].cards)) == (4, 8)
    for scene in shown[16::4]:
        assert_readable(scene, size)
    assert "doubled" in "".join(assert_readable(shown[-1], size))


def test_cards_grow_with_the_window():
    scene = large_scenes(LAB, [Scripted() for _ in range(7)])[-1]
    widths = []
    for size in [(100, 28), (120, 30), (150, 42), (200, 50)]:
        cells = large_table_cells(scene, Room(*size), BAR)
        (card_width,) = {len(cell.text) for cell in cells if cell.style.endswith("card")}
        widths.append(card_width)
        in_ascii = large_table_cells(scene, Room(*size, has_blocks=False), Bar())
        assert "?" not in to_ascii("".join(cell.text for cell in in_ascii))
    assert all(smaller < larger for smaller, larger in pairwise(widths))


@pytest.mark.parametrize("people", [1, 3, 7])
@pytest.mark.parametrize("hits", [0, 3, 6])
def test_the_cards_of_a_hand_are_alike_and_large_and_its_total_is_larger(people, hits):
    deck = " ".join(["2H", *["KS"] * people, "3H", *["9S"] * people, "2S 2D 2C 2H 2S 2D"])
    players = [Scripted("h" * hits), *(Scripted() for _ in range(people - 1))]
    scene = large_scenes(replace(LAB, decks=8), players, top=deck)[-1]
    cells = large_table_cells(scene, Room(160, 44), BAR)
    own = [cell for cell in cells if cell.style == "red card" or "♣" in cell.text]
    assert len({len(cell.text) for cell in own}) == 1
    rows = paint(cells, 160, 44)

    def largest(text):
        return max(scale for scale in range(5) if not scale or has_picture(rows, big(text, scale)))

    assert largest(str(5 + 2 * hits)) > largest("2") >= 1
    assert largest("3") >= 1


@pytest.mark.parametrize("size", [(100, 28), (120, 30), (160, 44)])
@pytest.mark.parametrize("hits", [0, 1, 3])
def test_seven_hands_stand_apart_and_another_card_leaves_them_large(size, hits):
    players = [Scripted("h" * hits) for _ in range(7)]
    scene = large_scenes(replace(LAB, decks=8), players, top="2H 2S 2D 2C " * 8 + "3H " * 8)[-1]
    cells = [c for c in large_table_cells(scene, Room(*size), BAR) if c.style.endswith("card")]
    own = [cell for cell in cells if cell.row > size[1] // 3]
    covered = {cell.column + along for cell in own for along in range(len(cell.text))}
    strip = "".join("#" if column in covered else " " for column in range(size[0])).strip()
    assert len(re.split(" {3,}", strip)) == 7
    rows_of_first = {cell.row for cell in own if cell.column == min(covered)}
    assert len(rows_of_first) >= 4


@pytest.mark.parametrize(("name", "size"), [("Annabella", (100, 28)), ("Christopher", (160, 44))])
def test_a_long_name_gets_a_whole_banner(screen, name, size):
    game = screen("--names", name, "--players", 7, "--seed", 1, "--delay", 0, size=size)
    game.send("z")
    assert has_picture(game.rows, big(name, 1))


def test_the_hole_card_makes_no_difference_until_it_is_turned():
    one, other = (large_scenes(LAB, [Scripted()], top=f"5H {hole}H 6H 9H")[4] for hole in "K8")
    assert one.table.in_turn
    room = Room(120, 30)
    assert large_table_cells(one, room, BAR) == large_table_cells(other, room, BAR)


def test_money_is_in_words(screen):
    deck = ["--deck", "10H 9S 9H 10S 9D AS"]
    game = screen("--rules", "casino", "--names", "Ann", "Bo", *deck, "--delay", 0, size=(120, 30))
    game.answer("10\r100\ry", "insured")
    assert "all in" in game.text
    assert "H hit  S stand" in game.text
    game.answer("nn", "insurance lost")
    assert "Ann loses on insurance." in game.text


def test_z_switches_and_the_saved_game_remembers(screen):
    game = screen("--seed", 1, "--delay", 0, size=(120, 30))
    columns = game.text
    assert game.at(0, 0, 20) == "Dealer P1     P2"
    game.answer("z", "AN ACE IS 1")
    large = game.text
    game.resize(99, 30)
    assert game.at(0, 15, 56) == columns.splitlines()[15][:56].rstrip()
    assert "Z " not in game.at(0, 19, 80)
    game.resize(120, 30)
    assert game.text == large
    game = screen("--resume", "--delay", 0, size=(120, 30))
    game.wait_for("AN ACE IS 1")
    game.send("m")
    game.choose("Table", "columns")
    game.answer(ESCAPE, "Z large table")


def test_z_says_how_large_a_window_it_needs(screen):
    screen("--delay", 0).answer("z", "needs a window of 100x28")


def test_a_bots_net_keeps_its_half():
    options = ["--rules", "casino", "--names", "Ann", "--bots", "basic"]
    assert " +1.5 " in play(*options, "--deck", "9H AH 9S 9D KH 8S", typed="1\nn\n")


def test_watch_opens_on_the_large_table_with_its_standings_once(terminal):
    watch = terminal("watch", "simple", "random", "--delay", 600, size=(120, 30))
    watch.wait_for("AN ACE IS 1")
    assert watch.text.count("simple") == 2  # In the race, and on the rail.
    watch.answer("z", "Dealer simple")
    assert "The race" in watch.text
    assert "Trend" not in watch.text


@pytest.mark.parametrize("hand", ["2 10 2 3", "A A 2 2 10", "A 2 10 A 10", "10 10 A 10", "2 10 3"])
def test_an_edge_parts_a_ten_from_the_card_under_it(screen, hand):
    first, second, *drawn = hand.split()
    deck = [first, *["9"] * 7, second, *["8"] * 7, *drawn]
    deck = " ".join(f"{rank}H" for rank in deck)
    game = screen("--decks", 8, "--deck", deck, "--delay", 0, size=(100, 28))
    game.send("z", "y" * len(drawn))
    assert re.search(" ?│".join(hand.split()), game.text)
