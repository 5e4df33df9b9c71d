"""One simulation with flat bets, which gives each count's share of the rounds and its edge."""

from array import array
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from copy import deepcopy
from functools import partial
from math import ceil
from typing import NamedTuple

from ...core.player import Player
from ...core.rules import UNIT, Rules
from ...core.table import Table
from ...players.counters import Counter
from ...runners.pool import Workers
from ...strategy.index_plays import count_scale
from ..by_count import CountNotes, blocks_by_count
from ..rounds import CHUNK_ROUNDS, FINE, Blocks, RoundRecorder
from ..shoe_luck import ShoeControls, less_controls
from ..sums import BETS, MONEY, ROUNDS, SQUARES, BlockSums, Key, added_by_key
from .ramps import CountRow

HIGHEST = 7  # In Hi-Lo true counts. The rows at the ends stand for all beyond.
MOST_ROWS = 24
RAREST = 0.002  # A row with a smaller share joins its neighbour.
FEWEST_ROUNDS_FOR_EDGE = 10  # In one row.
CHUNKS_KEPT = 60  # For trips. So memory stays flat, however long the survey.
ROW_SERIES = (BETS, MONEY, SQUARES)


class PlayedShoe(NamedTuple):
    """Whole shoes as they were played, round by round."""

    rows: bytes
    gains: Sequence[int]  # In tenths of the bet.


class _FlatBettor(Player):
    def __init__(self, counter: Counter) -> None:
        vars(self).update(decide=counter.decide, insure=counter.insure)


def _series(row: int, kind: int) -> int:
    """First come all the rounds, then each row's own series, and last the controls."""
    return 1 + len(ROW_SERIES) * row + ROW_SERIES.index(kind)


def _play_chunk(
    counter: Counter, rules: Rules, seed: int, starts: list[int], number: int, rounds: int
) -> tuple[dict[int, BlockSums], list[PlayedShoe]]:
    """`starts` has the lowest count of each row. The last shoe is cut short, and left out."""
    table, counter = Table(rules, seed, part=number), deepcopy(counter)
    seat = table.new_seat(_FlatBettor(counter), "counter")
    recorder = RoundRecorder(table, [seat], removes_luck=True)
    notes = CountNotes(table, counter.count_after)
    (results,) = recorder.play(rounds, notes)
    rows = bytes(max(bisect_right(starts, count) - 1, 0) for count in notes.counts)
    spans = list(results.spans())[:-1]
    shoes = [
        PlayedShoe(rows[start:end], array("h", results.gains[start:end])) for _, start, end in spans
    ]
    by_row, whole = blocks_by_count(results, rows), results.blocks[-1]
    everything = Blocks.empty()
    everything.add(results)
    series: list[Sequence[int]] = [everything.rounds[:whole]]
    for row in range(len(starts)):
        own = by_row[row]
        series += own.bets[:whole], own.less_luck[:whole], own.squares[:whole]
    series += ShoeControls(rules, seed, number).series(whole, recorder.shoes_per_block)
    return {number % 2: BlockSums.of([series])}, shoes


class CountSurvey:
    def __init__(self, counter: Counter, rules: Rules, seed: int, own: Collection[int]) -> None:
        """A row starts at each of the counter's `own` counts, however rare it is."""
        ends = (counter.lowest_count, HIGHEST)
        scale = count_scale(counter.tags)
        low, high = (round(counter.from_true_count(end * scale, rules)) for end in ends)
        step = max(ceil((high - low) / MOST_ROWS), 1)
        starts = {*range(low // step * step, high + step, step), *own}
        if min(starts) in own:
            starts.add(min(starts) - 1)
        self._starts, self._own = sorted(starts), own
        self._play_chunk = partial(_play_chunk, counter, rules, seed, self._starts)
        self.shoes: list[PlayedShoe] = []

    def run(self, rounds: int, workers: Workers) -> None:
        lengths = [min(CHUNK_ROUNDS, rounds - start) for start in range(0, rounds, CHUNK_ROUNDS)]
        tasks = (partial(self._play_chunk, *chunk) for chunk in enumerate(lengths))
        halves: dict[int, BlockSums] = {}
        for number, (sums, shoes) in enumerate(workers.results(tasks)):
            halves = added_by_key(halves, sums)
            if number < CHUNKS_KEPT:
                self.shoes += shoes
            workers.on_progress(number + 1, len(lengths))
        first_control = _series(len(self._starts), BETS)
        self._sums = less_controls(halves, first_control, range(1, first_control))
        self._groups = self._group_rare_counts()

    def _total(self, kind: int, rows: Iterable[int]) -> int:
        return sum(self._sums.total(0, _series(row, kind)) for row in rows)

    def _group_rare_counts(self) -> list[list[int]]:
        enough = RAREST * self._sums.total(0, ROUNDS)
        groups: list[list[int]] = [[]]
        for row, start in enumerate(self._starts):
            rest = range(row, len(self._starts))
            has_enough = min(self._total(BETS, groups[-1]), self._total(BETS, rest)) > enough
            if has_enough or start in self._own:
                groups.append([])
            groups[-1].append(row)
        return groups

    @property
    def rows(self) -> list[CountRow]:
        rows: list[CountRow] = []
        all_rounds = sum(max(self._total(BETS, group), 0) for group in self._groups)
        for group in self._groups:
            rounds, money, squares = (self._total(kind, group) for kind in ROW_SERIES)
            count = self._starts[group[0] if rows else group[-1]]
            share = max(rounds, 0) / all_rounds
            if rounds < FEWEST_ROUNDS_FOR_EDGE:
                rows.append(CountRow(count, share, edge=0.0, mean_square=1.0))
                continue
            rows.append(CountRow(count, share, money / FINE / rounds, squares / UNIT**2 / rounds))
        return rows

    def bets_for_shoes(self, bets: Sequence[float]) -> list[float]:
        """Given a bet for each of `rows`, the bet for each row that `shoes` names."""
        return [bet for bet, group in zip(bets, self._groups, strict=True) for _ in group]

    def sums_with(self, bets: Sequence[float]) -> BlockSums:
        """The sums that `simulate` would have had, with these bets in units for `rows`."""
        row_bets = list(enumerate(self.bets_for_shoes(bets)))
        mixes: list[dict[Key, float]] = [{(0, ROUNDS): 1}]
        for kind, power in ((BETS, 1), (MONEY, 1), (SQUARES, 2)):
            mixes.append({(0, _series(row, kind)): bet**power for row, bet in row_bets})
        return self._sums.mixed(mixes)
