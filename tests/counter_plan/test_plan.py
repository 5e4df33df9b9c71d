"""A counter's plan."""

import re
from dataclasses import replace
from math import hypot

import pytest
from helpers import REFERENCE, Scripted, assert_refused, run, run_json, seated

from blackjack import CASINO, plan, simulate
from blackjack.counter_plan.plan import PlanSettings, _problem
from blackjack.counter_plan.ramps import CountRow, best_ramp, ramps
from blackjack.counter_plan.report import plan_lines
from blackjack.players.spec import create_player

RAMPS = REFERENCE["best_ramps"]
ROWS = [
    CountRow(int(count), at["share_pct"] / 100, at["edge_pct"] / 100, at["mean_square"])
    for count, at in RAMPS["hilo_with_illustrious_18_by_count"].items()
]
ROWS = [CountRow(-3, 0.1537, -0.021, 1.35), *ROWS, CountRow(7, 0.0072, 0.048, 1.4)]


def settings(**changes):
    return PlanSettings(10_000, 10, 8, False, None, 100, 10_000)._replace(**changes)


@pytest.mark.parametrize("spread", [8, 12, 16])
def test_the_best_ramp_for_the_reference_edges(spread):
    ramp = best_ramp(ramps(ROWS, spread, False), 1000, None)
    expected = RAMPS["hilo_with_illustrious_18"][f"1-{spread}"]
    assert ramp.merit == pytest.approx(expected["score"], abs=0.7)
    assert ramp.bets[3:] == pytest.approx(list(expected["bets_by_count"].values()), abs=1)


def test_sitting_out_and_a_limit_on_the_risk():
    choices = ramps(ROWS, 12, True)
    assert best_ramp(choices, 1000, None).bets[:4] == (0, 0, 0, 0)
    careful, bold = (best_ramp(choices, 800, risk) for risk in (0.01, 0.05))
    assert careful.risk(800) <= 0.01 < bold.risk(800) <= 0.05
    assert bold.win > careful.win


def test_where_no_ramp_will_do_the_cure_that_is_named_works():
    ramp = best_ramp(ramps(ROWS, 8, False), 100, 0.02)
    problem = _problem(ROWS, ramp, settings(bankroll=1000, risk=0.02))
    needed = int(re.search(r"a bankroll of ([\d,]+)", problem)[1].replace(",", ""))
    assert ramp.risk(needed / 10) <= 0.02 < ramp.risk((needed - 1) / 10)
    flat = best_ramp(ramps(ROWS, 1, False), 1000, None)
    assert "of 1 wins. This would: a spread of 4" in _problem(ROWS, flat, settings(spread=1))


def test_the_page_and_the_player_that_it_names():
    found = plan("[0,1,1,1,1,1,0,0,-1,-1]", bankroll=5000, unit=2.5, sit_out=True, rounds=10_000)
    lines = plan_lines(found, "")
    assert max(map(len, lines)) <= 80
    assert len(lines) <= 66  # One printed page.
    assert sum(step.share for step in found.ramp) == pytest.approx(1)
    player = create_player(found.player)
    for step in found.ramp:
        player.count = lambda view, step=step: step.count + 0.5
        assert player.bet(seated_view()) * 2.5 == step.bet


def seated_view():
    seated(CASINO, player := Scripted(), deck="10 9 6 10").play(1)
    return player.views[0]


@pytest.mark.slow
def test_a_plan_agrees_with_the_reference_and_with_simulate():
    found = run_json("plan", "--bankroll", "$10,000", "--unit", 15, "--spread", 12, "--seed", 1)
    edges = {str(step["count"]): step for step in found["ramp"]}
    for count, at in RAMPS["hilo_with_illustrious_18_by_count"].items():
        assert 100 * edges[count]["share"] == pytest.approx(at["share_pct"], abs=0.7)
        assert 100 * edges[count]["edge"] == pytest.approx(at["edge_pct"], abs=0.3)
    # The plan has six more index plays than the reference, which are worth about 1.
    assert found["score"] - 1 == pytest.approx(
        RAMPS["hilo_with_illustrious_18"]["1-12"]["score"], abs=2
    )
    (check,) = simulate([found["player"]], CASINO, 150_000, seed=2).luck_removed.players
    error = hypot(check.ci95, found["win_per_hour_ci95"] / 1500) / 1.96
    assert abs(check.return_per_round - found["win_per_hour"] / 1500) < 4 * error


@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "change"),
    [
        ("ko", {"decks": 1, "penetration": 1}),
        ("zen", {"decks": 2, "hole_card": False}),
        ([-9, 5, 6, 8, 11, 6, 4, 0, -3, -7], {"early_surrender": "all", "max_hands": 1}),
        ([1, -1, -1, -1, -1, -1, 0, 0, 0, 1], {"decks": 8, "penetration": 0.1}),
    ],
)
def test_other_counts_and_tables(count, change):
    found = plan(count, replace(CASINO, **change), bankroll=9999, unit=1, rounds=20_000, seed=1)
    (check,) = simulate([found.player], found.rules, 20_000, seed=2).luck_removed.players
    error = hypot(check.ci95, found.win_per_hour_ci95 / 100) / 1.96
    assert abs(check.return_per_round - found.win_per_hour / 100) < 4 * error


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("red7", "hilo"),
        ("0,0,0,0,0,0,0,0,0,0", "count nothing"),
        ("--rules lab", "bets"),
        ("--penetration 0", "penetration"),
        ("--spread 101", "--max-bet"),
        ("--risk 0", "risk"),
        ("--unit 1,5", "'1,5'"),
    ],
)
def test_bad_questions(arguments, words):
    assert_refused(run("plan", "--bankroll", 1000, "--unit", 5, *arguments.split()), words)


def test_the_usage_line_has_both_options_that_must_be_given():
    assert "--bankroll MONEY --unit MONEY" in run("plan", "--help").stdout.splitlines()[0]
