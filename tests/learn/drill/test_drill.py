"""The drill: what it asks, what it says, and what it keeps."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta
from math import sqrt
from random import Random
from statistics import mean, stdev

import pytest
from benchmarks.pupil import at_random, cost_after, edges_first, questions_needed
from helpers import ROOT, assert_refused, cards, run, run_json

from blackjack import CASINO, LAB, Action, InputError, hand_odds
from blackjack.learn.drill.progress import DrillProgress
from blackjack.learn.drill.progress_file import CELLS, ProgressFile
from blackjack.learn.drill.questions import Questions
from blackjack.learn.drill.report import shown_charts
from blackjack.learn.drill.schedule import next_cell
from blackjack.strategy.basic import solved_rules
from blackjack.text.files import make_state_folder

DAY = date(2026, 3, 1)
SURRENDER = replace(CASINO, surrender=True, hit_soft_17=True)
SOFT_18 = CELLS["soft 18 against 9"]
STORED = ROOT / "tests" / "learn" / "drill" / "drill-ann-casino-75ad744f0a.json"


def answer_rightly(questions, progress, times, day=DAY):
    asked, random = [], Random(1)
    for _ in range(times):
        asked.append(next_cell(questions, progress, day, random))
        progress.add_answer(asked[-1], True, 0, day)
    return asked


@pytest.mark.parametrize(
    ("rules", "cell", "sentence"),
    [
        (CASINO, "soft 18", "double against 3 to 6, stand against 2, 7 and 8, or else hit"),
        (CASINO, "pair 9", "split against 2 to 6, 8 and 9, or else stand"),
        (CASINO, "pair 8", "always split"),
        (CASINO, "pair A", "always split"),
        (SURRENDER, "hard 16", "surrender against 9, 10 and A, stand against 2 to 6, or else hit"),
        (replace(CASINO, double="10-11"), "soft 18", "stand against 2 to 8, or else hit"),
        (LAB, "hard 14", "stand against 2 to 6 and A, or else hit"),
    ],
)
def test_a_row_in_a_sentence(rules, cell, sentence):
    questions = Questions(rules)
    question = questions.deal(CELLS[f"{cell} against 2"], Random(1))
    assert questions.sentence(question) == f"{cell[0].upper()}{cell[1:]}: {sentence}."


def test_every_hand_dealt_is_of_its_cell_and_every_sentence_fits():
    for rules in [*solved_rules(), replace(CASINO, max_hands=1)]:
        questions, random = Questions(rules), Random(1)
        for cell in questions.cells[::7]:
            question = questions.deal(cell, random)
            assert (question.cell, question.answer) == (cell, questions.plays[cell])
            assert len({*question.hand.cards, question.up}) == 3
            assert len(questions.sentence(question)) <= 78


@pytest.mark.parametrize("rules", [CASINO, SURRENDER, LAB])
def test_right_answers_meet_every_cell_that_matters_within_400_questions(rules):
    questions = Questions(rules)
    asked = answer_rightly(questions, DrillProgress(), 400)
    assert set(asked) >= set(questions.that_matter)
    assert sum(cell in questions.obvious for cell in asked) <= 8
    assert CELLS["hard 19 against 6"] in questions.obvious
    assert CELLS["hard 17 against 10"] in questions.that_matter


def test_a_missed_hand_returns_soon_and_then_at_growing_gaps():
    questions, progress = Questions(CASINO), DrillProgress()
    progress.add_answer(SOFT_18, False, 0.1, DAY)
    asked = answer_rightly(questions, progress, 300)
    assert [number for number, cell in enumerate(asked, 1) if cell == SOFT_18] == [5, 22, 83]
    days = []
    for later in range(1, 30):
        if SOFT_18 in answer_rightly(questions, progress, 1, DAY + timedelta(later)):
            days.append(later)
    assert days == [1, 4, 11, 27]


def test_going_over_a_mastered_cell_on_the_same_day_does_not_put_off_its_return():
    progress = DrillProgress()
    for _ in range(9):
        progress.add_answer(SOFT_18, True, 0, DAY)
    assert progress.due([SOFT_18], DAY + timedelta(1)) == [SOFT_18]


def test_a_strategy_with_only_obvious_rows_can_still_be_drilled():
    questions = Questions(LAB, play=lambda view: Action.STAND)
    assert len(set(answer_rightly(questions, DrillProgress(), 20))) > 15


def test_topics():
    assert {cell.row.kind for cell in Questions(CASINO, "pairs").cells} == {"pair"}
    questions = Questions(SURRENDER, "surrender")
    surrenders = {cell for cell, play in questions.plays.items() if play is Action.SURRENDER}
    assert surrenders < set(questions.cells)
    assert CELLS["pair 8 against 10"] in questions.cells
    progress = DrillProgress()
    asked = answer_rightly(questions, progress, 150)
    assert all(one != other for one, other in zip(asked, asked[1:], strict=False))
    assert progress.mastered(questions.cells) == len(questions.cells)


def test_the_chart_hides_the_row_and_the_column_that_are_asked():
    questions, progress = Questions(CASINO, "soft"), DrillProgress()
    answer_rightly(questions, progress, 400)
    (chart,) = shown_charts(questions, progress, SOFT_18)
    assert {letter for letter, _ in chart[SOFT_18.row].values()} == {" ", "?"}
    assert {row[9][0] for row in chart.values()} == {" ", "?"}
    assert chart[CELLS["soft 17 against 4"].row][4] == ("D", "mastered")


@pytest.mark.slow
def test_a_pupil_learns_sooner_than_from_hands_at_random():
    saved = [questions_needed(at_random, n) - questions_needed(next_cell, n) for n in range(8)]
    assert mean(saved) > 4 * stdev(saved) / sqrt(len(saved))


@pytest.mark.slow
def test_the_cost_of_what_a_pupil_does_not_know_falls_sooner_than_if_costs_are_ignored():
    saved = [cost_after(150, edges_first, n) - cost_after(150, next_cell, n) for n in range(8)]
    assert mean(saved) > 4 * stdev(saved) / sqrt(len(saved))


def test_what_matters_most_comes_first():
    asked = list(map(str, answer_rightly(Questions(CASINO), DrillProgress(), 50)))
    assert {"hard 16 against 10", "hard 11 against 10"} <= set(asked[:30])
    assert any(cell.startswith("pair 8") for cell in asked)
    assert "soft 13 against 5" not in asked


def test_a_cell_from_a_clock_that_was_years_ahead_is_due():
    progress = DrillProgress()
    for _ in range(2):
        progress.add_answer(SOFT_18, True, 0, DAY + timedelta(3000))
    assert progress.due([SOFT_18], DAY) == [SOFT_18]
    progress.add_answer(SOFT_18, True, 0, DAY)
    assert progress.due([SOFT_18], DAY) == []


def test_plain_mode_asks_in_a_line_and_explains_a_miss():
    lines = run("drill", "hard", "--seed", 1, typed="s\nhit\nx\n").stdout.splitlines()
    first, right, second, wrong, third, refusal, again = lines[6:13]
    assert re.fullmatch(r"\w+. \w+. against \w+.\?", first)
    assert re.fullmatch(r"✓ Right. Hard 1\d against \d+: stand.", right)
    hand, up = second.rstrip("?").split(" against ")
    odds = hand_odds(cards(hand), up, CASINO).actions
    assert f": double. To hit costs {odds['double'] - odds['hit']:.0%} of your bet" in wrong
    assert wrong.endswith("double against 2 to 10, or else hit.")
    assert (refusal, again) == ("'x' is not an answer here.", third)
    report = run_json("drill", "--progress")
    figures = [report[key] for key in ("cells", "met", "mastered", "answers", "right")]
    assert figures == [270, 2, 0, 2, 1]
    assert report["weak"][0]["hand"] in wrong.lower()


def test_the_window_keeps_a_miss_up_until_the_right_key(terminal):
    drill = terminal("drill", "hard", "--seed", 1)
    drill.wait_for("You: hard")
    drill.answer("s", "Right. Hard")
    drill.answer("h", "Press D to go on")
    assert ProgressFile("p1", CASINO).progress.answers == 2  # It is saved already.
    drill.answer("d", "What is your play?")
    drill.answer("q", "You got 1 of 2 right (50%).")


def test_two_drills_at_the_same_moment_lose_no_answer():
    def answer_often(_):
        file = ProgressFile("Ann", CASINO)
        for _ in range(40):
            with file.changing() as progress:
                progress.add_answer(SOFT_18, True, 0, DAY)

    with ThreadPoolExecutor(3) as drills:
        list(drills.map(answer_often, range(3)))
    assert ProgressFile("Ann", CASINO).progress.answers == 120


def test_the_counting_drill():
    lines = run("drill", "count", "--seed", 1, "--decks", 2, typed="0\n").stdout.splitlines()
    tags = [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1]
    shown = cards(" ".join(lines[3 : lines.index("What is the running count?")]))
    count = sum(tags[card % 13] for card in shown)
    assert (len(shown), count) == (26, -2)
    text = run("drill", "count", "--seed", 1, "--decks", 2, typed="-2\n-3\n99\n0\n").stdout
    assert "Right. The running count is -2.\n1.5 decks are left." in text
    assert "No. The true count is -2 / 1.5, which is -1.3." in text
    assert "That deck took" in text


def test_the_cards_flash_by_and_a_key_hurries_them(terminal):
    drill = terminal("drill", "count", "--delay", 0)
    drill.wait_for("one for each key")
    drill.answer("\r", "Card 1 of 26")
    drill.answer("ab" * 13, "What is the running count?")


def test_progress_is_kept_for_each_name_and_chart_and_two_drills_lose_nothing():
    one, other = ProgressFile("Zoë", CASINO), ProgressFile(" ZOË", replace(CASINO, max_bet=9))
    for file in (one, other, one):
        with file.changing() as progress:
            progress.add_answer(SOFT_18, True, 0, DAY)
    assert ProgressFile("zoë", CASINO).progress == one.progress
    assert one.progress.answers == 3
    for name, rules in (("Zoe", CASINO), ("Zoë", SURRENDER), ("Zoë", LAB), ("../Zoë", CASINO)):
        file = ProgressFile(name, rules)
        assert (file.progress.answers, file.path.parent) == (0, one.path.parent)


def test_a_file_of_version_1_opens():
    shutil.copy(STORED, make_state_folder())
    text = run("drill", "--progress", "--name", "Ann").stdout
    assert "Ann has 2 of 270 cells right and 1 mastered." in text
    assert re.search(r"soft 18 against 9: hit +8.2%\n +hard 12 against 3: hit +2.0%", text)
    assert "2026-03-01  3 of 4 right (75%)" in text
    assert "took 41.5 seconds" in text


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version": 1', '"version": 2', "newer release"),
        ('"level": 3', '"level": 99', "level"),
        ("soft 18", "soft 81", "not a cell"),
        ("2026-03-01", "2026-13-01", "not a day"),
        ('"right": 3', '"right": 5', "right"),
        ("0.082", "NaN", "cost"),
        ("}}", "", "not JSON"),
    ],
)
def test_a_damaged_file_gets_one_line_and_is_left_alone(old, new, words):
    file = ProgressFile("Ann", CASINO)
    damaged = json.dumps(json.loads(STORED.read_text())).replace(old, new)
    (make_state_folder() / STORED.name).write_text(damaged)
    with pytest.raises(InputError, match=words):
        ProgressFile("Ann", CASINO)
    with file.changing() as progress:  # It was sound when this drill began.
        progress.add_answer(SOFT_18, True, 0, DAY)
    assert "damaged" in file.problem
    assert file.path.read_text() == damaged


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("surrender", "--surrender"),
        ("soft --rules lab", "--rules casino"),
        ("--rules arena", "arena"),
        ("sofft", "pairs"),
        ("--json", "--progress"),
        ("count ko", "--strategy ko"),
        ("hard soft", "one topic"),
        ("bets --strategy basic", "same at every count"),
        ("plays --strategy basic", "same at every count"),
        ("plays --rules lab", "casino rules"),
        ("--strategy nobody", "nobody"),
        ("--strategy=", "needs a player"),
        ("test --questions 5", "two shoes"),
        ("--reset soft", "no topic"),
    ],
)
@pytest.mark.slow
def test_bad_questions(arguments, words):
    assert_refused(run("drill", *arguments.split()), words)
