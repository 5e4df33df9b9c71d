"""The coach, the hint, and luck and mistakes in the closing score."""

import json
import re

import pytest
from fake_terminal import play
from helpers import assert_refused, run, run_json

from blackjack.play.match.closing_score import awards
from blackjack.play.match.participant import Participant
from blackjack.play.match.saved_game import decode

CASINO = ["--rules", "casino", "--names", "Ann", "--delay", 0]
EIGHTS = ["--deck", "8H 10S 8S 6D 2C 9C"]  # 8-8 against a 6.


def review(output):
    """For each name: net, luck, mistakes and cost."""
    rows = re.findall(r"(?m)^\d+ +(\w+)(?: +\d+){3}" + r" +([-+\d.]+)" * 4 + "$", output)
    return {name: list(map(float, figures)) for name, *figures in rows}


def test_a_mistake_gets_one_line_with_the_play_and_the_cost():
    odds = run("odds", "--hand", "8 8", "--up", 6, "--rules", "casino", "--json").stdout
    cost = 10 * (json.loads(odds)["actions"]["split"] - json.loads(odds)["actions"]["hit"])
    text = play(*CASINO, *EIGHTS, "--coach", typed="10\nh\ns\nn\n")
    assert text.count(" costs ") == 1
    assert f"Ann, pair 8 against 6: split. To hit costs {cost:.2f} units." in text
    assert re.search(r"Score: 0 of 1\. Break up a weak 16: .* Pair 8: always split\.", text)
    assert "✓ Ann: 1 of 2 right (50%) so far." in text
    (weak,) = run_json("drill", "--progress", "--name", "ann")["weak"]
    assert (weak["hand"], weak["up"], weak["cost"]) == ("pair 8", 6, pytest.approx(cost / 10))
    assert "Ann got 1 of 2 decisions right (50%)." in text
    assert f"pair 8 against 6: hit once; split (cost {cost:.2f})" in text
    assert review(text)["Ann"] == [10, 0, 1, round(cost, 2)]


def test_without_the_coach_the_mistake_is_only_counted(tmp_path):
    text = play(*CASINO, *EIGHTS, "--save", tmp_path / "a", typed="10\nh\ns\nn\n")
    assert "against 6" not in text
    assert "Luck" not in text
    record = decode((tmp_path / "a").read_bytes()).people[0].record
    assert (record.decisions, record.mistakes) == (2, 1)


def test_what_the_cards_justify_is_no_mistake_and_the_hint_says_why():
    # The chart hits 16 against 10, but with the other fives gone it is better to stand.
    options = ["--players", 3, "--deck", "10H 5H 5D 9S 6H 5S 5C KS", "--coach"]
    text = play(*options, typed="o\nn\n")
    assert 'Best: pass. The cards seen overrule the chart\'s "take a card".' in text
    assert " costs " not in text


def test_the_hint_says_when_it_is_too_close_to_matter():
    text = play(*CASINO, "--deck", "10H 9S 2H 4S", typed="1\no\n")
    assert "Too close to matter: hit or stand. The chart says stand." in text


def test_insurance_is_judged_too():
    text = play(*CASINO, "--coach", "--deck", "10H 9S KH AS", typed="10\ny\nn\nn\n")
    assert "against an Ace: decline. To insure costs 0.44 units." in text  # 5 * (1 - 3 * 94 / 309)
    assert "insured once; decline" in text


def test_the_remark_is_a_band_that_lasts_until_the_next_answer(terminal):
    game = terminal(*CASINO, *EIGHTS, "--coach")
    game.wait_for("Your bet?")
    game.answer("\r", "Another card?")
    game.answer("h", "To hit costs")
    assert (
        game.screen.buffer[22][3].bg
        == game.screen.buffer[23][70].bg
        != game.screen.buffer[21][3].bg
    )
    game.answer("s", "✓ Ann: 1 of 2")
    assert "✗" not in game.text
    game.answer("c", "running count +1, true count +0.2.")


def test_a_narrow_window_gets_the_remark_on_a_page(screen):
    game = screen("--players", 1, "--deck", "2H 9S 3H KS", "--coach", "--delay", 0, size=(56, 20))
    game.wait_for("Another card?")
    game.answer("n", "P1, hard 5 against 10: take a card.")
    game.answer("x", "Play again?")


@pytest.mark.parametrize(("answer", "verdict", "right"), [("-16", "Right", 1), ("+3", "No", 0)])
def test_the_running_count_is_asked_every_few_rounds(answer, verdict, right):
    typed = "\nn\ny\n" * 3 + f"\nn\nc\nten\n{answer}\nn\n"
    text = play(*CASINO, "--coach", "--deck", "KH KS KD KC " * 4, typed=typed)
    assert text.index("running count?") > text.index("Round 4")
    assert "true count" not in text  # No looking it up during the question.
    assert "'ten' is not a count" in text
    assert f"{verdict}: the running count is -16." in text
    assert f"Running counts: {right} of 1 right." in text


def test_the_question_about_the_count_can_be_switched_off(tmp_path):
    options = [*CASINO, "--coach", "--deck", "KH KS KD KC " * 6, "--seed", 1]
    four_rounds = "\nn\ny\n" * 3 + "\nn\n"
    assert "count?" not in play(*options, "--no-count-question", typed=four_rounds)
    text = play(*options, "--save", tmp_path / "a", typed=f"{four_rounds}x\n")
    assert "will not ask again" in text
    assert not decode((tmp_path / "a").read_bytes()).asks_count


def test_the_sentence_offers_no_double_to_three_cards_and_no_save_writes_nothing():
    options = [*CASINO, "--coach", "--no-save", "--deck", "AH 10S 2S 4D 5C 2C"]
    text = play(*options, typed="1\nh\nh\n")
    assert "Soft 18: stand against 2 to 8, or else hit." in text
    assert run_json("drill", "--progress", "--name", "Ann")["met"] == 0


def test_there_is_no_count_where_every_round_is_shuffled():
    assert "count" not in play("--players", 1, "--coach", typed="n\ny\n" * 5)


def test_luck_and_mistakes_survive_a_resume_and_a_void_round_counts_for_nothing(tmp_path):
    options = ["--names", "Ann", "Bo", "--bots", "basic", "--seed", 2, "--save", tmp_path / "a"]
    first = play(*options, "--coach", typed="n\nn\ny\n" * 6 + "y\n")
    figures = review(first)
    assert figures == review(play("--resume", tmp_path / "a"))
    assert figures["basic"][2:] == [0, 0]
    assert "of 6 decisions right" in first
    assert figures["Ann"][2] > 0
    for net, luck, _, cost in figures.values():
        assert abs(net - luck + cost + 6 * 0.05) < 0.4  # The house edge.
    assert "basic played best." in first


@pytest.mark.parametrize(
    ("luck", "net", "is_named"), [(4, 3, True), (2, 3, False), (-1, -9, False), (4, -9, False)]
)
def test_only_really_good_luck_gets_the_award(luck, net, is_named):
    players = [Participant("Ann"), Participant("Bo")]
    for player, own in zip(players, (luck, -5), strict=True):
        player.wins, player.net = 1, net
        player.record.luck, player.record.bets_squared, player.record.decisions = own, 10, 9
    assert awards(players)[1:] == ["Ann was luckiest."] * is_named


def test_the_arena_has_no_coach():
    assert_refused(run("--coach", "--rules", "arena"), "--coach", "arena")
    assert "Luck" not in play("--rules", "arena", "--players", 2, typed="n\n" * 3)


def test_a_verdict_does_not_stay_under_the_next_rounds_blackjack(screen):
    game = screen(*CASINO, "--coach", "--deck", "2H 9S 3H KS AH 9D KH 8D")
    game.answer("\rs", "✗")
    game.answer("y\r", "BJ!")
    assert "✗" not in game.text


def test_in_the_lab_game_the_hint_and_the_coach_use_the_words_on_the_keys():
    text = play("--players", 1, "--deck", "10H 9S 3H KS", "--coach", typed="o\nn\nn\n")
    assert "hard 13 against 10: passed once; take a card" in text
    assert not re.search(r"(?i)\b(hit|stand|stood)\b", text)


@pytest.mark.parametrize("size", [(80, 25), (90, 32), (120, 30), (140, 40)])
@pytest.mark.parametrize("keys", ["", "z"])
def test_the_rule_to_remember_is_given_wherever_there_is_room(screen, size, keys):
    game = screen(*CASINO, "--coach", "--deck", "AH 10S 7S 4D", size=size)
    game.send("\r", *keys, "s")
    text = " ".join(game.text.split())  # On the large table, the lines may run on.
    assert "The dealer's 4 often busts: doubling gains" in text
    assert "Soft 18: double against 3 to 6, stand against 2, 7 and 8, or else hit." in text


def test_the_lab_game_has_room_for_the_rule_at_80_by_24(screen):
    game = screen("--players", 1, "--deck", "10H 9S 3H KS", "--coach", "--delay", 0)
    game.send("n")
    rows = [row.strip() for row in game.rows[20:]]
    assert rows[0] == "An Ace is 1. J, Q and K are 10."
    assert rows[1].startswith("✗ P1, hard 13 against 10: take a card.")
    assert rows[2].startswith("The dealer's 10 seldom busts: taking a card loses")
    assert rows[3].startswith("Hard 13: pass against")
