"""From each entry's figures to ranks, which entries that cannot be told apart share."""

from array import array
from collections.abc import Sequence
from math import dist, hypot, sqrt
from typing import NamedTuple

from ..simulation.rounds import FINE, Blocks
from ..simulation.statistics import MIN_BLOCKS, UNSEEN_MISTAKE, groups, reach
from .entries import Entry


class Standing(NamedTuple):
    entry: Entry
    mean: float
    error: float
    blocks: int
    rounds: int
    is_slow: bool
    # Where entries met the same shoes: each block's part in the error, and that of unseen mistakes.
    surprises: Sequence[float] = ()
    allowance: float = 0.0

    @classmethod
    def of(cls, entry: Entry, blocks: Blocks, rounds_due: int) -> "Standing":
        rounds, count = sum(blocks.rounds), len(blocks.rounds)
        mean, scale = sum(blocks.fair) / rounds, sqrt(count / max(count - 1, 1)) / rounds / FINE
        pairs = zip(blocks.fair, blocks.rounds, strict=True)
        surprises = array("d", ((money - mean * length) * scale for money, length in pairs))
        allowance = UNSEEN_MISTAKE * sum(blocks.bets) / rounds / rounds
        error = hypot(*surprises, allowance)
        return cls(
            entry, mean / FINE, error, count, rounds, rounds < rounds_due, surprises, allowance
        )

    @property
    def ci95(self) -> float | None:
        return self.error * reach(self.blocks) if self.blocks >= MIN_BLOCKS else None

    def beats(self, other: "Standing", entries: int) -> bool:
        if (blocks := min(self.blocks, other.blocks)) < MIN_BLOCKS:
            return False
        error = hypot(self.error, other.error)
        if self.surprises:
            shared = dist(self.surprises[:blocks], other.surprises[:blocks])
            rest = *self.surprises[blocks:], *other.surprises[blocks:]
            error = hypot(shared, *rest, max(self.allowance, other.allowance))
        return self.mean - other.mean > reach(blocks, entries) * error


def with_ranks(standings: Sequence[Standing]) -> list[tuple[int, Standing]]:
    order = sorted(standings, key=lambda one: (-one.mean, one.entry.name))
    ranked: list[tuple[int, Standing]] = []
    for group in groups(order, lambda one, other: one.beats(other, len(order))):
        ranked += [(len(ranked) + 1, standing) for standing in group]
    return ranked
