"""A simulation from start to finish."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial

from ..core.errors import InputError, whole_number
from ..core.rules import LAB, Rules
from ..game.seed import seed_or_new
from ..players.entry import PlayerSource, check_portable, enter
from ..players.unzip import Unzipper
from ..runners.pool import Task, Workers
from ..text.rules import why_no_luck
from .chunk import CHUNK_ROUNDS, SimulateSettings, play_chunk
from .results import Report, with_findings
from .sums import BlockSums

DEFAULT_ROUNDS = 200_000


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
    ) -> None:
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
        self._sums: BlockSums | None = None

    @property
    def rounds_played(self) -> int:
        return self._sums.rounds if self._sums else 0

    def run(self, workers: Workers) -> None:
        workers.on_progress(0, self.rounds)
        if workers.are_our_processes:
            check_portable(self.settings.entries)
        for sums in workers.results(map(self._task, range(0, self.rounds, CHUNK_ROUNDS))):
            self._sums = self._sums + sums if self._sums else sums
            workers.on_progress(self.rounds_played, self.rounds)

    def _task(self, start: int) -> Task[BlockSums]:
        rounds = min(CHUNK_ROUNDS, self.rounds - start)
        return partial(play_chunk, self.settings, start // CHUNK_ROUNDS, rounds)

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
        return with_findings(report, self._sums, names, settings.removes_luck)
