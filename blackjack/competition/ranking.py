"""From each entry's figures to ranks, which entries that cannot be told apart share."""

from array import array
from collections.abc import Sequence
from itertools import accumulate, compress, pairwise
from math import hypot, sqrt
from statistics import NormalDist, median_low
from typing import NamedTuple

from ..players.entry import Entry
from ..simulation.results import POWER
from ..simulation.rounds import CHUNK_ROUNDS, Blocks
from ..simulation.shoe_luck import control_weights
from ..simulation.statistics import MIN_BLOCKS, Measure, errors_in_interval, groups, interval
from ..simulation.sums import FIRST_CONTROL, MONEY, ROUNDS, BlockSums

Series = Sequence[Sequence[int]]  # Each block's rounds, bets and money.


class Standing(NamedTuple):
    entry: Entry
    mean: float
    error: float
    blocks: int
    rounds: int
    is_slow: bool
    series: Series = ()  # With the luck removed. Those who met the same shoes are compared by it.
    may_make_rare_mistakes: bool = False
    wrapped: str = ""  # The built-in player whose answers it only passes on.

    @classmethod
    def of(
        cls,
        entry: Entry,
        blocks: Blocks,
        controls: list[Sequence[int]],
        is_slow: bool,
        may_make_rare_mistakes: bool,
    ) -> "Standing":
        rounds, bets = array("q", blocks.rounds), array("q", blocks.bets)
        series = rounds, bets, array("q", _less_shoe_luck(blocks, controls))
        returns = Measure(BlockSums.of([series]), ROUNDS, [may_make_rare_mistakes])
        figures = returns.of(0), returns.standard_error({0: 1}) or 0.0, len(rounds), sum(rounds)
        return cls(entry, *figures, is_slow, series, may_make_rare_mistakes)

    @property
    def ci95(self) -> float | None:
        return interval(self.error, self.blocks)

    def beats(self, other: "Standing", entries: int) -> bool:
        if self.mean <= other.mean:
            return False
        if self.series:
            return self._is_clearly_ahead(other, entries)
        margin = interval(hypot(self.error, other.error), min(self.blocks, other.blocks), entries)
        return margin is not None and self.mean - other.mean > margin

    def rounds_to_beat(self, other: "Standing", entries: int) -> float:
        """About how many would show the gap that was measured, if it is real."""
        gap = self.mean - other.mean
        noise, allowance = hypot(self.error, other.error), 0.0
        if self.series:
            sums = BlockSums.of([self.series, other.series])
            noise = Measure(sums, ROUNDS, [False, False]).standard_error({0: 1, 1: -1}) or 0.0
            mistakes = [self.may_make_rare_mistakes, other.may_make_rare_mistakes]
            allowance = max(map(Measure(sums, ROUNDS, mistakes).allowance, (0, 1)))
        errors = errors_in_interval(max(self.blocks, MIN_BLOCKS), entries) + NormalDist().inv_cdf(
            POWER
        )
        # More rounds divide the noise by the root of `times`, and the allowance by `times`.
        wanted = (gap / errors) ** 2
        times = (noise**2 + sqrt(noise**4 + 4 * wanted * allowance**2)) / (2 * wanted)
        return self.rounds * max(times, 2)

    def _is_clearly_ahead(self, other: "Standing", entries: int) -> bool:
        sums = BlockSums.of([self.series, other.series])
        returns = Measure(sums, ROUNDS, [self.may_make_rare_mistakes, other.may_make_rare_mistakes])
        margin = interval(returns.standard_error({0: 1, 1: -1}) or 0.0, min(sums.blocks), entries)
        return margin is not None and returns.of(0) - returns.of(1) > margin


def _less_shoe_luck(blocks: Blocks, controls: list[Sequence[int]]) -> list[int]:
    """Each block's money. One table plays all the rounds, so its halves take turns."""
    series = [blocks.rounds, blocks.bets, blocks.less_luck, blocks.squares, *controls]
    halves = [start // CHUNK_ROUNDS % 2 for start in accumulate(blocks.rounds[:-1], initial=0)]
    weights = []
    for half in (0, 1):
        is_other = [own != half for own in halves]
        other_half = BlockSums.of([[list(compress(one, is_other)) for one in series]])
        weights.append(control_weights(other_half, (0, MONEY), FIRST_CONTROL))
    money = []
    for block, half in enumerate(halves):
        change = sum(weight * series[one][block] for (_, one), weight in weights[half].items())
        money.append(blocks.less_luck[block] + round(change))
    return money


def with_ranks(standings: Sequence[Standing]) -> list[tuple[int, Standing]]:
    in_order = sorted(standings, key=lambda one: (-one.mean, one.entry.name))
    ranked: list[tuple[int, Standing]] = []
    for level in groups(in_order, lambda one, other: one.beats(other, len(standings))):
        ranked += [(len(ranked) + 1, standing) for standing in level]
    return ranked


def rounds_to_settle_ties(ranking: Sequence[tuple[int, Standing]]) -> int | None:
    """The rounds that would tell apart about half of the neighbours who share a rank and differ."""
    needed = [
        one.rounds_to_beat(other, len(ranking))
        for (rank, one), (next_rank, other) in pairwise(ranking)
        if rank == next_rank and one.mean > other.mean and one.ci95 is not None
    ]
    return int(float(f"{median_low(needed):.2g}")) if needed else None
