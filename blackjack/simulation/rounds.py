"""Players at one table, round after round, with a note of what each round brought them."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

from ..core.round import play_round
from ..core.rules import UNIT
from ..core.seat import Seat
from ..core.table import Step, Table
from ..strategy.luck import Luck

BLOCK_CARDS = 50  # A block is enough whole shoes to deal about this many cards, or more.
CARDS_PER_ROUND = 5
FINE = 1_000_000  # Parts of a unit. Results are summed as ints, which any order adds up alike.


class RoundResults(NamedTuple):
    """One seat's rounds, as a column for each thing noted."""

    shoes: Sequence[int]
    gains: Sequence[int]  # In tenths of a unit.
    bets: Sequence[int]
    lucks: Sequence[float]  # In units, from the results's first round up to this one.


class Blocks(NamedTuple):
    """One seat's sums over each block of rounds. Money is in FINE parts of a unit."""

    rounds: list[int]
    bets: list[int]
    net: list[int]
    fair: list[int]  # The net less its luck.


class RoundRecorder:
    def __init__(
        self, table: Table, seats: list[Seat], removes_luck: bool, company: Sequence[Seat] = ()
    ) -> None:
        """The `company` plays too, but no note is kept of it."""
        self.table = table
        self.seats = seats
        self._luck = Luck(table, seats) if removes_luck else None
        self.follow: Callable[[Iterable[Step]], None] = (
            self._luck.follow if self._luck else _let_pass
        )
        table.arrange([*seats, *company])

    def play(
        self, rounds: int, after_each: Callable[[], bool | None] | None = None
    ) -> list[RoundResults]:
        """Play so many rounds, or until `after_each` returns True. Each seat gets a results."""
        table, shoe, seats, follow = self.table, self.table.shoe, self.seats, self.follow
        luck = self._luck.of if self._luck else {}
        luck |= dict.fromkeys(seats, 0.0)
        size = len(table.seats)
        notes: list[Any] = []  # One flat list is the cheapest thing to add to.
        for _ in range(rounds):
            follow(play_round(table))
            for seat in seats:
                notes += shoe.shuffles, seat.gain, seat.bet, luck[seat]
            if size > 1 and table.round_number % size == 0:  # In the arena, all have dealt once.
                table.arrange(table.seats[1:] + table.seats[:1])
            if after_each and after_each():
                break
        kinds = len(RoundResults._fields)
        columns = [notes[start :: kinds * len(seats)] for start in range(kinds * len(seats))]
        return [
            RoundResults(*columns[start : start + kinds]) for start in range(0, len(columns), kinds)
        ]


def _let_pass(steps: Iterable[Step]) -> None:
    for _ in steps:
        pass


def block_edges(table: Table, shoes: Sequence[int]) -> list[int]:
    """The round on which each block starts, given each round's shoe, and lastly the end.

    Rounds from one shoe are not independent, so errors are estimated from blocks of whole shoes.
    """
    if table.rules.cards_go_under:
        # With no shuffle to go by, a block is whole orbits that go through the cards at least once.
        starts = list(range(0, len(shoes), len(table.seats) * 5 * table.rules.decks))
    else:
        starts = [bisect_left(shoes, s) for s in range(1, shoes[-1] + 1, shoes_per_block(table))]
    return [*starts, len(shoes)]


def shoes_per_block(table: Table) -> int:
    return ceil(BLOCK_CARDS / max(table.shoe.cut, CARDS_PER_ROUND))


def in_blocks(results: RoundResults, edges: Sequence[int]) -> Blocks:
    spans, lucks = list(pairwise(edges)), (0.0, *results.lucks)
    nets = [sum(results.gains[a:b]) * (FINE // UNIT) for a, b in spans]
    return Blocks(
        [b - a for a, b in spans],
        [sum(results.bets[a:b]) for a, b in spans],
        nets,
        [
            net - round(FINE * (lucks[b] - lucks[a]))
            for net, (a, b) in zip(nets, spans, strict=True)
        ],
    )
