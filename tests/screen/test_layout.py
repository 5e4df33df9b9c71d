from dataclasses import replace
from itertools import product

import pytest
from helpers import Scripted, paint, seated

from blackjack import ARENA, CASINO, LAB, Game, Outcome, RoundEnded, TableChanged
from blackjack.core.snapshot import Score, ShownHand
from blackjack.core.standings import ranked
from blackjack.players.builtin import Random
from blackjack.screen.cells import Bar, Box, as_lines
from blackjack.screen.column import card_cells, card_face
from blackjack.screen.layout import bar_cells, window_needed
from blackjack.screen.question import LAB_OPTIONS
from blackjack.screen.rules_page import rules_page
from blackjack.screen.scene import TableScene
from blackjack.screen.standings import closing_score, standings_cells
from blackjack.screen.table_view import column_cells
from blackjack.text.width import shorten, to_ascii, width
from blackjack.text.words import compact

EVERY_OPTION = replace(
    CASINO, decks=8, penetration=0, double_after_split=False, resplit_aces=True, surrender=True
)


def frames(game, rounds=1):
    seen = []

    def keep(event):
        if isinstance(event, TableChanged | RoundEnded):
            seen.append(
                (event, column_cells(TableScene(event.table, game.rules, game.scores, list)))
            )

    game.subscribe(keep)
    game.play(rounds)
    return seen


def test_the_labs_own_example():
    game = Game(deck="AH 10S KD 5S KS 10C 7D 9C QH 3S")
    for number, moves in enumerate(["h", "h", ""], 1):
        player = Scripted(moves)
        player.name = f"P{number}"
        game.add_player(player)
    cells = [cells for event, cells in frames(game) if getattr(event, "step", "") == "turn"][-1]
    assert as_lines(cells) == [
        "Dealer P1     P2     P3",
        " ??     A♥    10♠     K♦",
        " 9♣     K♠    10♣     7♦",
        "        Q♥     3♠",
        " 9+?   21     23     17",
        "               L",
        "              BUST   ▲▲▲▲▲▲",
        "An Ace is 1. J, Q and K are 10.",
    ]
    rows = {cell.row for cell in cells if cell.text.strip()}
    assert sorted(rows) == [0, 1, 2, 3, 15, 16, 17, 20]


@pytest.mark.parametrize("rules", [LAB, ARENA, replace(EVERY_OPTION, decks=1)])
def test_the_hole_card_is_in_no_cell_and_no_total_until_it_is_turned(rules):
    shown = frames(seated(rules, *(Random() for _ in range(7))), 40)
    holes = {
        e.round_number: e.table.dealer.hands[0].cards[0] for e, _ in shown if hasattr(e, "scores")
    }
    for event, cells in shown:
        if getattr(event, "step", "dealer") != "dealer":
            assert card_face(holes[event.table.round_number]) not in [
                cell.text[:3] for cell in cells
            ]
            total = next(
                cell.text for cell in cells if cell[:2] == (0, 15) and cell.text != " " * 6
            )
            assert total.endswith("?") or not total
        assert all(cell.row < 24 and cell.column + width(cell.text) <= 80 for cell in cells)


def hand(cards, in_turn=False, outcome=None):
    return ShownHand((9,) * cards, 20, True, False, False, in_turn, outcome=outcome)


def test_every_overflow_keeps_the_hand_in_play_whole_and_every_total_readable():
    for sizes, playing in product(product((1, 3, 7, 20), repeat=4), range(4)):
        hands = [hand(size, i == playing, Outcome.WIN) for i, size in enumerate(sizes)]
        cells = card_cells(7, hands)
        assert len({cell[:2] for cell in cells}) == len(cells)
        assert all(1 <= cell.row <= 14 and cell.column + len(cell.text) <= 13 for cell in cells)
        blocks = "".join(cell.text.rstrip() for cell in cells).split("20sW")
        assert len(blocks) == 5
        assert blocks[playing] == "10♥" * sizes[playing] + ">"


def test_a_hand_of_22_cards_fits():
    cells = card_cells(7, [hand(22)])
    assert len(cells) == 22
    assert max(cell.row for cell in cells) == 11


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Bartholomew", "Bartho"),
        ("Zoe\u0308", "Zoë"),
        ("a李小龙", "a李小"),
        ("\x1b[2Jx\n", "?[2Jx?"),
        ("\u202eevil\t", "evil?"),
        ("\u0301a\udcff", "a?"),
    ],
)
def test_a_name_keeps_to_its_column(name, label):
    assert shorten([name], 6) == {name: label}
    assert len(to_ascii(label)) == width(label) <= 6


def test_names_that_look_alike_are_told_apart():
    names = ["simple", "simple#2", "Alexander", "Alexandra"]
    assert list(shorten(names, 6).values()) == ["simple", "simp#2", "Alexan", "Alex#2"]


def test_big_numbers_keep_to_their_cells():
    assert [compact(n, 5, "+") for n in (7.5, -123.5, 98765, 2e7)] == [
        "+7.5",
        "-124",
        "+99k",
        "+20M",
    ]


@pytest.mark.parametrize(
    "rules",
    [
        LAB,
        ARENA,
        CASINO,
        replace(EVERY_OPTION, hit_soft_17=True, early_surrender="10", hit_split_aces=True),
        replace(CASINO, hole_card=False, early_surrender="10"),
    ],
)
def test_the_rules_page_fits_the_smallest_window_that_the_rules_allow(rules):
    lines, (columns, rows) = rules_page(rules), window_needed(rules)
    assert len(lines) < rows
    assert max(map(len, lines)) <= columns


def final_cells(rules, deck, *players):
    return {cell[:2]: cell for cell in frames(seated(rules, *players, deck=deck))[-1][1]}


def test_results_and_notes():
    players = [Scripted(), Scripted("h"), Scripted(), Scripted("r"), Scripted()]
    cells = final_cells(EVERY_OPTION, "A K K K A 10 K 6 8 6 6 8 9", *players)
    results = [cell for (_, row), cell in sorted(cells.items()) if row == 16]
    assert [(cell.text.strip(), cell.style) for cell in results] == [
        ("W", "win"),
        ("L", "lose"),
        ("T", "tie"),
        ("L", "lose"),
        ("L", "lose"),
    ]
    notes = [cells[column, 17].text.strip() for column in range(7, 42, 7)]
    assert notes == ["BJ!", "BUST", "", "surr.", "soft"]


def test_the_arenas_dealer_is_named():
    dealer = Scripted()
    dealer.name = "Ann"
    assert final_cells(ARENA, "", dealer, Scripted())[0, 16].text == "Ann"


SCORES = [Score("Ann", 1, 2, 3, -1), Score("Bo", 4, 1, 1, 3), Score("New", 0, 0, 0, 0)]
SCORES += [Score("Cy", 2, 3, 1, -1), Score("Di", 0, 5, 1, -5)]


def panel(width, height=12, title="Round 6 of 10", away=(), has_bets=False, scores=SCORES):
    standings = [one._replace(is_away=one.score.name in away) for one in ranked(scores)]
    return standings_cells(Box(0, 0, width, height), title, standings, has_bets)


def test_the_standings_are_in_rank_order_with_shared_places():
    assert as_lines(panel(22, title="Round 6")) == [
        "Round 6   W  L  T  Net",
        "1 Bo      4  1  1   +3",
        "2 Ann     1  2  3   -1",
        "2 Cy      2  3  1   -1",
        "4 Di      0  5  1   -5",
        "5 New     0  0  0   +0",
    ]
    assert [cell.style for cell in panel(22, away=["Cy"])[2:5]] == ["gold", "plain", "dim"]
    assert [line[0] for line in closing_score(ranked(SCORES), 6, 1)[2:]] == list("12245")


def test_the_standings_fit_their_box():
    long_name = [Score("Christopher", 4, 1, 1, 1.5)]
    assert as_lines(panel(22, has_bets=True, scores=long_name))[1] == "1 Christopher     +1.5"
    assert as_lines(panel(34, has_bets=True))[1] == "1 Bo                  4  1  1   +3"
    shown = as_lines(panel(22, 6, away=["Bo", "Cy"]))[2:]
    assert [line[2:5] for line in shown] == ["Bo ", "Ann", "Di ", "New"]
    long = panel(22, title="Round 1000 of 2000", scores=[Score("Ann", 400, 500, 100, -100)])
    assert as_lines(long)[::2] == ["Round 1000 of 2000", "1 Ann 400 500 100 -100"]


def test_the_help_gives_the_dealers_rule():
    assert "must draw below 17." in " ".join(rules_page(LAB))
    assert "below 17, and on a soft 17." in " ".join(rules_page(replace(CASINO, hit_soft_17=True)))


def test_the_longest_row_of_keys_fits():
    keys = {option.key: option.label for option in LAB_OPTIONS.values()}
    keys |= {"O": "odds", "C": "count", "M": "menu", "?": "rules", "Q": "quit"}
    (line,) = as_lines(bar_cells(Bar("", keys), 80))
    assert len(line) <= 80
    assert line.endswith("M menu Q quit")


@pytest.mark.parametrize("size", [2, 11, 12, 14])
def test_only_the_last_card_has_a_body_and_nothing_in_it_looks_like_a_rank(size):
    rows = [row.rstrip() for row in paint(card_cells(0, [hand(size)], True), 7, 15)]
    assert rows[1 : size + 1] == ["10♥"] * size
    assert "".join(rows[size + 1 :]).strip() == ("♥" if size <= 11 else "")
    assert max(cell.row for cell in card_cells(0, [hand(size)], True)) == min(size + 3, 14)


@pytest.mark.parametrize("change", [{"decks": 2}, {"penetration": 0.5}])
def test_any_change_to_the_labs_shoe_is_spelt_out(change):
    assert window_needed(LAB) == (56, 20)
    assert window_needed(replace(LAB, **change)) == (80, 24)


def test_only_a_leader_is_gold_and_only_the_seat_in_turn_is_lit():
    level = [score._replace(net=0) for score in SCORES[:2]]
    assert {cell.style for cell in panel(22, scores=level)[2:]} == {"plain"}
    shown = frames(seated(LAB, Scripted(), Scripted()))
    cells = next(cells for event, cells in shown if getattr(event, "step", "") == "turn")
    assert {cell.column for cell in cells if cell.lit} == {7, 10}


@pytest.mark.parametrize(
    ("option", "sentence"),
    [
        ({"double": "9-11"}, "Double 9-11:"),
        ({"hole_card": False}, "There is no hole card"),
        ({"hit_split_aces": True}, "Split aces may be hit"),
        ({"surrender": True}, "Surrender two cards"),
        ({"early_surrender": "10"}, "Surrender against any up card but an Ace for"),
        ({"early_surrender": "all"}, "Surrender against any up card for"),
    ],
)
def test_the_rules_page_tells_of_an_option_only_where_it_is_in_force(option, sentence):
    assert sentence in " ".join(rules_page(replace(CASINO, **option)))
    assert sentence not in " ".join(rules_page(CASINO))
