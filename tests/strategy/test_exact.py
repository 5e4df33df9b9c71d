"""The odds from Python, and everything that has to follow a rule for which no chart is shipped."""

from dataclasses import asdict, replace

import pytest
from helpers import CHARTS, REFERENCE, assert_refused, cards, run, run_json

from blackjack import ARENA, CASINO, LAB, InputError, chart_return, hand_odds, simulate
from blackjack.strategy import basic
from blackjack.strategy.basic import basic_chart
from blackjack.text.rules import heading

MORE = REFERENCE["more_rules"]
EUROPE = replace(CASINO, penetration=0, hole_card=False, double="9-11", max_hands=2)
HITTING = replace(
    CASINO, penetration=0, decks=8, hit_soft_17=True, surrender=True, hit_split_aces=True
)
EARLY = replace(CASINO, penetration=0, early_surrender="all")
EARLY_OPTIONS = ["--rules", "casino", "--early-surrender", "all"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "expected", "within"),
    [
        (EUROPE, MORE["returns"][0]["return"], 5e-5),
        (HITTING, MORE["returns"][1]["return"], 5e-5),
        # That run had a cut card, which costs 0.0002, and a standard error of 0.00007.
        (EARLY, MORE["with_a_cut_card"]["returns"][1]["return"] + 0.0002, 4 * 0.00007),
    ],
)
def test_the_odds_match_the_reference_and_the_engine_matches_the_odds(rules, expected, within):
    exact = chart_return(rules).return_per_round
    assert exact == pytest.approx(expected, abs=within)
    (fair,) = simulate(["basic"], rules, 20_000, seed=1).luck_removed.players
    assert abs(fair.return_per_round - exact) < 4 * fair.ci95 / 1.96 < 0.001


@pytest.mark.slow
def test_no_peek_has_the_chart_of_no_hole_card_and_says_so():
    rules = replace(EUROPE, hole_card=True, peek=False)
    found = chart_return(rules)
    assert found.return_per_round == chart_return(EUROPE).return_per_round
    assert found.chart["hard 11"]["10"] == "H"
    assert found.chart["pair 8"]["A"] == "H"
    assert "no peek" in " ".join(heading(rules))


@pytest.mark.slow
def test_early_surrender_at_the_table_with_the_hint_and_the_coach():
    assert chart_return(EARLY).chart["pair 8"]["10"] == "Rp"
    options = [*EARLY_OPTIONS, "--players", 1, "--coach", "--deck", "10H 7S 6H AS"]
    text = run(*options, typed="2\n?\no\nn\nn\nh\n").stdout
    assert "P1, you have 16. Surrender before the dealer peeks?" in text
    assert (
        "before the dealer peeks" in text.partition("The casino rules")[2].partition("The cards")[0]
    )
    assert "Best: surrender." in text
    assert "Hit -0.665" in text  # 95 times in 309 it is lost already, and otherwise -0.516.
    assert "hard 16 against A: surrender. To play on costs 0.33 units." in text
    assert text.count(" costs 0.") == 1
    assert "+0.0" in run(*options, typed="2\nr\nn\n").stdout


def test_a_chart_is_solved_once_and_a_damaged_or_unwritable_cache_does_no_harm(
    tmp_path, monkeypatch
):
    rules, solves, chart = replace(CASINO, hole_card=False), [], basic_chart(CASINO)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr("blackjack.strategy.basic.solve", lambda *_: solves.append(1) or (chart, 0))

    def cells(rules):
        monkeypatch.setattr(basic, "_solved", {})
        return basic.solved_chart(rules).cells

    assert (
        cells(rules) == cells(replace(rules, blackjack_pays="6:5", penetration=0.5)) == chart.cells
    )
    assert len(solves) == 1
    (path,) = (tmp_path / "blackjack").iterdir()
    path.write_text("\n".join(path.read_text().splitlines()[:-2]))
    assert cells(rules) == chart.cells
    assert len(solves) == 2
    monkeypatch.setenv("XDG_CACHE_HOME", str(path))
    assert cells(rules) == chart.cells
    assert len(solves) == 3


@pytest.mark.slow
def test_the_functions_return_what_the_json_holds():
    assert asdict(chart_return(LAB, CHARTS / "plain.csv")) == run_json("odds", CHARTS / "plain.csv")
    found = hand_odds(cards("10 6"), cards("K")[0], CASINO, seen="5 5 5 4 4")
    options = ["--hand", "10 6", "--up", "K", "--seen", "5 5 5 4 4", "--rules", "casino"]
    assert asdict(found) == run_json("odds", *options)
    assert found.best == "stand"
    assert hand_odds("10 6", "K", CASINO).best == "hit"
    assert found.bust_chance > hand_odds("10 6", "K", CASINO).bust_chance


def test_a_shoe_that_has_been_dealt_to_its_last_cards():
    everything_else = "A 2 3 4 5 7 8 9 " * 4 + "6 6 6 " + "10 " * 14
    assert not hand_odds("10 6", "K", LAB, everything_else).is_exact
    assert "rough" in run("odds", "--hand", "10 6", "--up", "K", "--seen", everything_else).stdout


@pytest.mark.slow
def test_bad_questions():
    assert_refused(run("odds", "hilo", "--rules", "casino"), "chart", "simulate")
    assert_refused(run("odds", "--seen", "5"), "--seen", "--hand")
    assert_refused(run("odds", "--hand", "5 5", "--up", "5", "--seen", "5 5"), "more 5s")
    for ask in (lambda: chart_return(ARENA), lambda: hand_odds([0, 52], 3, LAB)):
        with pytest.raises(InputError):
            ask()
