"""What `simulate` finds, in the shape of its JSON."""

from dataclasses import dataclass, field, replace
from itertools import combinations
from math import ceil, sqrt
from statistics import NormalDist
from typing import Any

from ..core.rules import UNIT, Rules
from .by_count import AtCount, by_count
from .rounds import FINE
from .statistics import Measure, edges, errors_in_interval, luck_in_errors, returns, risk_of_ruin
from .sums import BETS, LESS_LUCK, NET, BlockSums

POWER = 0.8  # The chance that the rounds said to be needed will do.
SMALL_BET = 0.1  # Of the bankroll.
LOPSIDED = 4  # A progression raises its bet after wins or after losses. A counter does both.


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
    ruin_caveat: str | None  # Which of the formula's assumptions fails.
    edge: float | None  # For each unit of the first bets. None if there were none.
    edge_ci95: float | None
    score: float | None
    n0: float | None
    by_count: list[AtCount] | None


@dataclass(frozen=True)
class LuckRemovedPlayer:
    """A player's figures with the luck removed."""

    name: str
    return_per_round: float
    ci95: float | None
    risk_of_ruin: float | None
    edge: float | None
    edge_ci95: float | None
    score: float | None
    n0: float | None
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
    players: list[LuckRemovedPlayer]
    comparisons: list[Comparison]
    edge_comparisons: list[Comparison]


@dataclass(frozen=True)
class Report:
    rules: Rules
    seed: int
    rounds: int
    partial: bool
    table: bool
    bankroll: int | None
    players: list[PlayerReport] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    edge_comparisons: list[Comparison] = field(default_factory=list)
    luck_removed: LuckRemoved | None = None
    company: int = 0


def with_findings(
    report: Report, sums: BlockSums, names: list[str], is_luck_removed: bool
) -> Report:
    dealt, fair = [], []
    for player, (name, record) in enumerate(zip(names, sums.records, strict=True)):
        dealt.append(
            PlayerReport(
                name=name,
                sd=_sd(sums, player),
                average_bet=sums.total(player, BETS) / sums.rounds,
                wins=record.wins,
                losses=record.losses,
                ties=record.ties,
                ruin_caveat=_ruin_caveat(sums, player, report.bankroll),
                by_count=by_count(record, sums.rounds, is_luck_removed) or None,
                **_figures(sums, NET, player, report.bankroll),
            )
        )
        figures = _figures(sums, LESS_LUCK, player, report.bankroll)
        fair.append(
            LuckRemovedPlayer(name=name, luck_in_errors=luck_in_errors(sums, player), **figures)
        )

    def verdicts(money: int) -> list[list[Comparison]]:
        return [comparisons(measure(sums, money), names) for measure in (returns, edges)]

    by_return, by_edge = verdicts(NET)
    removed = LuckRemoved(fair, *verdicts(LESS_LUCK)) if is_luck_removed else None
    return replace(
        report, players=dealt, comparisons=by_return, edge_comparisons=by_edge, luck_removed=removed
    )


def _figures(sums: BlockSums, money: int, player: int, bankroll: int | None) -> dict[str, Any]:
    """Those that there are both as dealt and with the luck removed."""
    mean, sd, edge = returns(sums, money).of(player), _sd(sums, player), edges(sums, money)
    risk = risk_of_ruin(mean, sd, bankroll) if bankroll else None
    if _ruin_caveat(sums, player, bankroll):  # All that can be said is that a loser is ruined.
        best = returns(sums, LESS_LUCK)
        risk = 1.0 if best.of(player) < -(best.interval(player) or float("inf")) else None
    score, n0 = score_and_n0(mean, sd)
    return {
        "return_per_round": mean,
        "ci95": returns(sums, money).interval(player),
        "risk_of_ruin": risk,
        "edge": edge.of(player) if sums.total(player, BETS) else None,
        "edge_ci95": edge.interval(player),
        "score": score,
        "n0": n0,
    }


def _ruin_caveat(sums: BlockSums, player: int, bankroll: int | None) -> str | None:
    record = sums.records[player]
    if not bankroll:
        return None
    fewer, more = sorted((record.raises_after_wins, record.raises_after_losses))
    if more > LOPSIDED * (fewer + 2):
        return "its bets follow its results"
    if record.largest_bet > bankroll * SMALL_BET:
        return f"its bets of {record.largest_bet:,} are too large"
    return None


def score_and_n0(mean: float, sd: float) -> tuple[float | None, float | None]:
    """Don Schlesinger's SCORE, and the rounds until the expected gain is one standard deviation."""
    return (1e6 * (mean / sd) ** 2, (sd / mean) ** 2) if mean > 0 and sd else (None, None)


def _sd(sums: BlockSums, player: int) -> float:
    """Of a round as it is dealt."""
    rounds, net = sums.rounds, sums.total(player, NET) // (FINE // UNIT)
    spread = (sums.records[player].net_squares * rounds - net**2) / rounds
    return sqrt(spread / max(rounds - 1, 1)) / UNIT


def comparisons(measure: Measure, names: list[str]) -> list[Comparison]:
    ranking = sorted(range(len(names)), key=lambda player: -measure.of(player))
    return [_compare(measure, names, *pair) for pair in combinations(ranking, 2)]


def _compare(measure: Measure, names: list[str], better: int, worse: int) -> Comparison:
    gap = measure.of(better) - measure.of(worse)
    error = measure.standard_error({better: 1, worse: -1})
    if error is None:
        return Comparison(names[better], names[worse], gap, None, False, None)
    sums = measure.sums
    errors = errors_in_interval(
        min(sums.records[player].blocks for player in (better, worse)), len(names)
    )
    is_significant, needed = gap > errors * error, None
    if gap and not is_significant:
        needed = ceil(sums.rounds * ((errors + NormalDist().inv_cdf(POWER)) * error / gap) ** 2)
        needed = round(needed, 2 - len(str(needed)))
    return Comparison(names[better], names[worse], gap, errors * error, is_significant, needed)
