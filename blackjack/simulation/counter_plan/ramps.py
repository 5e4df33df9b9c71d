"""A counter's bets by count. Given each count's share, edge and spread, any ramp is arithmetic."""

from collections.abc import Sequence
from itertools import accumulate
from math import floor, inf, log, sqrt
from typing import NamedTuple

from ..results import score_and_n0
from ..stakes import times_in
from ..statistics import risk_of_ruin

STEEPNESSES = [1.01**power for power in range(1500)]  # Units for each unit of edge, to 3 million.


class CountRow(NamedTuple):
    from_count: int
    share: float
    edge: float
    mean_square: float  # Of a round's result, for a bet of 1.


class BetSizes(NamedTuple):
    """The bets that can be put on the table, in money: the unit, or whole chips above it."""

    unit: float
    chip: float
    most: float
    may_sit_out: bool

    @property
    def largest(self) -> float:
        return max(round(floor(times_in(self.most, self.chip)) * self.chip, 2), self.unit)

    def nearest(self, wanted: float) -> float:
        if self.may_sit_out and wanted < self.unit / 2:
            return 0
        raised = round(round(wanted / self.chip) * self.chip, 2)
        if raised <= self.unit or abs(wanted - self.unit) < abs(wanted - raised):
            return self.unit
        return min(raised, self.largest)


class Ramp(NamedTuple):
    """Bets for each row, and what they give. All is in money and for one round."""

    bets: tuple[float, ...]
    win: float
    variance: float

    @classmethod
    def of(cls, bets: tuple[float, ...], rows: Sequence[CountRow]) -> "Ramp":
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


def ramps(rows: Sequence[CountRow], sizes: BetSizes) -> list[Ramp]:
    """Those worth trying: bets in proportion to the edge, which never fall as the count rises."""
    found = {(sizes.unit,) * len(rows)}
    for steepness in STEEPNESSES:
        wanted = (steepness * sizes.unit * row.edge / row.mean_square for row in rows)
        found.add(tuple(accumulate(map(sizes.nearest, wanted), max)))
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
