"""A card counter's plan: what to bet, which plays to change, and what that wins and risks."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import gcd, sqrt
from typing import Any, cast

from ...core.rules import CASINO, MIN_BET, Rules
from ...core.seed import seed_or_new
from ...players.counters import Counter
from ...players.lookup import create_built_in
from ...runners.pool import Workers
from ..results import figures_of, sd_of
from ..stakes import rounds_in
from ..statistics import Measure
from ..sums import ROUNDS
from .count_survey import CountSurvey
from .ramps import CountRow, Ramp, best_ramp, ramps
from .remedies import SafePlan, advice_on_risk, is_risky, problem_with, safe_plan
from .settings import PlanSettings, checked_rules, count_and_arguments
from .trips import Trips


@dataclass(frozen=True)
class RampStep:
    count: int
    share: float
    edge: float
    bet: float  # In money.


@dataclass(frozen=True)
class Index:
    hand: str
    up: int
    play: str  # At the index and above it.
    instead_of: str
    index: int
    gain: float  # In money for each hour.


@dataclass(frozen=True)
class Trip:
    money: float
    hours: float
    broke: float
    ahead: float


@dataclass(frozen=True)
class Plan:
    rules: Rules
    seed: int
    count: str
    player: str
    insure_from: float | None
    ramp: list[RampStep]
    indices: list[Index]
    win_per_hour: float
    win_per_hour_ci95: float | None
    sd_per_hour: float
    score: float | None
    n0: float | None
    risk_of_ruin: float
    problem: str | None  # Why no ramp will do, and what would.
    bankroll: float
    unit: float
    per_hour: int
    rounds: int
    score_ci95: float | None
    n0_range: list[float] | None
    risk_of_ruin_range: list[float] | None
    hours_within_one_sd: float
    trip: Trip | None
    advice: str | None  # What would lower a high risk.
    limit: float
    player_unit: float  # The money that 1 stands for in the bets of `player`.
    safe_plan: SafePlan | None  # Where the risk is high, the best that is not, if there is one.


def plan(
    count: str | Sequence[int] = "hilo",
    rules: Rules = CASINO,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    **options: Any,
) -> Plan:
    """Return what `plan --json` prints. `count` is a counter's name, or ten tags for Ace to 10.

    The `options` must have `bankroll` and `unit`, which is the smallest bet. Every amount is money.
    They may have `spread`, `sit_out`, `risk`, `per_hour`, `rounds`, `limit`, `chip`, `bets`, `trip`
    and `hours`. See docs/counting.md.
    """
    with Workers(jobs) as workers:
        return make_plan(count, rules, PlanSettings(**options), seed_or_new(seed), workers)


def make_plan(
    count: str | Sequence[int], rules: Rules, settings: PlanSettings, seed: int, workers: Workers
) -> Plan:
    rules = checked_rules(rules, settings)
    name, arguments = count_and_arguments(count)
    unit, per_hour = settings.unit, settings.per_hour
    workers.on_progress(0, 1)
    # Its bets are not known yet, so the usual ramp decides which index plays the survey makes.
    spread = min(settings.spread_or_default, rules.max_bet)
    counter = _counter(_player(name, [*arguments, f"spread={spread}"]))
    counter.chart_for(rules)  # This works them out, once for all the workers.
    survey = CountSurvey(counter, rules, seed, settings.own_bets)
    survey.run(settings.rounds, workers)
    rows = survey.rows
    ramp = _ramp(rows, settings)

    sums = survey.sums_with([bet / unit for bet in ramp.bets])
    sd = sd_of(sums, 0)
    figures = figures_of(Measure(sums, ROUNDS, [False]), 0, sd, settings.bankroll / unit)
    win = figures["return_per_round"] * unit
    hours_win, hours_sd = win * per_hour, sd * unit * sqrt(per_hour)
    trips = Trips(survey.shoes, survey.bets_for_shoes(ramp.bets), win, seed)

    safe = safe_plan(rows, settings, rules) if is_risky(ramp, settings) else None
    player_unit = gcd(*(round(100 * bet) for bet in (unit, *ramp.bets))) / 100
    bets = [round(bet / player_unit) for bet in ramp.bets]
    player = _player(name, [*arguments, *_bet_arguments(rows, bets)])
    return Plan(
        rules=rules,
        seed=seed,
        count=":".join([name, *arguments]),
        player=player,
        insure_from=counter.best_insurance(rules) if rules.peek else None,
        ramp=[
            RampStep(row.from_count, row.share, row.edge, float(bet))
            for row, bet in zip(rows, ramp.bets, strict=True)
        ],
        indices=_indices(_counter(player), rules, player_unit * per_hour),
        win_per_hour=hours_win,
        win_per_hour_ci95=figures["ci95"] and figures["ci95"] * unit * per_hour,
        sd_per_hour=hours_sd,
        score=figures["score"],
        n0=figures["n0"],
        risk_of_ruin=figures["risk_of_ruin"],
        problem=problem_with(ramp, rows, settings),
        bankroll=settings.bankroll,
        unit=unit,
        per_hour=per_hour,
        rounds=settings.rounds,
        score_ci95=figures["score_ci95"],
        n0_range=figures["n0_range"],
        risk_of_ruin_range=figures["risk_of_ruin_range"],
        hours_within_one_sd=trips.share_between(
            hours_win - hours_sd, hours_win + hours_sd, per_hour
        ),
        trip=_trip(trips, settings),
        advice=advice_on_risk(ramp, safe, settings),
        safe_plan=safe,
        limit=settings.limit_at(rules),
        player_unit=player_unit,
    )


def _player(name: str, arguments: list[str]) -> str:
    return f"{name}:{','.join([*arguments, 'deviations=best'])}"


def _counter(player: str) -> Counter:
    return cast(Counter, create_built_in(player))


def _ramp(rows: Sequence[CountRow], settings: PlanSettings) -> Ramp:
    if settings.bets is not None:
        return Ramp.of(tuple(settings.own_bet_at(row.from_count) for row in rows), rows)
    choices = ramps(rows, settings.sizes(settings.spread_or_default))
    return best_ramp(choices, settings.bankroll, settings.risk)


def _bet_arguments(rows: Sequence[CountRow], bets: Sequence[int]) -> list[str]:
    """A counter bets 1 until its ramp says otherwise."""
    steps = [str(bets[0])] if bets[0] > MIN_BET else []
    enter: list[str] = []
    for row, (before, bet) in zip(rows[1:], pairwise(bets), strict=True):
        if bet and not bets[0] and not enter:
            enter = [f"enter={row.from_count}"]
            before = MIN_BET
        if bet != before:
            steps.append(f"{row.from_count}:{bet}")
    if len(steps) == 1 and bets[0] > MIN_BET:  # A ramp needs a count.
        steps.append(f"0:{bets[0]}")
    return [f"ramp={'/'.join(steps)}" if steps else "spread=1", *enter]


def _indices(counter: Counter, rules: Rules, hours_money: float) -> list[Index]:
    return [
        Index(str(p.row), p.up, p.play.value, p.instead_of.value, index, gain * hours_money)
        for p, index, gain in counter.best_plays(rules)
    ]


def _trip(trips: Trips, settings: PlanSettings) -> Trip | None:
    if not (settings.trip and settings.hours):
        return None
    rounds = rounds_in(settings.hours, settings.per_hour)
    return Trip(settings.trip, settings.hours, *trips.broke_and_ahead(settings.trip, rounds))
