"""A counter's plan."""

import re
import shlex
from dataclasses import replace
from math import hypot
from statistics import fmean

import pytest
from helpers import (
    REFERENCE,
    Scripted,
    assert_refused,
    assert_share,
    create_player,
    mean_and_error,
    run,
    run_json,
    seated,
)

from blackjack import CASINO, plan, simulate
from blackjack.simulation.counter_plan.count_survey import PlayedShoe
from blackjack.simulation.counter_plan.ramps import BetSizes, CountRow, best_ramp, ramps
from blackjack.simulation.counter_plan.remedies import advice_on_risk, problem_with
from blackjack.simulation.counter_plan.report import plan_lines
from blackjack.simulation.counter_plan.settings import PlanSettings
from blackjack.simulation.counter_plan.trips import Trips

RAMPS = REFERENCE["best_ramps"]
ROWS = [
    CountRow(int(count), at["share_pct"] / 100, at["edge_pct"] / 100, at["mean_square"])
    for count, at in RAMPS["hilo_with_illustrious_18_by_count"].items()
]
ROWS = [CountRow(-3, 0.1537, -0.021, 1.35), *ROWS, CountRow(7, 0.0072, 0.048, 1.4)]


def settings(**changes):
    return PlanSettings(10_000, 10)._replace(**changes)


def choices(spread, may_sit_out=False, unit=1):
    return ramps(ROWS, BetSizes(unit, unit, spread * unit, may_sit_out))


@pytest.mark.parametrize("spread", [8, 12, 16])
def test_the_best_ramp_for_the_reference_edges(spread):
    ramp = best_ramp(choices(spread), 1000, None)
    expected = RAMPS["hilo_with_illustrious_18"][f"1-{spread}"]
    assert ramp.merit == pytest.approx(expected["score"], abs=0.7)
    assert ramp.bets[3:] == pytest.approx(list(expected["bets_by_count"].values()), abs=1)


def test_sitting_out_and_a_limit_on_the_risk():
    found = choices(12, may_sit_out=True)
    assert best_ramp(found, 1000, None).bets[:4] == (0, 0, 0, 0)
    careful, bold = (best_ramp(found, 800, risk) for risk in (0.01, 0.05))
    assert careful.risk(800) <= 0.01 < bold.risk(800) <= 0.05
    assert bold.win > careful.win


def test_where_no_ramp_will_do_the_cure_that_is_named_works():
    ramp = best_ramp(choices(8, unit=10), 1000, 0.02)
    problem = problem_with(ramp, ROWS, settings(bankroll=1000, risk=0.02))
    needed = int(re.search(r"a bankroll of ([\d,]+)", problem)[1].replace(",", ""))
    assert ramp.risk(needed) <= 0.02 < ramp.risk(needed - 1)
    flat = best_ramp(choices(1, unit=10), 10_000, None)
    assert "to 10 wins. This would: a spread of 4" in problem_with(flat, ROWS, settings(spread=1))
    assert "spread" not in problem_with(flat, ROWS, settings(spread=1, limit=10))


@pytest.mark.parametrize(
    ("changes", "bets"),
    [
        ({"unit": 25, "limit": 200}, {25, 75, 175, 200}),
        ({"unit": 15, "chip": 25}, {15, 50, 100, 175}),
        ({"unit": 0.1, "limit": 0.3}, {0.1, 0.3}),
    ],
)
def test_every_bet_can_be_put_on_the_table(changes, bets):
    sizes = settings(**changes).sizes(12)
    allowed = [sizes.unit] + [round(n * sizes.chip, 2) for n in range(1, 99)]
    found = {bet for ramp in ramps(ROWS, sizes) for bet in ramp.bets}
    assert bets <= found <= set(allowed)
    assert max(found) == max(bets)


def test_a_high_risk_gets_a_bankroll_that_works_or_hears_that_no_plan_is_safe():
    ramp = best_ramp(choices(12, unit=10), 2000, None)
    advice = advice_on_risk(ramp, None, settings(bankroll=2000, spread=12))
    needed = int(re.search(r"of ([\d,]+\d)", advice)[1].replace(",", ""))
    assert ramp.risk(needed) <= 0.05 < ramp.risk(0.9 * needed)
    assert "no plan at this table is that safe" in advice
    assert advice_on_risk(ramp, None, settings(bankroll=ramp.bankroll_for(0.099))) is None


@pytest.mark.slow
def test_a_high_risk_gets_the_best_safe_plan_and_its_command():
    text = run("plan", "--bankroll", "10,000", "--unit", 25, "--limit", 500, "--seed", 1).stdout
    assert "smallest bet of 7" not in text
    words = shlex.split(text.partition("For the safe plan:\n")[2].splitlines()[0])
    safe = run_json(*words[words.index("plan") :])
    assert safe["risk_of_ruin"] <= 0.051
    assert min(step["bet"] for step in safe["ramp"] if step["bet"]) >= 25
    said = re.search(r"It wins about (\d+) an hour", " ".join(text.split()))
    assert int(said[1]) == pytest.approx(safe["win_per_hour"], abs=1)


def test_a_trip_ends_at_its_worst_moment_and_a_tie_is_not_ahead():
    down_and_up = PlayedShoe(bytes(2), [-10, 10])
    assert Trips([down_and_up], [5], 0, 1).broke_and_ahead(5, 10) == (1, 0)
    assert Trips([down_and_up], [5], 0, 1).broke_and_ahead(10, 10) == (0, 0)
    assert Trips([down_and_up], [5], 1, 1).broke_and_ahead(10, 10) == (0, 1)


@pytest.mark.slow
def test_a_counters_own_bets_are_priced_as_given():
    options = ["--bankroll", "10,000", "--unit", 15, "--rounds", "10k", "--seed", 1]
    found = run_json("plan", *options, "--bets", "-5:0/-1:15/1:50/3:40/9:175/60:200")
    player = create_player(found["player"])
    bets = {-6: 15, -5: 0, -2: 0, -1: 15, 0: 15, 2: 50, 8: 40, 9: 175, 60: 200}
    for count, bet in bets.items():
        assert player.bet_at(count, CASINO) * found["player_unit"] == bet
        assert [step["bet"] for step in found["ramp"] if step["count"] <= count][-1] == bet
    win = sum(step["share"] * step["edge"] * step["bet"] for step in found["ramp"])
    assert found["win_per_hour"] == pytest.approx(100 * win, abs=found["win_per_hour_ci95"])
    assert found["trip"] is None


@pytest.mark.slow
def test_max_bet_still_counts_units_and_the_report_is_in_money():
    options = "--bankroll 20000 --unit 25 --spread 1-12 --risk 50% --max-bet 200 --rounds 10k"
    result = run("plan", *options.split())
    assert "use --limit 200" in result.stderr
    assert "limit is 5,000" in " ".join(result.stdout.split())
    assert "up to 200" not in result.stdout


@pytest.mark.slow
def test_the_page_and_the_player_that_it_names():
    found = plan(
        "[0,1,1,1,1,1,0,0,-1,-1]", bankroll=5000, unit=2.5, sit_out=True, rounds=10_000, seed=1
    )
    lines = plan_lines(found)
    assert max(map(len, lines)) <= 80
    assert len(lines) <= 66 - 5  # One printed page, with the commands.
    assert sum(step.share for step in found.ramp) == pytest.approx(1)
    enter = min(step.count for step in found.ramp if step.bet)
    assert not [one for one in found.indices if one.hand == "hard 13" and one.index < enter]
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
        ("--risk 5", "100%"),
        ("--spread 5-60", "1-12"),
        ("--limit 4", "less than the smallest bet"),
        ("--limit 50 --max-bet 50", "choose one"),
        ("--chip 100", "chips of 100"),
        ("--bets 1:4", "less than"),
        ("--bets 1:30 --chip 25", "chips of 25"),
        ("--bets 1:600", "--limit"),
        ("--bets 1.5:10", "whole counts"),
        ("--trip 500", "--hours"),
        ("--trip 500 --hours 9999", "at most"),
    ],
)
@pytest.mark.slow
def test_bad_questions(arguments, words):
    assert_refused(run("plan", "--bankroll", 1000, "--unit", 5, *arguments.split()), words)


def test_the_usage_line_has_both_options_that_must_be_given():
    assert "--bankroll MONEY --unit MONEY" in run("plan", "--help").stdout.splitlines()[0]


MONEY = REFERENCE["money"]["plan"]
PLANS_TABLE = replace(CASINO, hit_soft_17=True, surrender=True, penetration=0.83)


@pytest.mark.slow
@pytest.mark.parametrize("ramp", [name for name in MONEY if name.startswith("bets")])
def test_the_figures_in_money(ramp):
    _, *raised, _ = map(int, re.findall(r"\d+", ramp))
    bets, expected = dict(enumerate(raised, 1)), MONEY[ramp]
    found = plan(
        "hilo", PLANS_TABLE, bankroll=12_000, unit=15, bets=bets, trip=3000, hours=12, seed=1
    )
    for key in ("win_per_hour", "score"):
        mean, error = mean_and_error(expected[key])
        own_error = getattr(found, f"{key}_ci95") / 1.96
        assert abs(getattr(found, key) - mean) < 4 * hypot(error, own_error)
    low, high = found.risk_of_ruin_range
    # The reference's risk is as uncertain as its win, and that is about as uncertain as ours.
    assert abs(found.risk_of_ruin - expected["risk_of_ruin"]) < 4 * 2**0.5 * (high - low) / 3.92
    assert found.sd_per_hour == pytest.approx(expected["sd_per_hour"], rel=0.02)
    broke, _ = mean_and_error(expected["loses_3000_within_12_hours"])
    assert found.trip.broke == pytest.approx(broke, abs=0.03)
    if "ahead_after_12_hours" in expected:
        assert found.trip.ahead == pytest.approx(expected["ahead_after_12_hours"], abs=0.03)
        assert found.hours_within_one_sd == pytest.approx(expected["hours_within_one_sd"], abs=0.03)
    listed = {(one.hand, one.up, one.play) for one in found.indices}
    assert {("hard 16", 8, "surrender"), ("pair 8", 10, "surrender")} <= listed


@pytest.mark.slow
def test_a_plans_intervals_hold_the_mean_of_many_plans():
    options = {"bankroll": 1000, "unit": 1, "bets": "1:3/2:7/3:12", "rounds": 20_000}
    plans = [plan(seed=seed, **options) for seed in range(30)]
    score, risk = fmean(one.score for one in plans), fmean(one.risk_of_ruin for one in plans)
    assert_share(sum(abs(one.score - score) <= one.score_ci95 for one in plans), 30, 0.95)
    ranges = [one.risk_of_ruin_range for one in plans]
    assert_share(sum(low <= risk <= high for low, high in ranges), 30, 0.95)


@pytest.mark.slow
def test_a_plan_says_what_its_check_should_show():
    options = ["--unit", 15, "--chip", 25, "--per-hour", 60, "--rounds", "20k", "--seed", 1]
    text = run("plan", "--bankroll", "20,000", *options).stdout
    said = float(re.search(r"should show about (\S+) units per 100", " ".join(text.split()))[1])
    words = shlex.split(text.partition("To check it, in units of 5:\n")[2].splitlines()[0])
    (check,) = run_json(*words[words.index("simulate") :], "--seed", 2)["luck_removed"]["players"]
    error = 100 * check["ci95"] / 1.96 * 2**0.5  # The plan's own is about as large.
    assert said == pytest.approx(100 * check["return_per_round"], abs=4 * error)
    margin = float(re.search(r"own margin of ±(\S+)\.", " ".join(text.split()))[1])
    hourly_margin = run_json("plan", "--bankroll", "20,000", *options)["win_per_hour_ci95"]
    assert margin == pytest.approx(100 * hourly_margin / 60 / 5, abs=0.005)
