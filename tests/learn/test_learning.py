"""The learner's page in the menu, the coach with a strategy, and the test of readiness."""

import json
import re
import shlex
from dataclasses import replace

import pytest
from fake_terminal import DOWN, ESCAPE, converse, play
from helpers import assert_refused, cards, create_player, run

from blackjack import Action, make_hand, make_view, value
from blackjack.core.rules import CASINO
from blackjack.learn.drill.marks import Marks
from blackjack.learn.drill.strategy import BetError, Strategy
from blackjack.strategy.mistakes import Mistake

CARD = r"(?:10|[2-9AJQK])[♥♦♣♠]"
HI_LO = [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]
ANN = ["--rules", "casino", "--names", "Ann", "--decks", 1, "--delay", 0]
LOW_CARDS = ["--deck", "5H 6S 6H 5S 4D 3D 4H 10S KH 10D 10H 9S"]


def test_the_learn_page_sets_the_table_leads_to_a_drill_and_sets_the_game(screen):
    game = screen("--names", "Ann", "--delay", 0, "--seed", 1)
    game.send("m")
    game.go_to("Learn")
    game.answer("\r", "0 of 270 cells mastered, 0 due")
    game.choose("Decks", "2")
    game.choose("Surrender", "yes")
    assert game.text.count("not needed") == 3
    game.choose("Strategy", "hilo")
    game.go_to("Bets")
    game.answer("\r", "called a ramp")
    game.answer("x", "Your bet?")
    game.send("99\r", "\r", ESCAPE)
    game.wait_for("0 of 7 bets mastered")
    game.choose("Strategy", "basic")
    assert game.text.count("not needed") == 3
    game.go_to("Game")
    game.answer("\r", "2 decks")
    assert "You got 0 of 1 right" in game.quit()
    assert "--decks 2 --surrender\nCasino rules" in play("drill", "--name", "Ann")


@pytest.mark.parametrize("before", ["n\n", "n\n" * 7])
def test_the_learn_page_deals_to_the_learner_alone_and_keeps_the_game(tmp_path, before):
    typed = f"{before}m\nlearn\ndecks 2\nstrategy ko\ngame\n"
    text = play("--names", "Ann", "--players", 7, "--save", tmp_path / "a.json", typed=typed)
    table = text.rpartition("The match so far is kept in a.json.")[2]
    assert "Ann, you have 100 units. Your bet?" in table
    assert "2 decks" in table
    assert "P2" not in table
    assert "KO: running count -4" in play("--resume", tmp_path / "a-2.json", typed="c\n")
    left = play("--resume", tmp_path / "a.json")
    assert ("Play again?" if before[2:] else "P2, you have") in left


def test_a_first_lesson_shows_progress():
    text = play("drill", "hard", "--seed", 1, typed="s\n" * 6)
    right = re.search(r"You got (\d) of 6", text)[1]
    assert re.search(rf"You have {right} of \d+ cells right and 0 mastered", text)


def test_quitting_a_drill_from_the_menu_tells_of_the_drill_and_not_of_the_table():
    text = play(typed="m\nlearn\ndouble no\nbasic\ns\nq\n").rpartition("?\n")[2]
    assert "You got" in text
    assert "P7" not in text
    assert "--no-double-after-split" in play("drill")


def test_the_coachs_count_goes_before_the_next_card(screen):
    game = screen(*ANN, "--coach", *LOW_CARDS)
    game.answer("c", "running count +0")
    game.answer("\r", "Another card?")
    assert "running count" not in game.text


def test_the_coach_goes_by_the_strategys_bets_and_plays(tmp_path):
    strategy = ["--strategy", "hilo:deviations=TTv10:P:1", "--save", tmp_path / "a"]
    text = play(*ANN, "--coach", *strategy, *LOW_CARDS, typed="1\nd\ny\n")
    assert "✗" not in text
    text = play("--resume", tmp_path / "a", typed="1\ns\n")
    assert "✗ Ann, at a true count of +8, bet 8, not 1. Bet 1 below +2, 2 from +2," in text
    assert "Ann, pair 10 against 10 at +4: split." in text
    assert "at a true count" not in play(*ANN, "--coach", *LOW_CARDS, typed="1\nd\ny\n1\n")
    assert_refused(run("--strategy", "hilo"), "--rules casino")


def take_test(
    *options, bet=None, action=None, count_off_by=0, rounds=999, insures=False, never=None
):
    """A learner who reads the screen and plays as the strategy does, but for the faults given."""
    settings = dict(zip(options[::2], options[1::2], strict=True))
    rules = replace(CASINO, decks=settings["--decks"])
    player = create_player(settings["--strategy"])
    earlier, tables = [], []  # The cards of this shoe's finished rounds, and each round's table.

    def allowed(view):
        return tuple(one for one in view.legal if (one, view.hand.is_soft) != never)

    def answer(keys, text):
        question = text.splitlines()[-2]
        if "fresh shoe" in question:
            *hand, up = re.findall(CARD, question)
            return reply(question, make_view(" ".join(hand), up, rules))
        table = text[text.rindex("Dealer P1") :].partition("\nBet ")[0].partition("\nWon ")[0]
        rows = table.splitlines()[1:]
        shown = re.findall(CARD, "".join(row[:14] for row in rows))
        if "running count?" in question:
            count = sum(HI_LO[value(card) - 1] for card in cards(" ".join(earlier + shown)))
            return str(count + count_off_by)
        if "Next round?" in question:
            is_shuffling = len(earlier + shown) >= 39 * rules.decks
            earlier[:] = [] if is_shuffling else earlier + shown
            tables.append(table)
            return "y" if len(tables) < rounds else "n"
        seen = bytes(cards(" ".join(earlier + shown)))
        if "Your bet?" in question:
            view = make_view("8 9", "7", rules)._replace(seen_bytes=seen)
            return str(player.bet(view) if bet is None else bet)
        (up,) = re.findall(CARD, "".join(row[:7] for row in rows))
        held = re.split(r"(?m)^[=>]", "\n".join(row[7:14] for row in rows))
        turn = [mark for row in rows for mark in row[7:8] if mark in "=>"] or [">"]
        hand = re.findall(CARD, held[turn.index(">")])
        legal = tuple(one for one in Action if f" {one.value} " in f"{keys} ")
        view = make_view("8 9", up, rules)._replace(
            hand=make_hand(" ".join(hand), rules), legal=legal, seen_bytes=seen
        )
        return reply(question, view)

    def reply(question, view):
        if "Insurance" in question:
            return "y" if insures or player.insure(view) else "n"
        return (action or player.decide(view._replace(legal=allowed(view)))).value

    return " ".join(converse(answer, "drill", "test", "--seed", 1, *options).split())


COUNTER = ["--strategy", "hilo:deviations=i18,unit=25", "--decks", 2]


def test_a_flawless_learner_is_ready_and_gets_no_help_on_the_way():
    text = take_test(*COUNTER)
    assert text.count("What is the running count?") == 2
    assert "Counts: 0 wrong of 2" in text
    assert "would cost about 0.00 units" in text
    assert "Verdict: you are ready," in text
    assert not [help for help in ("✓", "✗", "O odds", "C count", "M menu") if help in text]
    assert json.loads(play("drill", "--progress", "--json", "--decks", 2))["last_test"]["ready"]


@pytest.mark.parametrize(
    ("faults", "words", "advice"),
    [
        ({"bet": 25}, ", not 25", "drill bets"),
        ({"count_off_by": 2}, "Counts: 2 wrong of 2", "drill count"),
        ({"action": Action.STAND}, "hit, not stand", "basic strategy"),
    ],
)
@pytest.mark.slow
def test_each_kind_of_error_is_listed_and_leads_to_its_drill(faults, words, advice):
    text = take_test(*COUNTER, **faults)
    assert words in text
    assert advice in text.partition("Verdict: you are not ready yet.")[2]


def test_basic_strategy_is_judged_on_its_plays_alone():
    text = take_test("--strategy", "basic", "--decks", 1, bet=7)
    assert "Verdict: you are ready," in text
    assert "strategy loses" in text or "strategy wins" in text
    assert not [word for word in ("running count", "Bets:", "Counts:") if word in text]


BASIC = ["--strategy", "basic", "--decks", 1]


def test_sitting_out_is_a_wrong_bet():
    text = take_test(*BASIC, bet=0)
    assert re.search(r"Plays: 0 wrong of \d\d\. Bets: you sat out (\d+) of \1 rounds", text)
    assert "not ready yet" in text
    assert "bet in every round" in text


@pytest.mark.parametrize(
    ("never", "kind"),
    [((Action.DOUBLE, True), "doubling a soft hand"), ((Action.SPLIT, False), "splitting a pair")],
)
@pytest.mark.slow
def test_someone_who_never_makes_one_kind_of_play_is_not_ready(never, kind):
    text = take_test(*BASIC, never=never)
    assert f"Wrong at least half the time: {kind}." in text
    assert "not ready yet" in text


def test_a_beginner_who_insures_is_sent_to_a_drill_that_asks_about_insurance():
    assert "practise basic strategy" in take_test(*BASIC, insures=True)
    text = converse(
        lambda last, text: "q" if "Never" in text else "y" if "Insurance?" in last else "s",
        "drill",
        "--questions",
        6,
    )
    assert "✗ Never insure, whatever your hand." in text


def test_a_newcomer_starts_on_basic_and_a_counting_drill_leads_on_to_hi_lo():
    assert "do not sit out" in " ".join(play("drill", "test").split())
    assert "The true count is" in play("drill", "bets")
    assert "Keep the count from 0" in " ".join(play("drill", "test").split())


def test_every_line_of_the_learn_page_has_its_whole_help_in_80_columns(screen):
    game = screen("--delay", 0)
    game.send("m")
    game.go_to("Learn")
    game.answer("\r", "< basic >")
    for _ in range(12):
        assert game.rows[18].rstrip()[-1] in "?."
        game.send(DOWN)
    assert max(map(len, run("drill", "--help").stdout.splitlines())) <= 80


def test_a_test_that_is_left_half_way_gives_no_verdict():
    text = take_test(*COUNTER, action=Action.STAND, rounds=5)
    assert "stopped after 5 rounds, with no verdict" in text
    assert json.loads(play("drill", "--progress", "--json", "--decks", 2))["last_test"] is None


def test_the_rule_behind_the_verdict():
    marks = Marks(Strategy("hilo", CASINO))
    marks.rounds = marks.plays = 100
    marks.index_errors = [Mistake("", "", "", 0)] * 2
    marks.bet_errors = [BetError(2, 1, 2, 0.01)] * 5
    marks.counts = [(3, 4)]
    assert marks.weak_topic(hours_win=1) is None
    assert marks.weak_topic(hours_win=0.09) == "bets"
    marks.index_errors *= 2
    assert marks.weak_topic(hours_win=1) == "plays"


@pytest.mark.slow
def test_a_plan_ends_with_a_command_that_practises_it():
    options = "--bankroll 9000 --unit 15 --chip 25 --spread 12 --decks 2 --rounds 10k --seed 1"
    plan = run("plan", *options.split()).stdout
    words = shlex.split(plan.splitlines()[-1])
    assert "The true count is" in run(*words[words.index("drill") :]).stdout
    assert "Bet 15 below" in run("drill", "bets", typed="1\n").stdout


@pytest.mark.parametrize("rules", ["casino", "lab"])
def test_a_beginner_is_told_the_words_before_the_first_hand(screen, rules):
    game = screen("--no-save")
    game.send("m")
    game.go_to("Learn")
    game.send("\r")
    game.choose("Rules", rules)
    if rules == "casino":
        game.choose("Surrender", "yes")
    game.go_to("Basic strategy")
    game.answer("\r", "Any key starts.")
    page = " ".join(game.text.split())
    assert all(
        words in page for words in ("to 21", "bust", "To hit is", "to stand is", "Mastered means")
    )
    assert ("To double is" in page) == ("To surrender is" in page) == (rules == "casino")
    game.answer("x", "Mastered means")
    game.answer("?", "To hit is to take a card")


def test_the_command_and_the_casino_explain_hit_and_stand_too():
    assert "To hit is to take a card" in play("drill", typed="h\n")
    assert "To hit is to take a card" not in play("drill")  # It is no longer their first hand.
    assert "To hit is to take a card" in play("--rules", "casino", typed="?\n")


def test_every_twenty_answers_the_drill_says_how_it_has_gone():
    text = play("drill", "hard", "--seed", 1, typed="s\n" * 10 + "u\n" + "s\n" * 32)
    verdicts = re.findall("[✓✗]", text)
    del verdicts[9]  # It was taken back.
    first, second = verdicts[:20].count("✓"), verdicts[20:40].count("✓")
    assert re.findall(r"You got .* last 20 .*", text) == [
        f"You got {first} of your last 20 right. Now is a good time for a break.",
        f"You got {second} of your last 20 right ({first} before). Now is a good time for a break.",
    ]


@pytest.mark.parametrize("key", "hs")
def test_in_a_window_that_comes_with_the_next_hand_and_needs_no_key(screen, key):
    game = screen("drill", "hard", "--seed", 1)
    for _ in range(20):
        assert "for a break" not in game.text
        game.send(key)
        if "✗" in game.text:
            game.send("\r")
    assert "of your last 20 right" in game.text and "What is your play?" in game.text


def test_the_test_says_how_far_it_has_got_and_offers_no_sitting_out():
    text = take_test(*BASIC, bet=1)
    shares = list(map(int, re.findall(r"The test is (\d+)% done", text)))
    assert (
        shares == sorted(set(shares)) and shares[0] < 15 and 50 in shares and 80 < shares[-1] < 100
    )
    assert "That is about 15 rounds." in text and abs(len(shares) + 1 - 15) <= 3
    assert "0 sit out" not in text
    sits_out = "hilo:ramp=-99:0/1:2"
    assert "0 sit out" in play("drill", "test", "--strategy", sits_out, "--decks", 1)


def test_the_terminal_is_not_blank_while_the_questions_are_made(terminal):
    game = terminal("drill", "hard")
    game.wait_for("What is your play?")
    assert b"Getting the questions ready" in game.output
