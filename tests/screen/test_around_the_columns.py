import re
from dataclasses import replace
from itertools import pairwise

import pytest
from helpers import Greedy, Scripted, cards, paint, scenes, seated

from blackjack import ARENA, CASINO, LAB
from blackjack.game.snapshot import Score, ShownHand
from blackjack.players.builtin import Random
from blackjack.screen.big_letters import DOTS, big, big_name
from blackjack.screen.cells import Bar, Box, Room
from blackjack.screen.closeup import large_closeup
from blackjack.screen.large_hand import arrangement_for, large_hand_cells
from blackjack.screen.match_end import match_end_scene
from blackjack.text.width import width

WINDOWS = [(80, 24), (80, 31), (80, 60), (110, 24), (120, 35), (200, 24), (200, 50), (300, 90)]
FOUR_SPLITS = (CASINO, "8 10 8 7 8 8 8 2 3 4 5", [Scripted("ppphhh")])
TWELVE_CARDS = (LAB, "A K A Q A A 2 2 2 2 3 3 3 3", [Greedy()])


def screen(scene, *size):
    return paint(scene.scene().in_room(Room(*size), Bar("?")), *size[:2])


def has_picture(rows, picture):
    return any(
        all(
            row[column : column + len(line)] == line
            for row, line in zip(rows[top:], picture, strict=False)
        )
        for top in range(len(rows) - len(picture) + 1)
        for column in range(len(rows[0]))
    )


@pytest.mark.parametrize("size", WINDOWS)
def test_pictures_keep_inside_the_window_and_off_the_labs_cells(size):
    splitting = replace(CASINO, decks=1, surrender=True)
    shown = scenes(seated(splitting, *(Random() for _ in range(7))), 3)[::5]
    shown += scenes(seated(ARENA, *(Random() for _ in range(8))))[::4]
    for rules, deck, (player,) in (FOUR_SPLITS, TWELVE_CARDS):
        shown += scenes(seated(rules, Scripted("ppphhh") if rules.betting else player, deck=deck))
    for scene in shown:
        for has_blocks in (True, False):
            for cell in scene.around(Room(*size, has_blocks)):
                assert 0 <= cell.column <= size[0] - width(cell.text)
                is_beside = cell.column >= 58 and 0 <= cell.row < 18
                assert is_beside or 24 <= cell.row < size[1]


@pytest.mark.parametrize("size", WINDOWS)
def test_the_hole_card_makes_no_difference_until_it_is_turned(size):
    one, other = (scenes(seated(LAB, Scripted("h"), deck=f"5 {hole} 6 9 2")) for hole in "K8")
    for first, second in zip(one, other, strict=False):
        is_hidden = first.table.dealer.hands[0].cards[:1] in ((), (None,))
        assert (screen(first, *size) == screen(second, *size)) == is_hidden


@pytest.mark.parametrize("size", [size for size in WINDOWS if size != (80, 24)])
def test_every_card_of_a_long_hand_shows(size):
    *_, last = (s for s in scenes(seated(LAB, Greedy(), deck=TWELVE_CARDS[1])) if s.table.in_turn)
    assert len(last.table.seats[0].hands[0].cards) == 12
    rows = screen(last, *size)
    pictures = "".join([*(row[58:] for row in rows[2:18]), *rows[24:]])
    assert [pictures.count(rank) >= 4 for rank in "A23"] == [True] * 3


def first_turn(name, deck="5 K 9 7"):
    players = [Scripted() for _ in range(7)] if not deck else [Scripted()]
    players[0].name = name
    return next(scene for scene in scenes(seated(LAB, *players, deck=deck)) if scene.table.in_turn)


@pytest.mark.parametrize(("size", "mine", "dealers"), [((120, 35), 3, 2), ((200, 50), 4, 4)])
def test_a_large_window_has_the_full_name_and_both_totals_in_big_digits(size, mine, dealers):
    rows = screen(first_turn("Bartholomew the Second"), *size)
    assert "Bartholomew the Second" in "".join(rows[24:])
    assert has_picture(rows[24:], big("14", mine))
    assert has_picture(rows[:18], big("7", dealers))
    assert has_picture(rows[24:], big("9", mine - 1))


@pytest.mark.parametrize(
    ("name", "letters"), [("Dee", "DEE"), ("Zoë", "ZOE"), ("Christy", "CHRIS")]
)
def test_80_by_24_shows_whose_turn_it_is_in_large_letters(name, letters):
    scene = first_turn(name, deck="")
    rows = [row[58:] for row in screen(scene, 80, 24)[:18]]
    assert has_picture(rows, big(letters, 1))
    assert has_picture(rows, big(str(scene.table.seats[0].hands[0].total), 2))


@pytest.mark.parametrize("name", ["李小龙", "Łukasz", "Annabel Ж"])
def test_a_name_that_the_large_letters_cannot_spell_is_ordinary_text(name):
    assert big_name(name, Box(0, 0, 22, 4), True) == [name]


def test_no_two_signs_look_alike():
    assert len({tuple(big(sign, 1)) for sign in DOTS}) == len(DOTS)
    assert big("17", 1) == ["▄█  ▀▀█", " █   █ ", "▀▀▀  ▀ "]


def test_a_covered_card_shows_no_part_of_a_large_rank():
    hand = ShownHand(tuple(cards("8 8 K")), 26, False, True, False, False)
    box = Box(0, 0, 30, 6)
    rows = paint(large_hand_cells(box, "Ann", hand, arrangement_for(box, 3, True), True), 30, 6)
    assert rows[1].startswith("8♥ │8♥ │K♥")
    assert {row[:8] for row in rows[2:]} == {"   │   │"}


@pytest.mark.parametrize("rows", [24, 30, 33, 38, 50])
def test_no_label_is_cut_through_a_number_and_no_totals_run_together(rows):
    players = [Greedy(), Scripted(), *(Random() for _ in range(5))]
    for player, name in zip(players, "abcdefg", strict=True):
        player.name = name * 6
    for scene in scenes(seated(LAB, *players), 2)[-1::-25]:
        totals = {str(s.hands[0].total) for s in (*scene.table.seats, scene.table.dealer)}
        for columns in range(80, 220, 3):
            cells = large_closeup(scene.table, Room(columns, rows), 80)
            for cell in cells:
                if cell.style in ("win", "lose", "tie", "title"):
                    assert set(re.findall(r"\d+", cell.text)) <= totals
            digits = sorted(
                (cell.row, cell.column, len(cell.text))
                for cell in cells
                if "card" not in cell.style and set(cell.text) & set("█▀▄")
            )
            for (row, column, length), (next_row, next_column, _) in pairwise(digits):
                assert row != next_row or next_column - column - length >= 5


def test_the_page_at_the_end_of_a_match():
    scores = [Score("Ann", 1, 3, 0, -2), Score("Ben", 4, 0, 0, 4), Score("P3", 0, 0, 0, 0)]
    page = match_end_scene(scores, ["Ann played best."])
    rows = paint(page.in_room(Room(80, 24), Bar("Rematch?")), 80, 24)
    assert has_picture(rows[:5], big("Ben wins!", 2))
    assert [row.split()[:3] for row in rows[6:9]] == [["1", "Ben", "+4"], ["2", "Ann", "-2"], []]
    assert rows[6].count("▇") == pytest.approx(2 * rows[7].count("▇"), abs=1)
    assert rows[15].strip() == "Ann played best."


@pytest.mark.parametrize(("height", "shown"), [(24, 12), (50, 30)])
def test_a_long_list_of_places_stays_in_one_piece(height, shown):
    scores = [Score(f"S{n}", 1, 0, 0, 40 - n) for n in range(30)]
    cells = match_end_scene(scores, ["S0 was luckiest."]).in_room(Room(80, height), Bar("Again?"))
    rows = paint([cell for cell in cells if cell.row < height], 80, height)
    words = [row.split()[0] for row in rows[6:] if row.strip()]
    assert words == [*map(str, range(1, shown + 1)), "S0", "Again?"]


def test_all_four_split_hands_show_with_their_results():
    shown = scenes(seated(CASINO, Scripted("ppp"), deck="8 10 8 7 8 8 10 9 2 10"))
    playing = [scene for scene in shown if scene.table.in_turn][-1]
    assert [f"{n}/4 Scripted" in screen(playing, 200, 50)[33] for n in "1234"] == [True] * 4
    words = screen(shown[-1], 200, 50)[24].split()
    assert words[2::3] == ["WIN", "TIE", "LOSE", "WIN"]


@pytest.mark.parametrize("size", WINDOWS)
def test_no_hand_covers_another(size):
    """Only the cards of one hand overlap, so every name and every last card is whole."""
    players = [Scripted("ppp"), *(Scripted() for _ in range(6))]
    deck = "8 2 3 4 5 6 7 K 8 2 3 4 5 6 7 9 8 8"
    scene = scenes(seated(CASINO, *players, deck=deck))[-1]
    cells = scene.around(Room(*size))
    badges = [cell for cell in cells if cell.style in ("win", "lose", "tie")]
    rows = paint(cells, *size)
    assert len(badges) in (0, 10)
    assert all(rows[row][column:].startswith(text) for column, row, text, *_ in badges)


def test_the_news_goes_under_the_standings_in_whole_sentences():
    news = ["Dealer has 19", "Ann, Bo and Mohammed win.", "word " * 90, "Cy ties."]
    scene = scenes(seated(LAB, Scripted()))[-1]._replace(news=news, title="Round 4")
    rows = [row[58:].rstrip() for row in screen(scene, 80, 24)[2:8]]
    assert rows == ["", "Dealer has 19", "Ann, Bo and Mohammed", "win.", "Cy ties.", ""]
    assert screen(scene, 60, 20)[18].split() == ["?", "Round", "4"]
