"""What `simulate` finds, in the shape of its JSON."""

from dataclasses import dataclass
from itertools import combinations
from math import ceil, sqrt
from statistics import NormalDist

from ..core.rules import UNIT, Rules
from .sitting import FINE
from .statistics import Measure, edges, luck_in_errors, reach, returns, risk_of_ruin
from .tally import BETS, FAIR, NET, Tally

POWER = 0.8  # The chance that the rounds said to be needed will do.


@dataclass(frozen=True)
class PlayerReport:
    name: str
    return_per_round: float
    ci95: float | None  # A half-width. None when the run is too short for one.
    sd: float
    average_bet: float
    wins: int
    losses: int
    ties: int
    risk_of_ruin: float | None


@dataclass(frozen=True)
class FairReport:
    """A player's figures with the luck removed."""

    name: str
    return_per_round: float
    ci95: float | None
    edge: float
    score: float | None
    n0: float | None
    risk_of_ruin: float | None
    luck_in_errors: float


@dataclass(frozen=True)
class Comparison:
    better: str
    worse: str
    difference: float
    ci95: float | None  # Widened so that all the comparisons hold together.
    significant: bool
    rounds_needed: int | None


@dataclass(frozen=True)
class LuckRemoved:
    players: list[FairReport]
    comparisons: list[Comparison]


@dataclass(frozen=True)
class Report:
    rules: Rules
    seed: int
    rounds: int
    partial: bool
    table: bool
    bankroll: int | None
    players: list[PlayerReport]
    comparisons: list[Comparison]
    luck_removed: LuckRemoved | None = None


def player_reports(tally: Tally, names: list[str], bankroll: int | None) -> list[PlayerReport]:
    reports, measure = [], returns(tally, NET)
    for player, (name, record) in enumerate(zip(names, tally.records, strict=True)):
        mean, sd = measure.of(player), _sd(tally, player)
        reports.append(
            PlayerReport(
                name=name,
                return_per_round=mean,
                ci95=measure.interval(player),
                sd=sd,
                average_bet=tally.total(player, BETS) / tally.rounds,
                wins=record.wins,
                losses=record.losses,
                ties=record.ties,
                risk_of_ruin=risk_of_ruin(mean, sd, bankroll) if bankroll else None,
            )
        )
    return reports


def luck_removed(tally: Tally, names: list[str], bankroll: int | None) -> LuckRemoved:
    reports, measure = [], returns(tally, FAIR)
    for player, name in enumerate(names):
        mean, sd = measure.of(player), _sd(tally, player)
        score, n0 = score_and_n0(mean, sd)
        reports.append(
            FairReport(
                name=name,
                return_per_round=mean,
                ci95=measure.interval(player),
                edge=edges(tally, FAIR).of(player),
                score=score,
                n0=n0,
                risk_of_ruin=risk_of_ruin(mean, sd, bankroll) if bankroll else None,
                luck_in_errors=luck_in_errors(tally, player),
            )
        )
    return LuckRemoved(reports, comparisons(measure, names))


def score_and_n0(mean: float, sd: float) -> tuple[float | None, float | None]:
    """Don Schlesinger's SCORE, and the rounds until the expected gain is one standard deviation."""
    return (1e6 * (mean / sd) ** 2, (sd / mean) ** 2) if mean > 0 and sd else (None, None)


def _sd(tally: Tally, player: int) -> float:
    """Of a round as it is dealt."""
    rounds, net = tally.rounds, tally.total(player, NET) // (FINE // UNIT)
    spread = (tally.records[player].net_squares * rounds - net**2) / rounds
    return sqrt(spread / max(rounds - 1, 1)) / UNIT


def comparisons(measure: Measure, names: list[str]) -> list[Comparison]:
    ranking = sorted(range(len(names)), key=lambda player: -measure.of(player))
    return [_compare(measure, names, *pair) for pair in combinations(ranking, 2)]


def _compare(measure: Measure, names: list[str], better: int, worse: int) -> Comparison:
    gap, error = (
        measure.of(better) - measure.of(worse),
        measure.standard_error({better: 1, worse: -1}),
    )
    if error is None:
        return Comparison(names[better], names[worse], gap, None, False, None)
    tally = measure.tally
    errors = reach(min(tally.records[player].blocks for player in (better, worse)), len(names))
    is_significant, needed = gap > errors * error, None
    if gap and not is_significant:
        needed = ceil(tally.rounds * ((errors + NormalDist().inv_cdf(POWER)) * error / gap) ** 2)
        needed = round(needed, 2 - len(str(needed)))
    return Comparison(names[better], names[worse], gap, errors * error, is_significant, needed)
