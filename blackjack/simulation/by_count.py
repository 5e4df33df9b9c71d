"""How often each whole true count comes, and a player's edge there."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import floor, sqrt

from ..core.rules import UNIT
from ..core.table import Table
from ..strategy.counting import KeptCount
from .rounds import FINE, RoundResults
from .statistics import MIN_BLOCKS, UNSEEN_MISTAKE, reach
from .sums import CountSums


@dataclass(frozen=True)
class AtCount:
    true_count: int
    share: float
    edge: float | None  # None where nothing was bet.
    ci95: float | None


class CountNotes:
    """Call it after each round, and it notes the Hi-Lo true count at which the bets were made."""

    def __init__(self, table: Table) -> None:
        self.counts: list[int] = []
        self._table = table
        self._kept = KeptCount("hilo")
        self._seen = b""

    def __call__(self) -> None:
        shoe = self._table.shoe
        before = self._seen if shoe.ran_out else self._seen[: shoe.discards]
        self.counts.append(floor(self._kept.true_count(before, self._table.rules)))
        self._seen = bytes(shoe.seen)


def count_sums(
    results: RoundResults, counts: Sequence[int], edges: Sequence[int]
) -> dict[int, CountSums]:
    sums: dict[int, CountSums] = defaultdict(CountSums)
    lucks = (0.0, *results.lucks)
    for start, end in pairwise(edges):
        block: dict[int, list[int]] = defaultdict(list)
        for number in range(start, end):
            block[counts[number]].append(number)
        for count, rounds in block.items():
            bets = sum(results.bets[n] for n in rounds)
            money = round(
                FINE * sum(results.gains[n] / UNIT - lucks[n + 1] + lucks[n] for n in rounds)
            )
            sums[count] += CountSums(1, len(rounds), bets, money, bets**2, bets * money, money**2)
    return dict(sums)


def by_count(sums: dict[int, CountSums], rounds: int, is_luck_removed: bool) -> list[AtCount]:
    found = []
    for count, at in sorted(sums.items()):
        edge, interval = at.money / at.bets / FINE if at.bets else None, None
        if at.bets and at.blocks >= MIN_BLOCKS:
            ratio = at.money / at.bets
            squares = max(at.money_squares - 2 * ratio * at.products + ratio**2 * at.bet_squares, 0)
            variance = squares / (FINE * at.bets) ** 2 * at.blocks / (at.blocks - 1)
            variance += is_luck_removed * (UNSEEN_MISTAKE / at.rounds) ** 2
            interval = reach(at.blocks) * sqrt(variance)
        found.append(AtCount(count, at.rounds / rounds, edge, interval))
    return found
