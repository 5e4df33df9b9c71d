"""Luck is honest: it averages exactly zero, so taking it off changes no mean."""

import inspect
from collections import Counter
from dataclasses import replace
from operator import mul
from statistics import fmean, stdev

import pytest
from helpers import (
    CHARTS,
    REFERENCE,
    Scripted,
    assert_share,
    cards,
    exact_return,
    run,
    run_json,
    stacked,
)

from blackjack import ARENA, CASINO, LAB, Action, Player, hand_odds, simulate, value
from blackjack.core.hand import hand_of
from blackjack.core.round import play_round
from blackjack.core.table import Table
from blackjack.players.builtin import Basic, ChartPlayer
from blackjack.simulation.plays_for_luck import usual_plays
from blackjack.simulation.rounds import RoundRecorder
from blackjack.simulation.simulate_report import report_lines
from blackjack.strategy.basic import basic_chart
from blackjack.strategy.charts.chart import CODES, Chart
from blackjack.strategy.charts.reader import read_chart
from blackjack.strategy.estimates import best_play_estimates
from blackjack.strategy.luck import Luck
from blackjack.strategy.odds.hands import counts_of, full_shoe, minus

FRESH_SHOES = replace(CASINO, penetration=0)
EVERYTHING = replace(CASINO, decks=1, penetration=1, surrender=True, resplit_aces=True)
EUROPE = replace(
    EVERYTHING, hole_card=False, surrender=False, early_surrender="10", hit_split_aces=True
)


# Luck averages zero even by estimates that expect the wrong plays.
ODD_PLAYS = frozenset(((20, False, up, tuple(Action)[:2]), (3, 1)) for up in range(1, 11))


class Wild(Player):
    """Does a bit of everything, by the cards that it has seen."""

    def bet(self, view):
        return 3

    def insure(self, view):
        return view.hand.total != 20

    def decide(self, view):
        if Action.SPLIT in view.legal:
            return Action.SPLIT
        return view.legal[sum(map(value, view.seen)) % len(view.legal)]


class EveryOrder:
    """Stands in for a shoe's generator, and over many rounds goes down every branch once."""

    def __init__(self):
        self.path = []

    def start(self, shoe):
        self.shoe, self.depth, self.chance = shoe, 0, 1.0
        shoe.random = self

    def random(self):
        loose = self.shoe.loose
        if self.depth == len(self.path):
            self.path.append(sorted(set(loose)))
        card = self.path[self.depth][-1]
        self.depth += 1
        self.chance *= loose.count(card) / len(loose)
        return (loose.index(card) + 0.5) / len(loose)

    def getrandbits(self, bits):
        pass

    def advance(self):
        while self.path and len(self.path[-1]) == 1:
            self.path.pop()
        return self.path and self.path[-1].pop() is not None


@pytest.mark.parametrize(
    ("rules", "seats", "top", "loose", "discards", "must_happen"),
    [
        (replace(LAB, penetration=1), 2, "", "A A 6 6 6 10 10 10 10 10", "", "card draw"),
        (
            EVERYTHING,
            1,
            "",
            "A A A A 8 8 8 10 10 10",
            "",
            "peek insurance resplit double surrender",
        ),
        (EVERYTHING, 2, "", "A A 5 5 10 10 10 10 10", "", "insurance split"),
        (EVERYTHING, 1, "", "A 8 8 10 10", "A 5 8 10", "peek split shuffle"),
        (EVERYTHING, 2, "", "A 10", "A 6 6 10 10 10", "peek shuffle"),  # Just before the hole card.
        (EVERYTHING, 1, "", "A 9 10", "A 6 6 10 10", "peek shuffle"),  # Just before the up card.
        (EVERYTHING, 1, "8 10", "A A 5 8 8 10 10", "", "peek split"),
        (replace(EVERYTHING, peek=False), 1, "", "A A A 6 6 10 10 10 10", "", "split double"),
        (EUROPE, 1, "", "A A A 8 8 10 10 10", "A 6", "insurance split double surrender shuffle"),
        (EUROPE, 1, "10 6 A", "5 10 10", "", "insurance reveal"),
        (
            replace(CASINO, penetration=1, early_surrender="all"),
            2,
            "",
            "A A 6 8 10 10 10 10",
            "",
            "surrender insurance",
        ),
    ],
)
def test_over_every_order_of_a_small_shoe_luck_is_zero(
    rules, seats, top, loose, discards, must_happen
):
    orders, happened, total, mean, spread = EveryOrder(), set(), 0, [0] * seats, 0
    while not total or orders.advance():
        table = Table(rules, 1, cards(top))
        shoe = table.shoe
        shoe.all_cards = bytes(cards(f"{top} {loose} {discards}"))
        shoe.loose, shoe.seen = bytearray(cards(loose)), bytearray(cards(discards))
        orders.start(shoe)
        table.arrange([table.new_seat(Wild(), str(seat)) for seat in range(seats)])
        luck = Luck(table, table.seats)
        luck.expect_plays(table.seats[-1], ODD_PLAYS)
        for step in play_round(table):
            luck.follow([step])
            happened.add(step[0])
        happened |= {"resplit"} if table.seats[0].splits > 1 else set()
        happened |= {"shuffle"} if shoe.shuffles > 1 else set()
        total += orders.chance
        mean = [
            so_far + orders.chance * own for so_far, own in zip(mean, luck.of.values(), strict=True)
        ]
        spread += orders.chance * abs(luck.of[table.seats[0]])
    assert set(must_happen.split()) <= happened
    assert total == pytest.approx(1)
    assert spread > 0.1
    assert mean == pytest.approx([0] * seats, abs=1e-11)


@pytest.mark.parametrize("hole_card", [True, False])
def test_with_its_luck_removed_insurance_costs_the_same_whatever_comes(hole_card):
    def net_less_luck(seed, insures):
        table = Table(replace(CASINO, hole_card=hole_card), seed)
        table.arrange([seat := table.new_seat(Scripted(bet=2, insures=insures), "Ann")])
        luck = Luck(table, table.seats)
        luck.follow(play_round(table))
        tens = sum(value(card) == 10 for card in seat.hand.cards)
        return seat.net / 10 - luck.of[seat], seat.insurance > 0, tens

    offers = 0
    for seed in range(200):
        insured, was_offered, tens = net_less_luck(seed, True)
        due = 3 * (96 - tens) / 309 - 1 if was_offered else 0
        assert insured - net_less_luck(seed, False)[0] == pytest.approx(due)
        offers += was_offered
    assert offers > 10


def test_stacked_cards_are_no_luck():
    table = Table(CASINO, 1, stacked("5 6 6 A 9 K 4"))
    table.arrange([table.new_seat(Scripted("d", insures=True), "Ann")])
    luck = Luck(table, table.seats)
    luck.follow(play_round(table))
    assert list(luck.of.values()) == [0]


def chart_of(name, rules):
    if name == "basic":
        return basic_chart(rules)
    if name == "plain":
        return read_chart(CHARTS / "plain.csv")
    bad = {"hard": "Dh", "soft": "Rs", "pair": "P"}
    codes = {
        (row, up): "S" if row.number > 13 else bad[row.kind] for row, up in basic_chart(rules).cells
    }
    return Chart({cell: CODES[code] for cell, code in codes.items()})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "name", "least_gain"),
    [
        (LAB, "basic", 300),
        (LAB, "bad", 10),
        (FRESH_SHOES, "basic", 1500),
        (replace(FRESH_SHOES, surrender=True), "bad", 10),
        (replace(EVERYTHING, penetration=0, hit_soft_17=True), "basic", 300),
        (
            replace(FRESH_SHOES, decks=2, blackjack_pays="6:5", double="10-11", max_hands=2),
            "plain",
            500,
        ),
    ],
)
def test_with_luck_removed_runs_match_the_exact_odds(rules, name, least_gain):
    chart = chart_of(name, rules)
    report = simulate([lambda: ChartPlayer(chart)], rules, 30_000, seed=1)
    (dealt,), (fair,) = report.players, report.luck_removed.players
    assert abs(fair.return_per_round - exact_return(chart, rules)) < 4 * fair.ci95 / 1.96
    assert (dealt.ci95 / fair.ci95) ** 2 > least_gain
    assert abs(fair.luck_in_errors) < 4


@pytest.mark.slow
def test_at_a_full_table_too():
    exact = exact_return(basic_chart(LAB), LAB)
    for fair in simulate(["basic"] * 7, LAB, 5000, seed=1, table=True).luck_removed.players:
        assert abs(fair.return_per_round - exact) < 4 * fair.ci95 / 1.96


class Careless(Basic):
    """Once in a while, takes a card on 20."""

    chance = 0.02

    def decide(self, view):
        if view.hand.total == 20 and view.random.random() < self.chance:
            return Action.HIT
        return super().decide(view)


@pytest.mark.slow
def test_intervals_cover_a_player_whose_mistakes_are_rare_and_dear():
    """A run has between one and two such mistakes on average, and a quarter of runs have none."""
    rules, chart = replace(LAB, decks=6), basic_chart(replace(LAB, decks=6))
    cells = {(row, up): CODES["H"] for row, up in chart.cells if row.number == 20}
    good, bad = (exact_return(Chart(chart.cells | change), rules) for change in ({}, cells))
    exact = good + Careless.chance * (bad - good)
    reports = [simulate([Careless, Careless], rules, 500, seed).luck_removed for seed in range(150)]
    covered = [abs(p.return_per_round - exact) <= p.ci95 for one in reports for p in one.players]
    assert_share(sum(covered), 300, 0.95)
    assert fmean(report.comparisons[0].significant for report in reports) <= 0.05


@pytest.mark.slow
def test_the_luck_of_insurance_is_removed_too():
    class Anxious(Basic):
        def insure(self, view):
            return True

    report = simulate([Anxious], FRESH_SHOES, 10_000, seed=1)
    (dealt,), (fair,) = report.players, report.luck_removed.players
    exact = REFERENCE["casino"]["returns"][0]["best_chart"] + (3 * 96 / 311 - 1) / 2 / 13
    assert abs(fair.return_per_round - exact) < 4 * fair.ci95 / 1.96
    assert (dealt.ci95 / fair.ci95) ** 2 > 500


@pytest.mark.slow
def test_a_player_who_sees_the_hole_card_is_flagged():
    class Cheat(Player):
        def decide(self, view):
            dealer = inspect.currentframe().f_back.f_locals["self"].dealer.hand.total
            goal = dealer if dealer >= 17 else 12
            return Action.HIT if view.hand.total < goal else Action.STAND

    text = " ".join(report_lines(simulate([Cheat, "basic"], LAB, 40_000, seed=1)))
    assert Counter(text.split())["WARNING:"] == 1
    assert "the luck of Cheat" in text


@pytest.mark.slow
def test_raw_and_the_arena_have_none():
    arguments = ["simulate", "basic", "simple", "--rounds", 2000, "--seed", 1]
    fair, raw = run_json(*arguments), run_json(*arguments, "--raw")
    assert fair["luck_removed"]["comparisons"][0]["significant"]
    assert raw["luck_removed"] is None
    assert raw["players"] == fair["players"]
    assert "Luck removed" not in run(*arguments, "--raw").stdout
    report = simulate(["basic", "simple"], ARENA, 2000, seed=1)
    assert report.luck_removed is None
    assert "Luck cannot be measured under arena" in " ".join(report_lines(report))


def test_the_linear_estimates_follow_the_exact_odds_as_cards_leave():
    def estimate(seen):
        unseen = minus(full_shoe(6), counts_of(cards(f"10 2 4 {seen}")))
        worth = best_play_estimates(CASINO).of_action(Action.STAND, hand_of([9, 1], CASINO), 4)
        return sum(map(mul, unseen, worth[1:])) / sum(unseen)

    def exact(seen):
        return hand_odds("10 2", "4", CASINO, seen).actions["stand"]

    for seen in ("5 " * 8, "10 " * 12, "A 8 " * 6):
        assert estimate(seen) - estimate("") == pytest.approx(exact(seen) - exact(""), abs=0.002)


def test_estimates_that_follow_a_poor_players_own_plays_leave_only_the_house_edge():
    table = Table(replace(FRESH_SHOES, decks=8), 1)
    seat = table.new_seat(Scripted(), "stands")
    recorder = RoundRecorder(table, [seat], True)
    recorder.count_plays()
    spreads = []
    for _ in range(2):
        (results,) = recorder.play(2000)
        spreads.append(
            stdev(results.gains[n] / 10 - results.luck_in(n, n + 1) for n in range(2000))
        )
        recorder.expect_plays([usual_plays(recorder.play_counts[seat])])
    assert spreads[1] < spreads[0] / 2
