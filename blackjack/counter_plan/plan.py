"""A card counter's plan: what to bet, which plays to change, and what that wins and risks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, sqrt
from typing import NamedTuple, cast

from ..core.errors import InputError, whole_number
from ..core.rules import CASINO, MIN_BET, Rules
from ..game.seed import seed_or_new
from ..players.counters import Counter
from ..players.deviations import BEST
from ..players.directory import BUILT_IN
from ..runners.pool import Workers
from ..simulation.results import score_and_n0
from ..strategy.counting import tags_of
from ..strategy.index_plays import count_scale
from ..text.words import listed
from .count_survey import CountSurvey
from .ramps import CountRow, Ramp, best_ramp, ramps

PLAN_ROUNDS, FEWEST_ROUNDS = 150_000, 10_000
DEFAULT_SPREAD, PER_HOUR = 8, 100
WIDER_SPREADS = (4, 8, 12, 16, 20, 30, 50, 100)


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


class PlanSettings(NamedTuple):
    bankroll: float
    unit: float
    spread: int
    sit_out: bool
    risk: float | None
    per_hour: int
    rounds: int


def plan(
    count: str | Sequence[int] = "hilo",
    rules: Rules = CASINO,
    *,
    bankroll: float,
    unit: float,
    spread: int = DEFAULT_SPREAD,
    sit_out: bool = False,
    risk: float | None = None,
    per_hour: int = PER_HOUR,
    rounds: int = PLAN_ROUNDS,
    seed: int | None = None,
    jobs: int | None = None,
) -> Plan:
    """Return what `plan --json` prints. `count` is a counter's name, or ten tags for Ace to 10.

    `bankroll` and `unit`, the smallest bet, are in money. See docs/counting.md.
    """
    settings = PlanSettings(bankroll, unit, spread, sit_out, risk, per_hour, rounds)
    with Workers(jobs) as workers:
        return make_plan(count, rules, settings, seed_or_new(seed), workers)


def make_plan(
    count: str | Sequence[int], rules: Rules, settings: PlanSettings, seed: int, workers: Workers
) -> Plan:
    _check(rules, settings)
    name, arguments, counter = _counter(count)
    workers.on_progress(0, 1)
    counter.chart_for(rules)  # This works out its index plays, once for all the workers.
    survey = CountSurvey(counter, rules, settings.rounds, seed)
    survey.run(workers)
    rows, bankroll = survey.rows, settings.bankroll / settings.unit
    ramp = best_ramp(ramps(rows, settings.spread, settings.sit_out), bankroll, settings.risk)
    hourly, ci95 = settings.unit * settings.per_hour, survey.interval_of(ramp)
    score, n0 = score_and_n0(ramp.win, sqrt(ramp.variance))
    steps = zip(rows, ramp.bets, strict=True)
    return Plan(
        rules=rules,
        seed=seed,
        count=":".join([name, *arguments]),
        player=f"{name}:{','.join([*arguments, *_bet_arguments(rows, ramp), 'deviations=best'])}",
        insure_from=counter.best_insurance(rules) if rules.peek else None,
        ramp=[
            RampStep(row.from_count, row.share, row.edge, bet * settings.unit) for row, bet in steps
        ],
        indices=_indices(counter, rules, rows, ramp, hourly),
        win_per_hour=ramp.win * hourly,
        win_per_hour_ci95=ci95 and ci95 * hourly,
        sd_per_hour=sqrt(ramp.variance * settings.per_hour) * settings.unit,
        score=score,
        n0=n0,
        risk_of_ruin=ramp.risk(bankroll),
        problem=_problem(rows, ramp, settings),
        bankroll=settings.bankroll,
        unit=settings.unit,
        per_hour=settings.per_hour,
        rounds=settings.rounds,
    )


def _check(rules: Rules, settings: PlanSettings) -> None:
    if not rules.betting:
        raise InputError(f"a plan is about bets, and {rules.name} rules have none")
    if rules.penetration < 0.1:
        raise InputError("counting needs a penetration of 0.1 or more, so that cards stay out")
    for name, amount in (("bankroll", settings.bankroll), ("unit", settings.unit)):
        if not (isinstance(amount, int | float) and 0.01 <= amount <= 1e15):
            raise InputError(f"{name} must be an amount of money from 0.01 up, not {amount!r}")
    if settings.bankroll < settings.unit:
        raise InputError("the bankroll is less than the smallest bet")
    if whole_number("spread", settings.spread, 1) > rules.max_bet:
        raise InputError(f"the spread is over the limit of {rules.max_bet} units: raise --max-bet")
    if not (settings.risk is None or (isinstance(settings.risk, float) and 0 < settings.risk < 1)):
        raise InputError(f"risk must be above 0 and below 1, such as 0.02, not {settings.risk!r}")
    whole_number("per_hour", settings.per_hour, 1, 10_000)
    whole_number("rounds", settings.rounds, FEWEST_ROUNDS)


def _counter(count: str | Sequence[int]) -> tuple[str, list[str], Counter]:
    """Its name and any arguments as `simulate` takes them, and a player that bets 1 by it."""
    tags = None
    if isinstance(count, str):
        name, _, text = count.rpartition("tags=") if "tags=" in count else ("", "", count)
        name = name.removesuffix(":") or "hilo"
        if re.fullmatch(r"[\[(]?([-+]?\d{1,3}[, ]+){9}[-+]?\d{1,3}[\])]?", text.strip()):
            tags = [int(tag) for tag in re.findall(r"[-+]?\d+", text)]
        else:
            name = count
    else:
        name, tags = "hilo", list(count)
    tags_of(name)
    counter = cast(type[Counter], BUILT_IN[name])(spread=1, deviations=BEST, tags=tags)
    if len(set(counter.tags)) == 1:
        raise InputError("these tags are all the same, so they count nothing")
    return name, [f"tags={tags}".replace(" ", "")] if tags else [], counter


def _bet_arguments(rows: Sequence[CountRow], ramp: Ramp) -> list[str]:
    arguments, steps = [], []
    for row, (before, bet) in zip(rows[1:], pairwise(ramp.bets), strict=True):
        if bet and not before:
            arguments.append(f"enter={row.from_count}")
        if bet > max(before, MIN_BET):
            steps.append(f"{row.from_count}:{bet}")
    if ramp.bets[0] > MIN_BET:
        steps.insert(0, f"-99999:{ramp.bets[0]}")
    return [f"ramp={'/'.join(steps)}" if steps else "spread=1", *arguments]


def _indices(
    counter: Counter, rules: Rules, rows: Sequence[CountRow], ramp: Ramp, hourly: float
) -> list[Index]:
    bets = []
    for row, after, bet in zip(rows, [*rows[1:], None], ramp.bets, strict=True):
        middle = (
            (row.from_count + after.from_count) / 2
            if after
            else row.from_count + count_scale(counter.tags)
        )
        if row is rows[0] and after:
            middle -= count_scale(counter.tags)  # It stands for all the lower counts too.
        bets.append((counter.to_true_count(middle, rules), row.share * bet))
    indices = [
        Index(str(p.row), p.up, p.play.value, p.instead_of.value, index, p.gain(bets) * hourly)
        for index, p in counter.best_plays(rules)
    ]
    return sorted(indices, key=lambda index: -index.gain)


def _problem(rows: Sequence[CountRow], ramp: Ramp, settings: PlanSettings) -> str | None:
    bankroll, risk = settings.bankroll / settings.unit, settings.risk

    def will_do(ramp: Ramp) -> bool:
        return ramp.win > 0 and (risk is None or ramp.risk(bankroll) <= risk)

    if will_do(ramp):
        return None
    cures = []
    if ramp.win > 0 and risk:
        cures.append(f"a bankroll of {ceil(ramp.bankroll_for(risk) * settings.unit):,}")
    for spread in (spread for spread in WIDER_SPREADS if spread > settings.spread):
        if any(map(will_do, ramps(rows, spread, settings.sit_out))):
            cures.append(f"a spread of {spread}")
            break
    if not settings.sit_out and any(map(will_do, ramps(rows, settings.spread, True))):
        cures.append("sitting out the poor counts (--sit-out)")
    aim = f"keeps the risk of ruin within {100 * risk:g}%" if ramp.win > 0 and risk else "wins"
    cure = (
        f"This would: {listed(cures, 'or')}." if cures else "Nor would a wider one at this table."
    )
    return f"No ramp within a spread of {settings.spread} {aim}. {cure}"
