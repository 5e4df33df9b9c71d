"""What `simulate` finds, in the shape of its JSON."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from math import ceil, inf, sqrt
from statistics import NormalDist
from typing import Any

from ..core.rules import UNIT, Rules
from .by_count import AtCount, by_count
from .rounds import FINE
from .shoe_luck import less_controls
from .statistics import (
    Measure,
    ScoreMeasure,
    errors_in_interval,
    interval,
    risk_of_ruin,
    risk_range,
)
from .sums import BETS, FIRST_CONTROL, MONEY, ROUNDS, SQUARES, BlockSums, PlayerTotals, RunSums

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
    score_ci95: float | None
    bets_over_limit: int  # How many were cut to fit `max_bet`.
    risk_of_ruin_range: list[float] | None
    n0_range: list[float] | None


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
    score_ci95: float | None
    risk_of_ruin_range: list[float] | None
    n0_range: list[float] | None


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
    score_comparisons: list[Comparison]  # Among those who win.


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
    score_comparisons: list[Comparison] = field(default_factory=list)
    stopped_sooner: bool = False  # Because every edge was known well enough.


def with_findings(report: Report, sums: RunSums, names: list[str]) -> Report:
    as_dealt = Measure(sums.dealt, ROUNDS, [False] * len(names))
    best = as_dealt
    if sums.less_luck:
        may_make_rare_mistakes = [totals.may_make_rare_mistakes for totals in sums.players]
        adjusted = less_controls(sums.less_luck, FIRST_CONTROL, (BETS, MONEY))
        best = Measure(adjusted, ROUNDS, may_make_rare_mistakes)
    dealt, less_luck = [], []
    for player, (name, totals) in enumerate(zip(names, sums.players, strict=True)):
        sd, caveat = sd_of(sums.dealt, player), _ruin_caveat(totals, report.bankroll)
        figures = [figures_of(measure, player, sd, report.bankroll) for measure in (as_dealt, best)]
        if caveat:  # All that can be said is that a loser is ruined.
            is_loser = best.of(player) < -(best.interval(player) or inf)
            for version in figures:
                version["risk_of_ruin"] = 1.0 if is_loser else None
                version["risk_of_ruin_range"] = [1.0, 1.0] if is_loser else None
        dealt.append(
            PlayerReport(
                name=name,
                sd=sd,
                average_bet=sums.dealt.total(player, BETS) / sums.rounds,
                wins=totals.wins,
                losses=totals.losses,
                ties=totals.ties,
                ruin_caveat=caveat,
                bets_over_limit=totals.bets_over_limit,
                by_count=by_count(totals, sums.rounds, bool(sums.less_luck)) or None,
                **figures[0],
            )
        )
        luck_in_errors = totals.luck / sqrt(totals.luck_squares or 1)  # Honest luck averages zero.
        less_luck.append(LuckRemovedPlayer(name=name, luck_in_errors=luck_in_errors, **figures[1]))

    removed = LuckRemoved(less_luck, *_verdicts(best, less_luck)) if sums.less_luck else None
    by_return, by_edge, by_score = _verdicts(as_dealt, dealt)
    return replace(
        report,
        players=dealt,
        comparisons=by_return,
        edge_comparisons=by_edge,
        score_comparisons=by_score,
        luck_removed=removed,
    )


def _verdicts(
    returns: Measure, players: Sequence[PlayerReport | LuckRemovedPlayer]
) -> list[list[Comparison]]:
    """Every pair compared by units, by edge, and if both win, by SCORE."""
    names, everyone = [player.name for player in players], range(len(players))
    scores = {number: player.score for number, player in enumerate(players) if player.score}
    return [
        _comparisons(returns, everyone, names),
        _comparisons(returns._replace(per=BETS), everyone, names),
        _comparisons(ScoreMeasure(returns, scores), scores, names),
    ]


def figures_of(returns: Measure, player: int, sd: float, bankroll: float | None) -> dict[str, Any]:
    """Those that there are both as dealt and with the luck removed."""
    mean, edges = returns.of(player), returns._replace(per=BETS)
    score, n0 = score_and_n0(mean, sd)
    error = ScoreMeasure(returns, {player: score}).standard_error({player: 1}) if score else None
    margin = None if error is None else interval(error, returns.sums.blocks[player])
    n0_range = None
    if score and margin is not None and margin < score:
        n0_range = [1e6 / (score + margin), 1e6 / (score - margin)]
    return {
        "return_per_round": mean,
        "ci95": returns.interval(player),
        "risk_of_ruin": risk_of_ruin(mean, sd, bankroll) if bankroll else None,
        "edge": edges.of(player) if edges.sums.total(player, BETS) > 0 else None,
        "edge_ci95": edges.interval(player),
        "score": score,
        "score_ci95": margin,
        "n0": n0,
        "n0_range": n0_range,
        "risk_of_ruin_range": risk_range(returns, player, sd, bankroll) if bankroll else None,
    }


def _ruin_caveat(totals: PlayerTotals, bankroll: int | None) -> str | None:
    if not bankroll:
        return None
    fewer, more = sorted((totals.raises_after_wins, totals.raises_after_losses))
    if more > LOPSIDED * (fewer + 2):
        return "its bets follow its results"
    if totals.largest_bet > bankroll * SMALL_BET:
        return f"its bets of {totals.largest_bet:,} are too large"
    return None


def sd_of(sums: BlockSums, player: int) -> float:
    """The standard deviation of a round."""
    rounds, net = sums.total(player, ROUNDS), sums.total(player, MONEY) // (FINE // UNIT)
    spread = (sums.total(player, SQUARES) * rounds - net**2) / rounds
    return sqrt(max(spread, 0) / max(rounds - 1, 1)) / UNIT


def score_and_n0(mean: float, sd: float) -> tuple[float | None, float | None]:
    """Don Schlesinger's SCORE, and the rounds until the expected gain is one standard deviation."""
    return (1e6 * (mean / sd) ** 2, (sd / mean) ** 2) if mean > 0 and sd else (None, None)


def _comparisons(
    measure: Measure | ScoreMeasure, players: Iterable[int], names: list[str]
) -> list[Comparison]:
    ranking = sorted(players, key=lambda player: -measure.of(player))
    return [_compare(measure, names, *pair) for pair in combinations(ranking, 2)]


def _compare(
    measure: Measure | ScoreMeasure, names: list[str], better: int, worse: int
) -> Comparison:
    gap = measure.of(better) - measure.of(worse)
    error = measure.standard_error({better: 1, worse: -1})
    if error is None:
        return Comparison(names[better], names[worse], gap, None, False, None)
    sums = measure.sums
    rounds = sums.total(better, ROUNDS)
    errors = errors_in_interval(min(sums.blocks[player] for player in (better, worse)), len(names))
    is_significant, needed = gap > errors * error, None
    if gap and not is_significant:
        needed = ceil(rounds * ((errors + NormalDist().inv_cdf(POWER)) * error / gap) ** 2)
        needed = round(needed, 2 - len(str(needed)))
    return Comparison(names[better], names[worse], gap, errors * error, is_significant, needed)
