"""A simulation from start to finish."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from math import ceil
from typing import Any

from ..core.errors import InputError, whole_number
from ..core.rules import Rules, check_is_rules
from ..core.seed import seed_or_new
from ..players.entry import Entry, check_portable
from ..players.lookup import LoadedPlayers, PlayerSource, usual_rules
from ..players.process.processes import Processes
from ..runners.pool import PlayersTask, SameProcessTask, Task, Workers
from ..strategy.estimates import Plays
from ..text.rules import why_no_luck
from .chunk import PlayerChunk, SimulateSettings, chunk_sums, play_chunk
from .plays_for_luck import PlayCounts, usual_plays
from .results import Report, with_findings
from .rounds import CHUNK_ROUNDS
from .stakes import checked_rounds
from .sums import RunSums

DEFAULT_ROUNDS = 200_000
LEARNING_CHUNKS = 2
CHECKPOINTS = (20_000, 40_000, 80_000)  # Where a run may stop, if every edge is known
PRECISE_EDGE = 0.001  # to within this.


def simulate(
    players: Sequence[PlayerSource],
    rules: Rules | None = None,
    rounds: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    **options: Any,
) -> Report:
    """Compare players, and return what `simulate --json` prints. See docs/simulate.md.

    A player is written as on the command line, or is a class, a function that makes one, or an
    instance to copy. Without `jobs` or `executor`, one core is used. The `options` are
    `table`, `bankroll`, `raw`, `company` and `by_count`.

    >>> report = simulate(["basic", "cautious"], rounds=2000, seed=1)
    >>> report.luck_removed.comparisons[0].better
    'basic'
    """
    processes = Processes()
    with Workers(jobs, executor, processes=processes) as workers:
        loaded = LoadedPlayers(players, processes, will_be_remade=True)
        simulation = Simulation(loaded, rules, rounds, seed, **options)
        simulation.run(workers)
    return simulation.report()


class Simulation:
    def __init__(
        self,
        loaded: LoadedPlayers,
        rules: Rules | None,
        rounds: int | None,
        seed: int | None,
        table: bool = False,
        bankroll: int | None = None,
        raw: bool = False,
        company: int = 0,
        by_count: bool = False,
    ) -> None:
        rules = rules or usual_rules(loaded.players)
        check_is_rules(rules)
        self._checkpoints = CHECKPOINTS if rounds is None else ()
        self._has_stopped_sooner = False
        self.rounds = checked_rounds(DEFAULT_ROUNDS if rounds is None else rounds)
        self.bankroll = None if bankroll is None else whole_number("bankroll", bankroll, 1)
        if by_count and not rules.penetration:
            cure = "try --rules casino, or a --penetration above 0"
            raise InputError(f"--by-count needs cards that carry over between rounds: {cure}")
        self._loaded = loaded  # It keeps the files that have been unpacked.
        self.notices = loaded.check_for(rules)
        self.entries = entries = loaded.entries
        self.settings = settings = SimulateSettings(
            rules=rules,
            seed=seed_or_new(seed),
            together=table or rules.player_deals,
            removes_luck=not (raw or why_no_luck(rules)),
            company=whole_number("company", company, 0),
            by_count=by_count,
        )
        self._tables = [entries] if settings.together else [[entry] for entry in entries]
        # Then the table stays in this process, and sends each call to theirs.
        self._sends_calls = len(self._tables[0]) > 1 and any(e.has_own_process for e in entries)
        rules.check_table_size(len(self._tables[0]) + settings.company)
        self._sums: RunSums | None = None

    @property
    def rounds_played(self) -> int:
        return self._sums.rounds if self._sums else 0

    def run(self, workers: Workers) -> None:
        """The first chunks show each player's usual plays, for measuring luck in the rest."""
        workers.on_progress(0, self.rounds)
        entries, tables = self.entries, self._tables
        # What they save as they end must not undo what the run's own players save.
        self._loaded.processes.end_those_in_use()
        if workers.are_our_processes and not self._sends_calls:
            check_portable(entries)
        lasting = [table for table in tables if not all(entry.keeps_nothing for entry in table)]
        if self._sends_calls:
            lasting = tables
        self._lasting = {workers.new_task_number(): table for table in lasting}
        self._others = [table for table in tables if table not in lasting]
        chunks = range(ceil(self.rounds / CHUNK_ROUNDS))
        first = LEARNING_CHUNKS if self.settings.removes_luck else 0
        counts = self._play(workers, chunks[:first], {})
        plays = {entry.name: usual_plays(own) for entry, own in zip(entries, counts, strict=True)}
        for checkpoint in self._checkpoints:
            last = checkpoint // CHUNK_ROUNDS
            self._play(workers, chunks[first:last], plays)
            if self._is_precise():
                self.rounds = checkpoint
                self._has_stopped_sooner = True
                return
            first = last
        self._play(workers, chunks[first:], plays)

    def _is_precise(self) -> bool:
        """Only the intervals' widths count. Stopping when someone leads would bias the verdicts."""
        report = self.report()
        margins = [player.edge_ci95 for player in (report.luck_removed or report).players]
        return all(margin is not None and margin <= PRECISE_EDGE for margin in margins)

    def _play(self, workers: Workers, chunks: range, plays: dict[str, Plays]) -> list[PlayCounts]:
        entries = self.entries
        counts = [PlayCounts() for _ in entries]
        tasks = (task for number in chunks for task in self._tasks(number, plays))
        results = (task() for task in tasks) if self._sends_calls else workers.results(tasks)
        for number in chunks:
            by_name: dict[str, PlayerChunk] = {}
            while len(by_name) < len(entries):
                by_name |= next(results)
            players = [by_name[entry.name] for entry in entries]
            sums = chunk_sums(number, self._rounds_in(number), players)
            self._sums = self._sums + sums if self._sums else sums
            counts = [own + player.play_counts for own, player in zip(counts, players, strict=True)]
            workers.on_progress(self.rounds_played, self.rounds)
        return counts

    def _rounds_in(self, chunk: int) -> int:
        return min(CHUNK_ROUNDS, self.rounds - chunk * CHUNK_ROUNDS)

    def _tasks(self, chunk: int, plays: dict[str, Plays]) -> Iterator[Task[dict[str, PlayerChunk]]]:
        """A player that may keep something lives in one process, and plays every chunk in turn."""
        play = partial(play_chunk, self.settings, chunk, self._rounds_in(chunk), plays)
        for number, table in self._lasting.items():
            if self._sends_calls:
                yield SameProcessTask(number, partial(play, [table], self._loaded.processes))
            elif table[0].has_own_process:
                work = partial(play, [_for_own_process(table)], None)
                yield PlayersTask(table[0], SameProcessTask(number, work))
            else:
                yield SameProcessTask(number, partial(play, [table], None))
        for table in self._others:
            if table[0].has_own_process:
                yield PlayersTask(table[0], partial(play, [_for_own_process(table)], None))
        ordinary = [table for table in self._others if not table[0].has_own_process]
        if ordinary:
            yield partial(play, ordinary, None)

    def report(self) -> Report:
        """The results so far."""
        settings = self.settings
        report = Report(
            rules=settings.rules,
            seed=settings.seed,
            rounds=self.rounds_played,
            partial=self.rounds_played < self.rounds,
            table=settings.together,
            bankroll=self.bankroll,
            company=settings.company,
            stopped_sooner=self._has_stopped_sooner,
        )
        if not self._sums:
            return report
        names = [entry.name for entry in self.entries]
        return with_findings(report, self._sums, names)


def _for_own_process(table: list[Entry]) -> list[Entry]:
    return [entry.for_own_process() for entry in table]
