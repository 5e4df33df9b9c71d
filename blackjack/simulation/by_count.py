"""How often each whole true count comes, and a player's edge there."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import floor

from ..core.rules import UNIT, Rules
from ..core.table import Table
from .rounds import FINE, RoundResults
from .statistics import UNSEEN_MISTAKE, interval, standard_error
from .sums import CountSums, PlayerTotals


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


def count_sums(results: RoundResults, counts: Sequence[int]) -> dict[int, CountSums]:
    sums: dict[int, CountSums] = defaultdict(CountSums)
    for _, start, end in results.spans():
        block: dict[int, list[int]] = defaultdict(list)
        for number in range(start, end):
            block[counts[number]].append(number)
        for count, rounds in block.items():
            bets = sum(results.bets[n] for n in rounds)
            units = sum(results.gains[n] / UNIT - results.luck_in(n, n + 1) for n in rounds)
            money = round(FINE * units)
            sums[count] += CountSums(1, len(rounds), bets, money, bets**2, bets * money, money**2)
    return dict(sums)


def by_count(totals: PlayerTotals, rounds: int, is_luck_removed: bool) -> list[AtCount]:
    found = []
    for count, at in sorted(totals.by_count.items()):
        edge = ci95 = None
        if at.bets:
            edge = at.money / at.bets / FINE
            ratio = at.money / at.bets
            squares = at.money_squares - 2 * ratio * at.products + ratio**2 * at.bet_squares
            allowance = (
                UNSEEN_MISTAKE / at.rounds
                if is_luck_removed and totals.may_make_rare_mistakes
                else 0
            )
            error = standard_error(squares / (FINE * at.bets) ** 2, at.blocks, allowance)
            ci95 = interval(error, at.blocks)
        found.append(AtCount(count, at.rounds / rounds, edge, ci95))
    return found
