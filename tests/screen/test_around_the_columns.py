import re
from dataclasses import replace

import pytest
from helpers import Greedy, Scripted, has_picture, paint, scenes, seated

from blackjack import ARENA, CASINO, LAB
from blackjack.core.snapshot import Score
from blackjack.core.standings import ranked
from blackjack.players.builtin import Random
from blackjack.screen.big_letters import DOTS, big, big_name
from blackjack.screen.cells import Bar, Box, Room
from blackjack.screen.match_end import match_end_scene
from blackjack.screen.table_view import scene_of, surrounding_cells
from blackjack.text.width import width

WINDOWS = [(80, 24), (80, 31), (80, 60), (110, 24), (120, 35), (200, 24), (200, 50), (300, 90)]
FOUR_SPLITS = (CASINO, "8 10 8 7 8 8 8 2 3 4 5", [Scripted("ppphhh")])
TWELVE_CARDS = (LAB, "A K A Q A A 2 2 2 2 3 3 3 3", [Greedy()])


def screen(scene, *size):
    return paint(scene_of(scene).in_room(Room(*size), Bar("?")), *size[:2])


@pytest.mark.parametrize("size", WINDOWS)
def test_pictures_keep_inside_the_window_and_off_the_labs_cells(size):
    splitting = replace(CASINO, decks=1, surrender=True)
    shown = scenes(seated(splitting, *(Random() for _ in range(7))), 3)[::5]
    shown += scenes(seated(ARENA, *(Random() for _ in range(8))))[::4]
    for rules, deck, (player,) in (FOUR_SPLITS, TWELVE_CARDS):
        shown += scenes(seated(rules, Scripted("ppphhh") if rules.betting else player, deck=deck))
    for scene in shown:
        for has_blocks in (True, False):
            for cell in surrounding_cells(scene, Room(*size, has_blocks)):
                assert 0 <= cell.column <= size[0] - width(cell.text)
                is_beside = cell.column >= 58 and cell.row not in (18, 19)
                assert 0 <= cell.row < size[1]
                assert is_beside or 24 <= cell.row < size[1]


@pytest.mark.parametrize("size", WINDOWS)
def test_the_hole_card_makes_no_difference_until_it_is_turned(size):
    one, other = (scenes(seated(LAB, Scripted("h"), deck=f"5 {hole} 6 9 2")) for hole in "K8")
    for first, second in zip(one, other, strict=False):
        is_hidden = first.table.dealer.hands[0].cards[:1] in ((), (None,))
        assert (screen(first, *size) == screen(second, *size)) == is_hidden


def first_turn(name, deck="5 K 9 7"):
    players = [Scripted() for _ in range(7)] if not deck else [Scripted()]
    players[0].name = name
    return next(scene for scene in scenes(seated(LAB, *players, deck=deck)) if scene.table.in_turn)


@pytest.mark.parametrize("size", [(120, 30), (200, 50), (80, 40)])
def test_a_large_window_has_each_hand_in_large_cards_and_each_large_word_once(size):
    cells = surrounding_cells(first_turn("Bo"), Room(*size))
    corners = [
        cell.text.split()[0]
        for cell in cells
        if cell.style.endswith(("card", "red", "black"))
        if cell.text[:2].strip().isalnum()
    ]
    assert sorted(corners) == ["5", "7", "9"]
    large = [cell for cell in cells if "█" in cell.text and "card" not in cell.style]
    assert len({(cell.style, cell.column) for cell in large}) == 2  # The name, and the total.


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


def test_the_page_at_the_end_of_a_match():
    scores = [Score("Ann", 1, 3, 0, -2), Score("Ben", 4, 0, 0, 4), Score("P3", 0, 0, 0, 0)]
    page = match_end_scene(ranked(scores), ["Ann played best."])
    rows = paint(page.in_room(Room(80, 24), Bar("Rematch?")), 80, 24)
    assert has_picture(rows, big("Ben wins!", 2))
    ben, ann, award = (row for row in rows if re.search("Ben|Ann|P3", row))
    assert [ben.split()[:3], ann.split()[:3]] == [["1", "Ben", "+4"], ["2", "Ann", "-2"]]
    assert ben.count("▇") == pytest.approx(2 * ann.count("▇"), abs=1)
    assert award.strip() == "Ann played best."


def test_when_everyone_has_lost_one_nobody_is_gold_and_the_bars_are_short():
    page = match_end_scene(ranked([Score(name, 0, 1, 0, -1) for name in "ABCDEFG"]), [])
    bars = [cell for cell in page.in_room(Room(80, 24), Bar()) if "▇" in cell.text]
    assert {(cell.style, cell.text.count("▇")) for cell in bars} == {("plain", 6)}


@pytest.mark.parametrize(("height", "shown"), [(24, 14), (50, 30)])
def test_a_long_list_of_places_stays_in_one_piece(height, shown):
    scores = [Score(f"S{n}", 1, 0, 0, 40 - n) for n in range(30)]
    cells = match_end_scene(ranked(scores), ["S0 was luckiest."]).in_room(
        Room(80, height), Bar("Again?")
    )
    words = [
        row.split()[0]
        for row in paint(cells, 80, height)
        if row.strip() and row.isascii() or "▇" in row
    ]
    assert words == [*map(str, range(1, shown + 1)), "S0", "Again?"]


def test_the_news_goes_under_the_standings_in_whole_sentences():
    news = ["Dealer has 19", "Ann, Bo and Mohammed win.", "word " * 90, "Cy ties."]
    scene = scenes(seated(LAB, Scripted()))[-1]._replace(news=news, title="Round 4")
    rows = [row[58:].rstrip() for row in screen(scene, 80, 24)[2:8]]
    assert rows == ["", "Dealer has 19", "Ann, Bo and Mohammed", "win.", "Cy ties.", ""]
    assert screen(scene, 60, 21)[18].split() == ["?", "Round", "4"]
