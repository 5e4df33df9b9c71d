"""From each entry's figures to ranks, which entries that cannot be told apart share."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from math import dist, hypot, inf
from statistics import pvariance
from typing import NamedTuple

from ..players.hand_ins.entry import Entry
from ..simulation.rounds import FINE, Blocks
from ..simulation.shoe_luck import money_less_controls
from ..simulation.statistics import (
    MIN_BLOCKS,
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
    # Each block's rounds and its units less their luck, for comparing with a slow entry.
    block_rounds: Sequence[int] = ()
    block_units: Sequence[float] = ()

    @classmethod
    def of(
        cls,
        entry: Entry,
        blocks: Blocks,
        controls: list[Sequence[int]],
        is_slow: bool,
        may_make_rare_mistakes: bool,
    ) -> "Standing":
        rounds, count = sum(blocks.rounds), len(blocks.rounds)
        less_luck = money_less_controls(blocks.rounds, blocks.less_luck, controls)
        mean = sum(less_luck) / rounds
        pairs = zip(less_luck, blocks.rounds, strict=True)
        surprises = array("f", ((money - mean * length) / rounds / FINE for money, length in pairs))
        allowance = UNSEEN_MISTAKE * sum(blocks.bets) / rounds**2 if may_make_rare_mistakes else 0.0
        error = standard_error(hypot(*surprises) ** 2, count, allowance)
        standing = cls(entry, mean / FINE, error, count, rounds, is_slow, surprises, allowance)
        units = array("f", (money / FINE for money in blocks.less_luck))
        return standing._replace(block_rounds=array("I", blocks.rounds), block_units=units)

    def beats_on_own_shoes(self, other: "Standing", entries: int) -> bool:
        """Whether a slow entry clearly did better on the shoes that it finished."""
        blocks = min(len(self.block_units), len(other.block_units)) - 1
        if blocks < MIN_BLOCKS:
            return False
        rounds, others = sum(self.block_rounds[:blocks]), sum(other.block_rounds[:blocks])
        pairs = zip(self.block_units[:blocks], other.block_units, strict=False)
        gaps = [mine / rounds - theirs / others for mine, theirs in pairs]
        squares = pvariance(gaps) * blocks
        margin = interval(standard_error(squares, blocks, self.allowance), blocks, entries)
        return margin is not None and sum(gaps) > margin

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
    """A slow entry shares no rank, and goes above only those that it clearly beat.

    Otherwise its wide interval would let it share a better rank than it had earned.
    """
    count = len(standings)
    finished = [one for one in standings if not one.is_slow]
    finished.sort(key=lambda one: (-one.mean, one.entry.name))
    levels = groups(finished, lambda one, other: one.beats(other, count))
    slow_above: dict[int, list[Standing]] = defaultdict(list)
    for slow in sorted((one for one in standings if one.is_slow), key=_surest_first):
        place = len(levels)
        while place and all(slow.beats_on_own_shoes(one, count) for one in levels[place - 1]):
            place -= 1
        slow_above[place].append(slow)
    ranked: list[tuple[int, Standing]] = []
    for place, level in enumerate([*levels, []]):
        for slow in slow_above[place]:
            ranked.append((len(ranked) + 1, slow))
        ranked += [(len(ranked) + 1, standing) for standing in level]
    return ranked


def _surest_first(standing: Standing) -> tuple[float, int]:
    """By the low end of the interval. Those with too few rounds for one come last."""
    lowest = -inf if standing.ci95 is None else standing.mean - standing.ci95
    return -lowest, -standing.rounds
