"""Controls average zero, so taking them off changes no mean."""

from dataclasses import replace
from itertools import combinations
from statistics import fmean, stdev

import pytest
from helpers import REFERENCE, assert_share

from blackjack import CASINO, LAB, simulate
from blackjack.core.table import Table
from blackjack.players.builtin import Basic
from blackjack.simulation.results import score_and_n0
from blackjack.simulation.shoe_luck import (
    BENDS,
    HI_LO,
    ShoeControls,
    _means_above_bends,
    less_controls,
)
from blackjack.simulation.statistics import risk_of_ruin
from blackjack.simulation.sums import MONEY, BlockSums


@pytest.mark.parametrize(
    "rules",
    [
        replace(LAB, penetration=1),
        replace(CASINO, decks=2, penetration=0.6),
        pytest.param(CASINO, marks=pytest.mark.slow),
    ],
)
def test_each_control_averages_zero(rules):
    for series in ShoeControls(rules, seed=1).series(6000, 1):
        assert stdev(series) > 0
        assert abs(fmean(series)) < 4 * stdev(series) / 6000**0.5


def test_the_exact_means_agree_with_every_way_to_deal_four_cards():
    counts = [52 * sum(tags) / 48 for tags in combinations(HI_LO, 4)]
    expected = [fmean(max(count - bend, 0) for count in counts) for bend in BENDS]
    assert _means_above_bends(1, range(4, 5)) == pytest.approx(expected, abs=1e-12)


def test_the_twin_shoe_has_the_tables_own_order():
    table, controls = Table(CASINO, 7, part=3), ShoeControls(CASINO, 7, 3)
    for extra in (0, 9, 4):
        tags = [HI_LO[table.shoe.draw()] for _ in range(table.shoe.cut + extra)]
        table.shoe.gather()
        counts = [52 * sum(tags[:stop]) / (312 - stop) for stop in range(5, 234, 5)]
        assert controls.next_shoe()[0] == pytest.approx(sum(counts))


def test_each_half_is_adjusted_by_the_other_halfs_fit():
    def half(weight):
        control = list(range(1, 61))
        return BlockSums.of([[[1] * 60, [1] * 60, [weight * c for c in control], control]])

    assert (
        less_controls({0: half(3), 1: half(5)}, 3, [MONEY]).product(0, MONEY, 0, MONEY)
        == 2 * 2**2 * 73_810
    )
    assert less_controls({0: half(3)}, 3, [MONEY]).total(0, MONEY) == half(3).total(0, MONEY)


def test_the_shoe_that_is_cut_short_is_left_out_of_the_estimate_alone():
    class BetsAtTheEnd(Basic):
        def bet(self, view):
            return int(view.round_number == 1000)

    report = simulate([BetsAtTheEnd], CASINO, 1000, seed=1)
    assert report.players[0].average_bet == 0.001
    assert report.luck_removed.players[0].edge is None


@pytest.mark.slow
def test_a_count_that_is_seldom_reached_adds_no_noise():
    reports = [simulate(["hilo"], replace(CASINO, penetration=0.4), 20_000, s) for s in range(20)]
    intervals = [report.luck_removed.players[0].ci95 for report in reports]
    assert max(intervals) < 3 * min(intervals)  # Without damping, one is over 20 times as wide.


@pytest.mark.slow
@pytest.mark.parametrize(("player", "least"), [("basic", 10_000), ("hilo", 2000), ("simple", 250)])
def test_how_far_the_variance_falls(player, least):
    report = simulate([player], CASINO, 100_000, seed=1)
    assert (report.players[0].ci95 / report.luck_removed.players[0].ci95) ** 2 > least


@pytest.mark.slow
def test_a_counters_intervals_cover_the_reference():
    exact, sd = (REFERENCE["counting"]["players"][0][key] for key in ("return", "sd"))
    reports = [simulate(["hilo"], CASINO, 11_000, seed, bankroll=1000) for seed in range(150)]
    players = [report.luck_removed.players[0] for report in reports]
    (score, n0), risk = score_and_n0(exact, sd), risk_of_ruin(exact, sd, 1000)
    assert_share(sum(abs(one.score - score) <= one.score_ci95 for one in players), 150, 0.95)
    for truth, key in ((n0, "n0_range"), (risk, "risk_of_ruin_range")):
        ranges = [getattr(one, key) for one in players]
        assert_share(sum(low <= truth <= high for low, high in ranges), 150, 0.95)
    assert_share(sum(abs(one.return_per_round - exact) <= one.ci95 for one in players), 150, 0.95)
    means = [one.return_per_round for one in players]
    assert stdev(means) == pytest.approx(
        fmean(one.ci95 for one in players) / 1.96, rel=4 / 300**0.5
    )
