"""A counter's bets by count. Given each count's share, edge and spread, any ramp is arithmetic."""

from collections.abc import Sequence
from itertools import accumulate
from math import inf, log, sqrt
from typing import NamedTuple

from ..core.rules import MIN_BET
from ..simulation.results import score_and_n0
from ..simulation.statistics import risk_of_ruin

STEEPNESSES = [1.01**power for power in range(1500)]  # Bets for each unit of edge, to 3 million.


class CountRow(NamedTuple):
    from_count: int
    share: float
    edge: float
    mean_square: float  # Of a round's result, for a bet of 1.


class Ramp(NamedTuple):
    """Bets for each row, and what they give. All is in units and for one round."""

    bets: tuple[int, ...]
    win: float
    variance: float

    @classmethod
    def of(cls, bets: tuple[int, ...], rows: Sequence[CountRow]) -> "Ramp":
        win = sum(row.share * bet * row.edge for row, bet in zip(rows, bets, strict=True))
        squares = (
            row.share * bet**2 * row.mean_square for row, bet in zip(rows, bets, strict=True)
        )
        return cls(bets, win, sum(squares) - win**2)

    @property
    def merit(self) -> float:
        """The SCORE of a winner, and the return of a loser."""
        return score_and_n0(self.win, sqrt(self.variance))[0] or self.win

    def risk(self, bankroll: float) -> float:
        return risk_of_ruin(self.win, sqrt(self.variance), bankroll)

    def bankroll_for(self, risk: float) -> float:
        return -log(risk) * self.variance / (2 * self.win) if self.win > 0 else inf


def ramps(rows: Sequence[CountRow], spread: int, may_sit_out: bool) -> list[Ramp]:
    """Those worth trying: bets in proportion to the edge, in whole units that never fall."""
    least = 0 if may_sit_out else MIN_BET
    found = {(MIN_BET,) * len(rows)}
    for steepness in STEEPNESSES:
        wanted = (round(steepness * row.edge / row.mean_square) for row in rows)
        found.add(tuple(accumulate((min(max(bet, least), spread) for bet in wanted), max)))
    return [Ramp.of(bets, rows) for bets in sorted(found) if any(bets)]


def best_ramp(choices: Sequence[Ramp], bankroll: float, risk: float | None) -> Ramp:
    """The best SCORE, or the largest win within a risk. If none is that safe, the safest."""
    best = max(choices, key=lambda ramp: ramp.merit)
    if risk is None or best.win <= 0:
        return best
    safe = [ramp for ramp in choices if ramp.risk(bankroll) <= risk]
    if safe:
        return max(safe, key=lambda ramp: ramp.win)
    return min(choices, key=lambda ramp: ramp.bankroll_for(risk))
