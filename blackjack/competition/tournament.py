"""A tournament from start to finish."""

import os
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from math import ceil
from pathlib import Path

from ..core.errors import InputError, whole_number
from ..core.rules import LAB, Rules
from ..game.luck_and_mistakes import LuckAndMistakes
from ..game.seed import seed_or_new
from ..players.class_folder import folder_entries, named_entries
from ..players.entry import Entry
from ..runners.pool import OnProgress, usable_cores
from ..runners.subprocess_child import Fault
from ..runners.subprocess_parent import Finished, Job, run_isolated
from ..runners.watchdog import PATIENCE
from ..strategy.basic import basic_chart
from .heats import HeatPart, draw_heats, play_heat, standings_from
from .ranking import Standing, with_ranks
from .solo import REFERENCE_PLAYERS, TournamentSettings, check, play_alone

DEFAULT_ROUNDS = 20_000
TIME_LIMIT = 10.0
TRIAL_ROUNDS = 200  # Before the arena's heats, so that most faults spoil none.

Entries = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


@dataclass(frozen=True)
class Ranked:
    rank: int | None  # None for a reference player.
    name: str
    return_per_round: float
    ci95: float | None
    rounds: int
    slow: bool


@dataclass(frozen=True)
class Disqualified:
    name: str
    problem: str
    message: str


@dataclass(frozen=True)
class TournamentReport:
    rules: Rules
    seed: int
    rounds: int
    ranking: list[Ranked]
    disqualified: list[Disqualified]
    yardsticks: list[Ranked]  # The reference players.
    unplayed: list[str]  # After Ctrl-C.
    passed_over: list[str]  # Files that are neither Python nor charts.


def tournament(
    entries: Entries = "players",
    rules: Rules = LAB,
    rounds: int = DEFAULT_ROUNDS,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    time_limit: float = TIME_LIMIT,
    patience: float = PATIENCE,
) -> TournamentReport:
    """Rank a folder of players, or a list of them, and return what `tournament --json` prints.

    >>> report = tournament(["random", "basic"], rounds=500, seed=1)
    >>> [(entry.rank, entry.name) for entry in report.ranking]
    [(1, 'basic'), (2, 'random')]
    """
    contest = Tournament(entries, rules, rounds, seed, time_limit, patience)
    contest.run(jobs)
    return contest.report()


class Tournament:
    def __init__(
        self,
        entries: Entries,
        rules: Rules,
        rounds: int,
        seed: int | None,
        time_limit: float,
        patience: float,
        feedback: Path | None = None,
    ) -> None:
        if not (time_limit > 0 and patience > 0):
            raise InputError("time_limit and patience are numbers of seconds above 0")
        seed = seed_or_new(seed)
        self.settings = TournamentSettings(
            rules, seed, whole_number("rounds", rounds, 1), time_limit
        )
        self.entries, self._passed_over = _gather(entries, feedback)
        self._patience = patience
        self._wants_habits = feedback is not None
        self.faults = {e: Fault(0, "no player", e.flaw) for e in self.entries if e.flaw}
        self.in_heat: set[Entry] = set()  # Those whose fault came in a heat.
        self.outputs: dict[Entry, str] = {}
        self.records: dict[Entry, LuckAndMistakes] = {}
        self._standings: list[Standing] = []
        self._heats: dict[int, list[HeatPart]] = {}

    def run(self, jobs: int | None, on_progress: OnProgress = lambda done, of: None) -> None:
        self._jobs = usable_cores() if jobs is None else whole_number("jobs", jobs, 1)
        self._on_progress = on_progress
        basic_chart(self.settings.rules)  # If it has to be solved, then once.
        field = [entry for entry in self.entries if entry not in self.faults]
        if self.settings.rules.player_deals:
            trial = self.settings._replace(rounds=TRIAL_ROUNDS, time_limit=1)
            self._each(field, partial(check, trial), lambda entry, score: None)
            self._play_heats([*(e for e in field if e not in self.faults), *REFERENCE_PLAYERS])
        else:
            job = partial(play_alone, self.settings, self._wants_habits)
            self._each([*REFERENCE_PLAYERS, *field], job, self._note_result)

    def _each(
        self, entries: list[Entry], job: Callable[..., object], note: Callable[..., None]
    ) -> None:
        with closing(self._run([partial(job, entry) for entry in entries])) as results:
            for number, result, output in results:
                self.outputs[entries[number]] = output
                if isinstance(result, Fault):
                    self.faults[entries[number]] = result
                else:
                    note(entries[number], result)

    def _note_result(self, entry: Entry, result: tuple[Standing, LuckAndMistakes]) -> None:
        standing, self.records[entry] = result
        self._standings.append(standing)

    def _play_heats(self, field: list[Entry]) -> None:
        """In waves, so that which heats are played again does not depend on which ends first."""
        heats = dict(
            enumerate(draw_heats(field, self.settings.rules.table_sizes[-1], self.settings.seed))
        )
        each = len(heats[0])  # The heats that each entry is in.
        settings = self.settings._replace(
            rounds=ceil(self.settings.rounds / each), time_limit=self.settings.time_limit / each
        )
        while due := [n for n in heats if n not in self._heats]:
            spoilt = {}
            jobs = [partial(play_heat, heats[number], number, settings) for number in due]
            with closing(self._run(jobs)) as results:
                for job, result, _ in results:
                    if isinstance(result, Fault):
                        spoilt[due[job]] = result
                    else:
                        self._heats[due[job]] = result
            for number in sorted(spoilt):
                culprit = heats[number][spoilt[number].culprit]
                self.faults.setdefault(culprit, spoilt[number])
                self.in_heat.add(culprit)
            for number, heat in heats.items():
                heats[number] = [entry for entry in heat if entry not in self.faults]
                if heats[number] != heat:
                    self._heats.pop(number, None)

    def _run(self, jobs: Sequence[Job]) -> Generator[Finished, None, None]:
        self._on_progress(0, len(jobs))
        with closing(run_isolated(jobs, self._jobs, self._patience)) as results:
            for done, finished in enumerate(results, 1):
                yield finished
                self._on_progress(done, len(jobs))

    def report(self) -> TournamentReport:
        """What is known so far."""
        parts = [part for number in sorted(self._heats) for part in self._heats[number]]
        standings = self._standings or standings_from(parts)
        known = {standing.entry: standing for standing in standings}
        ranking = with_ranks([known[entry] for entry in self.entries if entry in known])
        faults = [(entry, self.faults[entry]) for entry in self.entries if entry in self.faults]
        return TournamentReport(
            *self.settings[:3],
            ranking=[_ranked(rank, standing) for rank, standing in ranking],
            disqualified=[
                Disqualified(entry.name, fault.problem, fault.message)
                for entry, fault in faults
                if not (entry.is_imported and fault.problem == "no player")  # It is a helper.
            ],
            yardsticks=[
                _ranked(None, known[entry]) for entry in REFERENCE_PLAYERS if entry in known
            ],
            unplayed=[e.name for e in self.entries if e not in known and e not in self.faults],
            passed_over=self._passed_over,
        )


def _gather(entries: Entries, feedback: Path | None) -> tuple[list[Entry], list[str]]:
    if isinstance(entries, str | os.PathLike):
        return folder_entries(Path(entries), feedback)
    if not entries or not all(isinstance(entry, str | os.PathLike) for entry in entries):
        raise InputError("a tournament needs a folder, or a list of players' names or paths")
    return named_entries([os.fspath(entry) for entry in entries]), []


def _ranked(rank: int | None, standing: Standing) -> Ranked:
    entry = standing.entry
    return Ranked(rank, entry.name, standing.mean, standing.ci95, standing.rounds, standing.is_slow)
