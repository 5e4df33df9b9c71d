"""A simulation from start to finish."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial

from ..core.errors import whole_number
from ..core.rules import LAB, Rules
from ..game.game import new_seed
from ..strategy.luck import why_no_luck
from .chunk import CHUNK_ROUNDS, Chunk, play_chunk
from .entrants import PlayerSource, check_portable, enter
from .results import Report, comparisons, luck_removed, player_reports
from .statistics import returns
from .tally import NET, Tally
from .workers import Task, Workers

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
) -> Report:
    """Compare players, and return what `simulate --json` prints. See docs/simulate.md.

    A player is written as on the command line, or is a class, a function that makes one, or an
    instance to copy. Without `jobs` or `executor`, everything runs in this process.
    """
    simulation = Simulation(players, rules, rounds, seed, table, bankroll, raw)
    simulation.run(Workers(jobs, executor))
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
    ) -> None:
        self._entrants = enter(players, rules)
        self.rules = rules
        self.rounds = whole_number("rounds", rounds, 1)
        self.seed = new_seed() if seed is None else seed
        self.together = table or rules.player_deals
        self.bankroll = None if bankroll is None else whole_number("bankroll", bankroll, 1)
        self.removes_luck = not (raw or why_no_luck(rules))
        if self.together:
            rules.check_table_size(len(players))
        self._tally: Tally | None = None

    @property
    def rounds_played(self) -> int:
        return self._tally.rounds if self._tally else 0

    def run(self, workers: Workers) -> None:
        def collect(tally: Tally) -> None:
            self._tally = self._tally + tally if self._tally else tally
            workers.on_progress(self.rounds_played, self.rounds)

        workers.on_progress(0, self.rounds)
        if workers.are_our_processes:
            check_portable(self._entrants)
        starts = range(0, self.rounds, CHUNK_ROUNDS)
        workers.do(map(self._task, starts), len(starts), collect)

    def _task(self, start: int) -> Task[Tally]:
        rounds, number = min(CHUNK_ROUNDS, self.rounds - start), start // CHUNK_ROUNDS
        chunk = Chunk(
            self._entrants, self.rules, self.together, self.removes_luck, self.seed, number, rounds
        )
        return partial(play_chunk, chunk)

    def report(self) -> Report:
        """The results so far."""
        tally, names = self._tally, [entrant.name for entrant in self._entrants]
        return Report(
            rules=self.rules,
            seed=self.seed,
            rounds=self.rounds_played,
            partial=self.rounds_played < self.rounds,
            table=self.together,
            bankroll=self.bankroll,
            players=player_reports(tally, names, self.bankroll) if tally else [],
            comparisons=comparisons(returns(tally, NET), names) if tally else [],
            luck_removed=luck_removed(tally, names, self.bankroll)
            if tally and self.removes_luck
            else None,
        )
