"""One simulation with flat bets, which gives each count's share of the rounds and its edge."""

from collections.abc import Iterable
from copy import deepcopy
from functools import partial
from math import ceil

from ..core.rules import UNIT, Rules
from ..core.table import Table
from ..players.counters import Counter
from ..runners.pool import Workers
from ..simulation.by_count import CountNotes
from ..simulation.rounds import CHUNK_ROUNDS, FINE, RoundRecorder
from ..simulation.shoe_luck import ShoeControls, less_controls
from ..simulation.statistics import interval, standard_error
from ..simulation.sums import ROUNDS, BlockSums
from ..strategy.index_plays import count_scale
from .ramps import CountRow, Ramp

HIGHEST = 7  # In Hi-Lo true counts. The rows at the ends stand for all beyond.
MOST_ROWS = 24
RAREST = 0.002  # A row with a smaller share joins its neighbour.
KINDS_OF_SERIES = COUNT_ROUNDS, COUNT_MONEY, COUNT_SQUARES = range(3)  # Each count has these.


class CountSurvey:
    """Its series are the rounds, then each count's rounds, money and squares, then the controls."""

    def __init__(self, player: Counter, rules: Rules, rounds: int, seed: int) -> None:
        self._player, self._rules, self._rounds, self._seed = player, rules, rounds, seed
        ends = (
            player.from_true_count(end * count_scale(player.tags), rules)
            for end in (player.lowest_count, HIGHEST)
        )
        low, high = map(round, ends)
        step = max(ceil((high - low) / MOST_ROWS), 1)
        self._counts = range(low // step * step, high + step, step)

    def run(self, workers: Workers) -> None:
        starts = range(0, self._rounds, CHUNK_ROUNDS)
        tasks = (partial(self._play_chunk, start) for start in starts)
        halves: dict[int, BlockSums] = {}
        for number, sums in enumerate(workers.results(tasks)):
            halves[number % 2] = halves[number % 2] + sums if number > 1 else sums
            workers.on_progress(number + 1, len(starts))
        size = len(self._counts)
        self._sums = less_controls(list(halves.values()), 1 + 3 * size, range(1, 1 + 2 * size))
        self._groups = self._group_rare_counts()

    def _play_chunk(self, start: int) -> BlockSums:
        rules, counts, number = self._rules, self._counts, start // CHUNK_ROUNDS
        table, player = Table(rules, self._seed, part=number), deepcopy(self._player)
        recorder = RoundRecorder(table, [table.new_seat(player, "counter")], removes_luck=True)
        notes = CountNotes(table, player.count_after)
        (results,) = recorder.play(min(CHUNK_ROUNDS, self._rounds - start), notes)
        blocks = results.blocks[-1]  # The last, which is cut short, is left out.
        series = [[0] * blocks for _ in range(1 + 3 * len(counts))]
        for n, (block, gain, count) in enumerate(
            zip(results.blocks, results.gains, notes.counts, strict=True)
        ):
            if block < blocks:
                row = min(max((count - counts.start) // counts.step, 0), len(counts) - 1)
                money = round(FINE * (gain / UNIT - results.luck_in(n, n + 1)))
                series[ROUNDS][block] += 1
                series[self._series(COUNT_ROUNDS, row)][block] += 1
                series[self._series(COUNT_MONEY, row)][block] += money
                series[self._series(COUNT_SQUARES, row)][block] += gain**2
        controls = ShoeControls(rules, self._seed, number).series(blocks, recorder.shoes_per_block)
        return BlockSums.of([[*series, *controls]])

    def _series(self, kind: int, row: int) -> int:
        return 1 + kind * len(self._counts) + row

    def _total(self, kind: int, rows: Iterable[int]) -> int:
        return sum(self._sums.total(0, self._series(kind, row)) for row in rows)

    def _group_rare_counts(self) -> list[list[int]]:
        enough = RAREST * self._sums.total(0, ROUNDS)
        groups: list[list[int]] = [[]]
        for row in range(len(self._counts)):
            rest = range(row, len(self._counts))
            if min(self._total(COUNT_ROUNDS, groups[-1]), self._total(COUNT_ROUNDS, rest)) > enough:
                groups.append([])
            groups[-1].append(row)
        return groups

    @property
    def rows(self) -> list[CountRow]:
        rows: list[CountRow] = []
        all_rounds = self._total(COUNT_ROUNDS, range(len(self._counts)))
        for group in self._groups:
            rounds, money, squares = (self._total(kind, group) for kind in KINDS_OF_SERIES)
            count = self._counts[group[0] if rows else group[-1]]
            share = rounds / all_rounds
            rows.append(CountRow(count, share, money / FINE / rounds, squares / UNIT**2 / rounds))
        return rows

    def interval_of(self, ramp: Ramp) -> float | None:
        """For its win in one round."""
        rounds, blocks = self._sums.total(0, ROUNDS), self._sums.blocks[0]
        weights = {(0, ROUNDS): -ramp.win / rounds}
        for bet, group in zip(ramp.bets, self._groups, strict=True):
            weights |= {(0, self._series(COUNT_MONEY, row)): bet / FINE / rounds for row in group}
        return interval(standard_error(self._sums.mixed_product(weights, weights), blocks), blocks)
