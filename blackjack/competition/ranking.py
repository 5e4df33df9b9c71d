"""From each entry's figures to ranks, which entries that cannot be told apart share."""

from array import array
from collections.abc import Sequence
from math import dist, hypot
from typing import NamedTuple

from ..players.entry import Entry
from ..simulation.rounds import FINE, Blocks
from ..simulation.statistics import (
    UNSEEN_MISTAKE,
    groups,
    interval,
    standard_error,
)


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
    def of(cls, entry: Entry, blocks: Blocks, rounds_due: int, is_unknown: bool) -> "Standing":
        rounds, count = sum(blocks.rounds), len(blocks.rounds)
        mean = sum(blocks.less_luck) / rounds
        pairs = zip(blocks.less_luck, blocks.rounds, strict=True)
        surprises = array("f", ((money - mean * length) / rounds / FINE for money, length in pairs))
        allowance = UNSEEN_MISTAKE * sum(blocks.bets) / rounds**2 if is_unknown else 0.0
        error = standard_error(hypot(*surprises) ** 2, count, allowance)
        is_slow = rounds < rounds_due
        return cls(entry, mean / FINE, error, count, rounds, is_slow, surprises, allowance)

    @property
    def ci95(self) -> float | None:
        return interval(self.error, self.blocks)

    def beats(self, other: "Standing", entries: int) -> bool:
        blocks = min(self.blocks, other.blocks)
        error = hypot(self.error, other.error)
        if self.surprises:
            shared = dist(self.surprises[:blocks], other.surprises[:blocks])
            rest = *self.surprises[blocks:], *other.surprises[blocks:]
            allowance = max(self.allowance, other.allowance)
            error = standard_error(hypot(shared, *rest) ** 2, blocks, allowance)
        margin = interval(error, blocks, entries)
        return margin is not None and self.mean - other.mean > margin


def with_ranks(standings: Sequence[Standing]) -> list[tuple[int, Standing]]:
    order = sorted(standings, key=lambda one: (-one.mean, one.entry.name))
    ranked: list[tuple[int, Standing]] = []
    for group in groups(order, lambda one, other: one.beats(other, len(order))):
        ranked += [(len(ranked) + 1, standing) for standing in group]
    return ranked
