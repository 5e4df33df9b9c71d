"""How often each whole true count comes, and a player's edge there."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress
from math import floor

from ..core.rules import UNIT, Rules
from ..core.table import Table
from .rounds import FINE, Blocks, RoundResults
from .statistics import Measure
from .sums import BETS, ROUNDS, BlockSums, PlayerTotals


@dataclass(frozen=True)
class AtCount:
    true_count: int
    share: float
    edge: float | None  # None where nothing was bet.
    ci95: float | None


class CountNotes:
    """Call it after each round, and it notes the whole count at which the bets were made."""

    def __init__(self, table: Table, count_after: Callable[[bytes, Rules], float]) -> None:
        self.counts: list[int] = []
        self._table = table
        self._count_after = count_after
        self._seen = b""

    def __call__(self) -> None:
        shoe = self._table.shoe
        before = self._seen if shoe.ran_out else self._seen[: shoe.discards]
        self.counts.append(floor(self._count_after(before, self._table.rules)))
        self._seen = bytes(shoe.seen)


def blocks_by_count(results: RoundResults, counts: Sequence[int]) -> dict[int, Blocks]:
    """For each count, every block's sums over just the rounds at that count."""
    found: dict[int, Blocks] = defaultdict(lambda: Blocks.empty(results.blocks[-1] + 1))
    for number, (block, gain) in enumerate(zip(results.blocks, results.gains, strict=True)):
        own = found[counts[number]]
        net = gain * (FINE // UNIT)
        own.rounds[block] += 1
        own.bets[block] += results.bets[number]
        own.net[block] += net
        own.less_luck[block] += net - round(FINE * results.luck_in(number, number + 1))
        own.squares[block] += gain**2
    return found


def count_sums(results: RoundResults, counts: Sequence[int]) -> dict[int, BlockSums]:
    """Over the blocks in which each count came."""
    sums = {}
    for count, own in blocks_by_count(results, counts).items():
        series = [list(compress(one, own.rounds)) for one in (own.rounds, own.bets, own.less_luck)]
        sums[count] = BlockSums.of([series])
    return sums


def by_count(totals: PlayerTotals, rounds: int, is_luck_removed: bool) -> list[AtCount]:
    found = []
    for count, sums in sorted(totals.by_count.items()):
        edges = Measure(sums, BETS, [is_luck_removed and totals.may_make_rare_mistakes])
        edge = edges.of(0) if sums.total(0, BETS) else None
        found.append(AtCount(count, sums.total(0, ROUNDS) / rounds, edge, edges.interval(0)))
    return found
