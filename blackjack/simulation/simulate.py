"""A simulation from start to finish."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from math import ceil
from operator import add

from ..core.errors import InputError, whole_number
from ..core.rules import LAB, Rules
from ..core.seed import seed_or_new
from ..players.hand_ins.entry import PlayerSource, check_portable, enter
from ..players.hand_ins.unzip import Unzipper
from ..runners.pool import Task, Workers
from ..strategy.estimates import Plays
from ..text.rules import why_no_luck
from .chunk import ChunkResult, SimulateSettings, play_chunk
from .plays_for_luck import PlayCounts, usual_plays
from .results import Report, with_findings
from .rounds import CHUNK_ROUNDS
from .sums import RunSums

DEFAULT_ROUNDS = 200_000
LEARNING_CHUNKS = 2
CHECKPOINTS = (20_000, 40_000, 80_000)  # Where a run may stop, if every edge is known
PRECISE_EDGE = 0.001  # to within this.


def simulate(
    players: Sequence[PlayerSource],
    rules: Rules = LAB,
    rounds: int = DEFAULT_ROUNDS,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    *,
    table: bool = False,
    bankroll: int | None = None,
    raw: bool = False,
    company: int = 0,
    by_count: bool = False,
) -> Report:
    """Compare players, and return what `simulate --json` prints. See docs/simulate.md.

    A player is written as on the command line, or is a class, a function that makes one, or an
    instance to copy. Without `jobs` or `executor`, everything runs in this process.

    >>> report = simulate(["basic", "cautious"], rounds=2000, seed=1)
    >>> report.luck_removed.comparisons[0].better
    'basic'
    """
    simulation = Simulation(players, rules, rounds, seed, table, bankroll, raw, company, by_count)
    with Workers(jobs, executor) as workers:
        simulation.run(workers)
    return simulation.report()


class Simulation:
    def __init__(
        self,
        players: Sequence[PlayerSource],
        rules: Rules,
        rounds: int,
        seed: int | None,
        table: bool,
        bankroll: int | None,
        raw: bool = False,
        company: int = 0,
        by_count: bool = False,
        may_stop_sooner: bool = False,
    ) -> None:
        self._checkpoints = CHECKPOINTS if may_stop_sooner else ()
        self.has_stopped_sooner = False
        self.rounds = whole_number("rounds", rounds, 1)
        self.bankroll = None if bankroll is None else whole_number("bankroll", bankroll, 1)
        if by_count and not rules.penetration:
            cure = "try --rules casino, or a --penetration above 0"
            raise InputError(f"--by-count needs cards that carry over between rounds: {cure}")
        self._unzipper = Unzipper()
        entries, self.notices = enter(players, rules, self._unzipper)
        self.settings = settings = SimulateSettings(
            entries=entries,
            rules=rules,
            seed=seed_or_new(seed),
            together=table or rules.player_deals,
            removes_luck=not (raw or why_no_luck(rules)),
            company=whole_number("company", company, 0),
            by_count=by_count,
        )
        rules.check_table_size((len(players) if settings.together else 1) + settings.company)
        self._sums: RunSums | None = None

    @property
    def rounds_played(self) -> int:
        return self._sums.rounds if self._sums else 0

    def run(self, workers: Workers) -> None:
        """The first chunks show each player's usual plays, for measuring luck in the rest."""
        workers.on_progress(0, self.rounds)
        entries = self.settings.entries
        if workers.are_our_processes:
            check_portable(entries)
        chunks = range(ceil(self.rounds / CHUNK_ROUNDS))
        first = LEARNING_CHUNKS if self.settings.removes_luck else 0
        counts = self._play(workers, chunks[:first], {})
        plays = {entry.name: usual_plays(own) for entry, own in zip(entries, counts, strict=True)}
        for checkpoint in self._checkpoints:
            last = checkpoint // CHUNK_ROUNDS
            self._play(workers, chunks[first:last], plays)
            if self._is_precise():
                self.rounds = checkpoint
                self.has_stopped_sooner = True
                return
            first = last
        self._play(workers, chunks[first:], plays)

    def _is_precise(self) -> bool:
        """Only the intervals' widths count. Stopping when someone leads would bias the verdicts."""
        report = self.report()
        margins = [player.edge_ci95 for player in (report.luck_removed or report).players]
        return all(margin is not None and margin <= PRECISE_EDGE for margin in margins)

    def _play(self, workers: Workers, chunks: range, plays: dict[str, Plays]) -> list[PlayCounts]:
        def task(number: int) -> Task[ChunkResult]:
            rounds = min(CHUNK_ROUNDS, self.rounds - number * CHUNK_ROUNDS)
            return partial(play_chunk, self.settings, number, rounds, plays)

        counts = [PlayCounts() for _ in self.settings.entries]
        for sums, more in workers.results(map(task, chunks)):
            self._sums = self._sums + sums if self._sums else sums
            counts = list(map(add, counts, more))
            workers.on_progress(self.rounds_played, self.rounds)
        return counts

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
        )
        if not self._sums:
            return report
        names = [entry.name for entry in settings.entries]
        return with_findings(report, self._sums, names)
