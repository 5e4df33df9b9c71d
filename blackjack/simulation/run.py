"""A simulation from start to finish."""

import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from copy import deepcopy
from functools import partial
from pathlib import Path

from ..core.errors import InputError, whole_number
from ..core.player import Player
from ..core.rules import LAB, Rules
from ..core.seat import distinct_name
from ..game.game import new_seed
from ..players.spec import check_chart, create_player, why_idle
from ..strategy.luck import why_no_luck
from .chunk import CHUNK_ROUNDS, Chunk, Entrant, play_chunk
from .results import Report, comparisons, luck_removed, player_reports
from .statistics import returns
from .tally import NET, Tally
from .workers import play_on, play_on_processes

PlayerSource = str | os.PathLike[str] | Player | Callable[[], Player]

DEFAULT_ROUNDS = 200_000
EXECUTOR_JOBS = 64  # How many workers to keep busy on an executor of unknown size.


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
    simulation.run(jobs, executor)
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
        if isinstance(players, str) or not players:
            raise InputError("simulate needs a list of one or more players")
        self.rules = rules
        self.rounds = whole_number("rounds", rounds, 1)
        self.seed = new_seed() if seed is None else seed
        self.together = table or rules.player_deals
        self.bankroll = None if bankroll is None else whole_number("bankroll", bankroll, 1)
        self.removes_luck = not (raw or why_no_luck(rules))
        if self.together:
            rules.check_table_size(len(players))
        self._entrants: list[Entrant] = []
        for source in players:
            self._enter(_maker(source))
        self._tally: Tally | None = None

    def _enter(self, make: Callable[[], Player]) -> None:
        player = make()  # So that a bad one is refused at once.
        if not isinstance(player, Player):
            raise InputError(f"{make!r} gives {player!r}, which is not a Player")
        check_chart(player, self.rules)
        if reason := why_idle(player, self.rules):
            raise InputError(reason)
        self._entrants.append(Entrant(distinct_name(str(player.name), self._names), make))

    @property
    def _names(self) -> list[str]:
        return [entrant.name for entrant in self._entrants]

    @property
    def rounds_played(self) -> int:
        return self._tally.rounds if self._tally else 0

    def run(
        self,
        jobs: int | None,
        executor: Executor | None = None,
        on_progress: Callable[[int, int], None] = lambda done, of: None,
    ) -> None:
        def collect(tally: Tally) -> None:
            self._tally = self._tally + tally if self._tally else tally
            on_progress(self.rounds_played, self.rounds)

        if jobs is not None:
            whole_number("jobs", jobs, 1)
        on_progress(0, self.rounds)
        if executor:
            play_on(executor, jobs or EXECUTOR_JOBS, self._chunks(), collect)
        elif jobs and jobs > 1:
            self._check_portable()
            play_on_processes(min(jobs, -(-self.rounds // CHUNK_ROUNDS)), self._chunks(), collect)
        else:
            for chunk in self._chunks():
                collect(play_chunk(chunk))

    def _chunks(self) -> Iterator[Chunk]:
        for number, start in enumerate(range(0, self.rounds, CHUNK_ROUNDS)):
            rounds = min(CHUNK_ROUNDS, self.rounds - start)
            yield Chunk(
                self._entrants,
                self.rules,
                self.together,
                self.removes_luck,
                self.seed,
                number,
                rounds,
            )

    def _check_portable(self) -> None:
        for entrant in self._entrants:
            try:
                pickle.dumps(entrant)
            except (pickle.PicklingError, AttributeError, TypeError) as error:
                cure = "give its file's path, or use jobs=1"
                raise InputError(f"{entrant.name} cannot be sent to a process: {cure}") from error

    def report(self) -> Report:
        """The results so far."""
        tally, names = self._tally, self._names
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


def _maker(source: PlayerSource) -> Callable[[], Player]:
    if isinstance(source, str | os.PathLike):
        return partial(create_player, os.fspath(source), Path.cwd())
    if isinstance(source, Player):
        return partial(deepcopy, source)
    if not callable(source):
        raise InputError(f"{source!r} is not a player")
    return source
