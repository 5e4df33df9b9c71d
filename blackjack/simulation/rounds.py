"""Players at one table, round after round, and their results summed over blocks of rounds."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from operator import mul, sub
from typing import Any, NamedTuple

from ..core.round import play_round
from ..core.rules import UNIT, Rules
from ..core.seat import Seat
from ..core.table import Step, Table
from ..strategy.estimates import Plays
from ..strategy.luck import Luck
from .plays_for_luck import PlayCounts, counting_plays

CHUNK_ROUNDS = 5_000  # What one process plays at a time.
BLOCK_CARDS = 50  # A block is enough whole shoes to deal about this many cards, or more.
CARDS_PER_ROUND = 5
MOST_BLOCKS = 500  # However long one table plays, so that memory stays flat.
FINE = 1_000_000  # Parts of a unit. Results are summed as ints, which any order adds up alike.


class RoundResults(NamedTuple):
    """One seat's rounds, as a column for each thing noted."""

    blocks: Sequence[int]  # The number of each round's block.
    gains: Sequence[int]  # In tenths of a unit.
    bets: Sequence[int]
    lucks: Sequence[float]  # In units, from the first of these rounds up to this one.

    def spans(self) -> Iterator[tuple[int, int, int]]:
        """Each block's number, and where its rounds start and end in the columns."""
        start = 0
        while start < len(self.blocks):
            end = bisect_right(self.blocks, self.blocks[start])
            yield self.blocks[start], start, end
            start = end

    def luck_in(self, start: int, end: int) -> float:
        return self.lucks[end - 1] - (self.lucks[start - 1] if start else 0.0)


class Blocks(NamedTuple):
    """One seat's sums over each block of rounds. Money is in FINE parts of a unit."""

    rounds: list[int]
    bets: list[int]
    net: list[int]
    less_luck: list[int]
    squares: list[int]  # Each round's net as dealt, in tenths of a unit, squared.

    @classmethod
    def empty(cls, blocks: int = 0) -> "Blocks":
        return cls(*([0] * blocks for _ in cls._fields))

    def add(self, results: RoundResults) -> None:
        for series in self:
            series += [0] * (results.blocks[-1] + 1 - len(series))
        for number, start, end in results.spans():
            gains = results.gains[start:end]
            net = sum(gains) * (FINE // UNIT)
            self.squares[number] += sum(map(mul, gains, gains))
            self.rounds[number] += end - start
            self.bets[number] += sum(results.bets[start:end])
            self.net[number] += net
            self.less_luck[number] += net - round(FINE * results.luck_in(start, end))

    @property
    def lucks(self) -> list[int]:
        return list(map(sub, self.net, self.less_luck))

    def of_whole_shoes(self, rules: Rules, keeps_one: bool = True) -> "Blocks":
        """Leave out the last shoe, which was cut short before a counter's best rounds came."""
        if not rules.penetration or (keeps_one and len(self.rounds) == 1):
            return self
        return Blocks(*(series[:-1] for series in self))


class RoundRecorder:
    def __init__(
        self,
        table: Table,
        seats: list[Seat],
        removes_luck: bool,
        company: Sequence[Seat] = (),
        rounds_due: int = 0,
    ) -> None:
        """The `company` plays too, but no note is kept of it."""
        self.table = table
        self.seats = seats
        self._luck = Luck(table, seats) if removes_luck else None
        self.play_counts = {seat: PlayCounts() for seat in seats}
        self._counts_plays = False
        table.arrange([*seats, *company])
        cards_per_shoe = max(table.shoe.cut, CARDS_PER_ROUND)
        shoes_due = rounds_due * CARDS_PER_ROUND / cards_per_shoe
        self.shoes_per_block = ceil(max(BLOCK_CARDS / cards_per_shoe, shoes_due / MOST_BLOCKS))

    def count_plays(self) -> None:
        self._counts_plays = bool(self._luck)

    def expect_plays(self, plays: Sequence[Plays]) -> None:
        """Stop counting plays, and measure each seat's luck as if it will make these."""
        self._counts_plays = False
        for seat, own in zip(self.seats, plays, strict=True):
            if self._luck:
                self._luck.expect_plays(seat, own)

    def play(
        self,
        rounds: int,
        after_each: Callable[[], bool | None] | None = None,
        onlooker: Callable[[Iterator[Step]], Iterator[Step]] | None = None,
    ) -> list[RoundResults]:
        """Play so many rounds, or until `after_each` returns True. Return each seat's results."""
        table, shoe, seats = self.table, self.table.shoe, self.seats
        follow = self._luck.follow if self._luck else _let_pass
        luck = self._luck.of if self._luck else {}
        luck |= dict.fromkeys(seats, 0.0)
        size = len(table.seats)
        notes: list[Any] = []  # One flat list is the cheapest thing to add to.
        for _ in range(rounds):
            steps = play_round(table)
            if self._counts_plays:
                steps = counting_plays(steps, self.play_counts)
            follow(onlooker(steps) if onlooker else steps)
            for seat in seats:
                notes += shoe.shuffles, seat.gain, seat.bet, luck[seat]
            if size > 1 and table.round_number % size == 0:  # In the arena, all have dealt once.
                table.arrange(table.seats[1:] + table.seats[:1])
            if after_each and after_each():
                break
        width = len(RoundResults._fields)  # Of one seat's notes on one round.
        columns = [notes[at :: width * len(seats)] for at in range(width * len(seats))]
        blocks = self._block_numbers(columns[0])
        results = []
        for start in range(0, len(columns), width):
            _, gains, bets, lucks = columns[start : start + width]
            results.append(RoundResults(blocks, gains, bets, lucks))
        return results

    def _block_numbers(self, shoes: list[int]) -> list[int]:
        """The block of each round just played, given the number of its shoe.

        Rounds from one shoe are not independent, so errors are estimated from blocks of whole
        shoes. With no shuffle to go by, a block goes through the cards at least once.
        """
        table = self.table
        if not table.rules.cards_go_under:
            return [(shoe - 1) // self.shoes_per_block for shoe in shoes]
        length = len(table.seats) * 5 * table.rules.decks
        numbers = range(table.round_number - len(shoes), table.round_number)
        return [number // length for number in numbers]


def _let_pass(steps: Iterable[Step]) -> None:
    for _ in steps:
        pass
