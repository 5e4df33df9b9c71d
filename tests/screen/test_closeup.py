from dataclasses import replace

import pytest
from helpers import Greedy, Scripted, cards, paint, scenes, seated

from blackjack import ARENA, CASINO, LAB
from blackjack.players.builtin import Random
from blackjack.screen.big_letters import big, card_picture
from blackjack.screen.cells import Room
from blackjack.text.width import width

WINDOWS = [(80, 24), (80, 31), (80, 60), (110, 24), (120, 35), (200, 24), (200, 50), (300, 90)]
FOUR_SPLITS = (CASINO, "8 10 8 7 8 8 8 2 3 4 5", [Scripted("ppphhh")])
TWELVE_CARDS = (LAB, "A K A Q A A 2 2 2 2 3 3 3 3", [Greedy()])


def screen(scene, *size):
    return paint(scene.scene("?", {}).in_room(Room(*size)), *size[:2])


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
            for cell in scene.scene("?", {}).around(Room(*size, has_blocks)):
                assert 0 <= cell.column <= size[0] - width(cell.text)
                is_beside = cell.column >= 58 and 0 <= cell.row < 18
                assert is_beside or 24 <= cell.row < size[1] or cell.style == "label"


@pytest.mark.parametrize("size", WINDOWS)
def test_the_hole_card_makes_no_difference_until_it_is_turned(size):
    one, other = (scenes(seated(LAB, Scripted("h"), deck=f"5 {hole} 6 9 2")) for hole in "K8")
    for first, second in zip(one, other, strict=False):
        is_hidden = first.table.dealer.hands[0].cards[:1] in ((), (None,))
        assert (screen(first, *size) == screen(second, *size)) == is_hidden


@pytest.mark.parametrize("size", WINDOWS)
def test_every_card_of_a_long_hand_shows(size):
    *_, last = (s for s in scenes(seated(LAB, Greedy(), deck=TWELVE_CARDS[1])) if s.table.in_turn)
    assert len(last.table.seats[0].hands[0].cards) == 12
    rows = screen(last, *size)
    pictures = "".join([*(row[58:] for row in rows[2:18]), *rows[24:]])
    assert [pictures.count(rank) >= 4 for rank in "A23"] == [True] * 3


@pytest.mark.parametrize(("size", "mine", "dealers"), [((120, 35), 2, 1), ((200, 50), 4, 3)])
def test_a_large_window_has_the_full_name_and_both_totals_in_big_digits(size, mine, dealers):
    (player := Scripted()).name = "Bartholomew the Second"
    *_, scene = (s for s in scenes(seated(LAB, player, deck="5 K 9 7")) if s.table.in_turn)
    rows = screen(scene, *size)
    assert rows[24].strip() == player.name
    assert has_picture(rows[24:], big("14", mine))
    assert has_picture(rows[:18], big("7", dealers))
    assert "".join(rows[24:]).count("♥") == (5 + 9 if mine == 2 else 0) + 4


def test_a_small_window_has_the_hand_in_turn():
    players = [Scripted() for _ in range(7)]
    scene = next(
        s for s in scenes(seated(LAB, *players, deck="4 2 2 2 2 3 3 3 Q")) if s.table.in_turn
    )
    rows = [row[58:].rstrip() for row in screen(scene, 80, 24)[9:17]]
    assert rows == [
        " Scripted  14",
        "",
        " 4       Q",
        " ♥       ♥",
        "   ♥       ♥",
        "",
        "     4       Q",
        "",
    ]


def test_all_four_split_hands_show_with_their_results():
    shown = scenes(seated(CASINO, Scripted("ppp"), deck="8 10 8 7 8 8 10 9 2 10"))
    playing = [scene for scene in shown if scene.table.in_turn][-1]
    assert [f"{n}/4 Scripted" in screen(playing, 200, 50)[24] for n in "1234"] == [True] * 4
    words = screen(shown[-1], 200, 50)[24].split()
    assert words[2::3] == ["WIN", "TIE", "LOSE", "WIN"]


@pytest.mark.parametrize("size", [(11, 7), (13, 9), (17, 13)])
def test_each_card_has_its_number_of_pips(size):
    for number, card in enumerate(cards("2 3 4 5 6 7 8 9 10"), 2):
        lines = card_picture(card, *size, True)
        assert "".join(lines[1:-1]).count("♥") == number
        assert len(lines) == size[1]
        assert {len(line) for line in lines} == {size[0]}
        assert lines[0].strip() == lines[-1].strip() == f"{number}♥"
        assert all(line == line[::-1] for line in lines[1:-1])


def test_big_digits():
    assert big("17", 1) == [" ▄█   ▀▀▀▀█", "  █     ▄▀ ", "  █    █   ", " ▀▀▀   ▀   "]


@pytest.mark.parametrize("size", WINDOWS)
def test_no_hand_covers_another(size):
    """Only the cards of one hand overlap, so every name and every last card is whole."""
    players = [Scripted("ppp"), *(Scripted() for _ in range(6))]
    deck = "8 2 3 4 5 6 7 K 8 2 3 4 5 6 7 9 8 8"
    scene = scenes(seated(CASINO, *players, deck=deck))[-1]
    cells = scene.scene("?", {}).around(Room(*size))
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
