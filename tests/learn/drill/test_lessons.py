"""Bets, index plays and counting, and what every drill shares."""

import json
import re
import shutil
from dataclasses import replace
from datetime import date
from random import Random

import pytest
from fake_terminal import converse, play
from helpers import ROOT, assert_refused, cards, create_player, run, write_player

from blackjack import CASINO
from blackjack.learn.drill.count_lesson import read_number
from blackjack.learn.drill.indices import Indices
from blackjack.learn.drill.plays_lesson import PlaysLesson
from blackjack.learn.drill.progress_file import ProgressFile
from blackjack.learn.drill.questions import Questions
from blackjack.learn.drill.screen import tray_lines
from blackjack.learn.drill.strategy import Strategy
from blackjack.strategy.counting import SYSTEMS
from blackjack.text.files import make_state_folder

OWN = "hilo:ramp=1:3/3:12,unit=5,deviations=16v10:S:0/15v10:S:4/14v10:R:3/TTv6:P:4,insure=2"


def report(*options):
    return json.loads(play("drill", "--progress", "--json", *options))


def test_the_indices_that_are_found_are_those_that_the_player_has():
    found = Indices(Strategy(OWN, replace(CASINO, surrender=True))).all
    assert sorted(map(str, found)) == [
        "Hard 14 against 10: surrender at +3 or more, or else hit.",
        "Hard 15 against 10, with three cards: stand at +4 or more, or else hit.",
        "Insurance: insure at +2 or more, or else decline.",
        "Pair 10 against 6: split at +4 or more, or else stand.",
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "decks"), [("hilo", 6), ("ko", 2), ("zen", 2)])
def test_a_plans_indices_are_the_drills(name, decks):
    spec, rules = f"{name}:deviations=best", replace(CASINO, decks=decks)
    planned = {(p.row, p.up, p.play, at) for p, at, _ in create_player(spec).best_plays(rules)}
    found = Indices(Strategy(spec, rules)).all
    assert {(*one.cell, one.play, one.from_count) for one in found[1:]} == planned


@pytest.mark.slow
def test_index_plays_are_asked_on_both_sides_and_a_miss_shows_the_index():
    asked = []

    def answer(line, text):
        hand, up, count = re.match(r"(.*) against (\S+)\? The true count is (\S+)\.", line).groups()
        asked.append((up.startswith("A"), int(count)))
        if line.endswith("Insurance?"):
            return "y" if int(count) >= 2 else "n"
        return "h"

    text = converse(answer, "drill", "plays", "--strategy", OWN, "--questions", 16, "--seed", 1)
    assert len(asked) == 16
    assert {(is_ace, count >= 2) for is_ace, count in asked[:2]} == {(True, True), (True, False)}
    index = r"The count overrules basic strategy here. Pair 10 against 6: split at \+4 or more"
    assert re.search(rf"✗ At \+\d, split. {index}", text)
    assert "✓ Right. Hard 15 against 10: stand at +4 or more, or else hit." in text
    assert (report()["scores"]["plays"]["answers"], report()["answers"]) == (16, 0)


@pytest.mark.slow
def test_the_count_that_is_stated_is_on_the_side_that_is_marked_right():
    lesson, random = PlaysLesson(Strategy(OWN, CASINO)), Random(1)
    for cell in [cell for cell in lesson.that_matter if "insurance" in cell] * 10:
        asked = lesson.ask(cell, None, random)
        count = int(re.search(r"count is (\S+)\.", asked.question.text)[1])
        assert asked.judge(count >= 2).is_right


def test_bets_follow_the_ramp_and_a_miss_shows_it():
    def answer(line, text):
        count = int(re.fullmatch(r"The true count is (\S+)\. Your bet\?", line)[1])
        return str(5 if count < 1 else 15 if count < 3 else 60)

    text = converse(answer, "drill", "bets", "--strategy", OWN, "--questions", 20)
    assert "You got 20 of 20 right" in text
    assert text.count("Nothing is due. You can stop") == 1
    text = play("drill", "bets", typed="lots\n7\n")
    assert f"This is your latest strategy: {OWN}" in text
    assert "'lots' is not a bet" in text
    assert "Bet 5 below +1, 15 from +1, 60 from +3." in text


def test_a_player_of_ones_own_can_be_the_strategy(tmp_path, monkeypatch):
    body = "print('noise'); return Action.HIT if view.hand.total < 12 else Action.STAND"
    bet = "    def bet(self, view):\n        return 9 if true_count(view) >= 3 else 1\n"
    write_player(tmp_path / "mine.py", body, f"{bet}from blackjack import true_count")
    monkeypatch.chdir(tmp_path)
    assert "Bet 1 below +3, 9 from +3." in play(
        "drill", "bets", "--strategy", "mine.py", typed="2\n"
    )
    monkeypatch.chdir(ROOT)
    text = play("drill", "pairs", typed="p\n")
    assert "✗" in text
    assert "noise" not in text
    (tmp_path / "mine.py").unlink()
    assert_refused(run("drill"), "mine.py", "latest strategy", "--strategy")


@pytest.mark.parametrize("name", SYSTEMS)
def test_counting_goes_from_single_cards_to_pairs_and_the_tray(name):
    def answer(line, text):
        shoe = text.rpartition("new shoe")[2]
        seen = cards(" ".join(re.findall(r"\w+[♠♥♦♣]", shoe)))
        running = sum(SYSTEMS[name][min(card % 13, 9)] for card in seen) - 4 * (name == "ko")
        left = 2 - len(seen) / 52
        if line.startswith("How many decks"):
            return f"{round(2 * left) / 2:g}".replace("0.", ".").replace("1.", "1,")
        return f"{running / left:.0f}" if "true count" in line else str(running)

    options = ["--strategy", name, "--decks", 2, "--seed", 1]
    text = converse(answer, "drill", "count", *options, "--questions", 24)
    assert "You got 24 of 24 right" in text
    assert text.index("running count is") < re.search(r"[♠♥♦♣] \w+[♠♥♦♣]    ", text).start()
    assert ("discard tray" in text) == ("true count?" in text) == (name != "ko")
    assert report("--decks", 2)["counts"] == {"answers": 24, "right": 24}


def test_the_tray_fills_in_proportion():
    lines = tray_lines(1.5, 6)
    assert [line[1] for line in lines[:10]] == [*" " * 7, "▄", "█", "█"]
    assert [read_number(text) for text in (".5", "1,5", "-2", "+3.")] == [0.5, 1.5, -2, 3]


def test_a_slip_can_be_taken_back_and_the_chart_seen():
    text = play("drill", "pairs", "--seed", 1, "--questions", 2, typed="u\nd\nu\nu\nc\n")
    assert text.count("no answer to take back") == 2
    assert "pair A  P  P" in text
    first, *_, again = re.findall(r".* against .*\?", text)
    assert first == again
    assert [report()[key] for key in ("answers", "met", "weak", "days")] == [0, 0, [], []]


def test_a_slip_can_be_taken_back_while_the_miss_is_up(screen):
    drill = screen("drill", "hard", "--seed", 1)
    hand = drill.rows[9][:20]
    drill.answer("h", "to go on")
    drill.answer("u", "0 of 0 right")
    assert drill.rows[9][:20] == hand
    drill.answer("s", "1 of 1 right")


def test_the_latest_table_is_remembered_for_each_learner():
    table = ["--hit-soft-17", "--surrender", "--penetration", "0.5"]
    play("drill", *table, "--name", "Ann", typed="h\n")
    text = play("drill", "--name", "ann", typed="h\n")
    assert "latest table: --rules casino --penetration 0.5 --hit-soft-17 --surrender" in text
    assert "2 right" in play("drill", "--progress", "--name", "Ann")
    assert report("--name", "Ann", "--rules", "casino")["answers"] == 0
    assert report("--name", "Ann", *table)["answers"] == 2
    assert "latest" not in play("drill", "--name", "Ann!")
    play("--names", "Ann", "--coach", "--deck", "2H 9S 3H KS", typed="n\n")  # A miss in the lab.
    assert "late surrender" in play("drill", "--name", "Ann")
    play("drill", "--name", "Ann", "--rules", "casino")
    assert "surrender\n" not in play("drill", "--name", "Ann")


def test_the_table_of_a_file_from_an_earlier_release_is_remembered_too():
    (old,) = (ROOT / "tests/stored/5b56928").glob("drill-*.json")
    shutil.copy(old, make_state_folder())
    assert "5 of 40 right" in play("drill", "--progress", "--name", "Ann")
    play("drill", "--name", "Ann", typed="h\n")
    assert report("--name", "Ann", "--hit-soft-17")["answers"] == 41
    (make_state_folder() / old.name).write_text("{")
    assert f"cannot be read: {old.name}" in play("drill", "--name", "Ann")


def test_reset_asks_first_and_mends_a_damaged_file():
    path = shutil.copy(
        ROOT / "tests/learn/drill/drill-ann-casino-75ad744f0a.json", make_state_folder()
    )
    for typed in ("", "n\n"):
        assert "Forget all" in play("drill", "--reset", "--name", "Ann", typed=typed)
        assert report("--name", "Ann")["answers"] == 4
    with open(path, "a") as file:
        file.write("}")
    play("drill", "--reset", "--name", "Ann", typed="y\n")
    assert report("--name", "Ann", "--rules", "casino")["answers"] == 0


def test_a_window_says_when_nothing_is_due_and_how_fast_cards_come(screen):
    with ProgressFile("P1", CASINO).changing() as progress:
        for cell in 2 * Questions(CASINO, "pairs").cells:
            progress.add_answer(cell, True, 0, date.today())
    screen("drill", "pairs").wait_for("100 of 100 cells mastered. Nothing is due.")
    screen("drill", "count").wait_for("one every second.")


def test_every_index_can_be_dealt_from_one_deck():
    rules = replace(CASINO, decks=1, surrender=True)
    indices, random = Indices(Strategy("hilo:deviations=i18", rules)), Random(1)
    for index in indices.all * 5:
        view = indices.deal(index.cell, index.is_three_cards, random)
        assert len({*view.hand.cards, view.dealer_up}) == 3 + index.is_three_cards
        assert indices.play_at(index, view, index.from_count) == index.play
