"""The playing of a tournament: each entry's files, its result or its fault, and the heats."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from math import ceil
from pathlib import Path

from ..core.errors import InputError, whole_number
from ..core.rules import LAB, Rules, check_is_rules
from ..core.seed import seed_or_new
from ..players.entry import Entry
from ..players.hand_ins.fresh_copy import why_not_copied
from ..players.hand_ins.unzip import Unzipper
from ..players.lookup import PLAYERS
from ..players.process.parent import PATIENCE
from ..players.syntax import is_python
from ..runners.jobs import Finished, Output, run_jobs
from ..runners.pool import OnProgress, usable_cores
from ..runners.supervisor import TIME_LIMIT, Fault, Job
from ..simulation.stakes import checked_rounds
from ..strategy.basic import basic_chart
from ..text.luck_and_mistakes import LuckAndMistakes
from .best_file import Choice, PlayedFile, play_each_file
from .download.entry_list import Entries, read_entries
from .download.submission import Submission
from .heats import HeatPart, draw_heats, play_heat
from .solo import (
    REFERENCE_PLAYERS,
    SoloResult,
    TournamentSettings,
    arena_mistakes,
    play_alone,
    try_out,
)

DEFAULT_ROUNDS = 20_000
DEFAULT_SEED = 1  # So that the mark is the figure that the student saw in `players check`.
TRIAL_ROUNDS = 200  # Before entries share a table, so that most faults spoil nobody else's game.
ROUNDS_TO_COMPARE_FILES = 2000  # For `watch`, which has no marks to give.
MUCH_PRINTING = 100_000  # Characters a second. One that prints less is slow for another reason.


class Tournament:
    def __init__(
        self,
        entries: Entries,
        rules: Rules | None,
        rounds: int | None,
        seed: int | None,
        time_limit: float = TIME_LIMIT,
        patience: float = PATIENCE,
        outputs: Sequence[Path] = (),
        wants_mistakes: bool = False,
        finds_classes: bool = True,
    ) -> None:
        """The `outputs` that the results go to are no entries, even if they lie among them."""
        if not (time_limit > 0 and patience > 0):
            raise InputError("time_limit and patience are numbers of seconds above 0")
        check_is_rules(rules or LAB)
        rounds = checked_rounds(DEFAULT_ROUNDS if rounds is None else rounds)
        self._unzipper = Unzipper()
        download = read_entries(entries, self._unzipper, outputs, finds_classes)
        submissions, self.passed_over = download
        self._submissions = {one.entry: one for one in submissions}
        self.entries = list(self._submissions)
        self.has_class = any(one.items for one in submissions)
        self.is_players_folder = str(entries) == str(PLAYERS)
        seed = seed_or_new(DEFAULT_SEED if seed is None else seed)
        self.settings = TournamentSettings(rules or LAB, seed, rounds, time_limit)
        self.patience = patience
        self._wants_mistakes = wants_mistakes
        self.faults = {e: Fault(0, "no player", e.flaw) for e in self.entries if e.flaw}
        self.references = REFERENCE_PLAYERS
        self.in_heat: set[Entry] = set()  # Those whose fault came in a heat.
        self.outputs: dict[Entry, Output] = defaultdict(Output)
        self.results: dict[Entry, SoloResult] = {}
        self.mistakes: dict[Entry, LuckAndMistakes] = {}  # In the arena, where `results` has none.
        self.choices: dict[Entry, Choice] = {}  # For those with several player files.
        self.wrapped: dict[Entry, str] = {}  # Any built-in player whose answers it only passes on.
        self.heats: dict[int, list[HeatPart]] = {}

    def run(self, jobs: int | None, on_progress: OnProgress = lambda done, of: None) -> None:
        self._jobs = usable_cores() if jobs is None else whole_number("jobs", jobs, 1)
        self._on_progress = on_progress
        for entry in self._field:
            if reason := why_not_copied(entry):
                self.faults[entry] = Fault(0, "broken", f"{entry.path or entry.name}: {reason}")
        if not self._field:
            self.references = []  # There is nothing to compare with them, so why wait?
            return
        basic_chart(self.settings.rules)  # If it has to be solved, then once.
        if self.settings.rules.player_deals:
            self._find_best_files(self.settings)
            self._try_out(self._field, TRIAL_ROUNDS)
            # A trial is too short to show that an entry never departs from a built-in player.
            suspects = [entry for entry in self._field if self.wrapped.get(entry)]
            list(self._play_files(suspects, partial(try_out, self.settings)))
            self._play_heats([*self._field, *self.references])
            if self._wants_mistakes:
                self._find_arena_mistakes(self._field)
        else:
            job = partial(play_alone, self.settings, self._wants_mistakes)
            self._play_and_keep([*self.references, *self._field], job)

    @property
    def _field(self) -> list[Entry]:
        return [entry for entry in self.entries if entry not in self.faults]

    def _find_arena_mistakes(self, field: list[Entry]) -> None:
        """The marks are settled by now, so a fault here only leaves a note without its list."""
        jobs = [partial(arena_mistakes, self.settings, entry) for entry in field]
        with closing(self._run(jobs)) as results:
            for number, result, _ in results:
                if not isinstance(result, Fault):
                    self.mistakes[field[number]] = result

    def get_ready_to_watch(self, on_progress: OnProgress) -> None:
        """Find each student's best file. A class is tried too, so that few faults spoil a round."""
        self._jobs, self._on_progress = usable_cores(), on_progress
        self._find_best_files(self.settings._replace(rounds=ROUNDS_TO_COMPARE_FILES))
        if self.has_class:
            self._try_out([entry for entry in self._field if entry.file], TRIAL_ROUNDS)

    def _find_best_files(self, settings: TournamentSettings) -> None:
        """For a shared table, where each student has one seat."""
        job: Callable[..., object] = partial(play_alone, settings, False)
        if settings.rules.player_deals:
            job = partial(try_out, settings)
        list(self._play_files([entry for entry in self._field if entry.candidates], job))

    def _try_out(self, field: list[Entry], rounds: int) -> None:
        trial = self.settings._replace(rounds=rounds, time_limit=1)
        self._play_and_keep(field, partial(try_out, trial))

    @property
    def disqualified(self) -> list[tuple[Entry, Fault]]:
        faults = [(e, self.faults[e]) for e in self.entries + self.references if e in self.faults]
        helpers = self.helpers()
        return [(entry, fault) for entry, fault in faults if entry not in helpers]

    def helpers(self) -> list[Entry]:
        """What lies in a class's folder with no player in it, and is used by another entry."""
        unnamed = [one for one in self._submissions.values() if one.items and not one.student]
        opened = {
            name.partition("/")[0]
            for one in unnamed
            if one.is_lone_file
            for name in self.files_read(one.entry) - set(one.items)
        }
        helpers = []
        for one in unnamed:
            fault = self.faults.get(one.entry)
            if not fault:
                continue
            is_module = fault.problem == "no player" and one.may_be_helper
            is_data = one.items[0] in opened and not any(map(is_python, one.entry.played))
            if is_module or is_data:
                helpers.append(one.entry)
        return helpers

    def files_read(self, entry: Entry) -> frozenset[str]:
        return self.outputs[entry].observed.files_read

    def submission(self, entry: Entry) -> Submission:
        return self._submissions.get(entry) or Submission(entry)

    def _play_files(self, entries: list[Entry], job: Callable[..., object]) -> Iterator[PlayedFile]:
        """Yield each entry's best file, which takes the entry's place."""
        for entry, choice in play_each_file(entries, job, self._run):
            best = choice.best
            if entry.candidates:
                self.entries[self.entries.index(entry)] = best.entry
                submission = self._submissions.pop(entry)
                self._submissions[best.entry] = submission._replace(entry=best.entry)
                self.choices[best.entry] = choice
            self.wrapped[best.entry] = best.standing.wrapped if best.standing else ""
            yield best

    def _play_and_keep(self, entries: list[Entry], job: Callable[..., object]) -> None:
        for entry, result, output in self._play_files(entries, job):
            self.outputs[entry] = output
            if isinstance(result, Fault):
                self.faults[entry] = result
            elif isinstance(result, SoloResult):
                self.results[entry] = result

    def _play_heats(self, field: list[Entry]) -> None:
        """In waves, so that which heats are played again does not depend on which ends first."""
        heats = dict(
            enumerate(draw_heats(field, self.settings.rules.table_sizes[-1], self.settings.seed))
        )
        each = len(heats[0])  # The heats that each entry is in.
        settings = self.settings._replace(
            rounds=ceil(self.settings.rounds / each), time_limit=self.settings.time_limit / each
        )
        while due := [n for n in heats if n not in self.heats]:
            spoilt = {}
            jobs = [partial(play_heat, heats[number], number, settings) for number in due]
            with closing(self._run(jobs, are_heats=True)) as results:
                for job, result, _ in results:
                    if isinstance(result, Fault):
                        spoilt[due[job]] = result
                    else:
                        self.heats[due[job]] = result
            for number in sorted(spoilt):
                culprit = heats[number][spoilt[number].culprit]
                self.faults.setdefault(culprit, spoilt[number])
                self.in_heat.add(culprit)
            for number, heat in heats.items():
                heats[number] = [entry for entry in heat if entry not in self.faults]
                if heats[number] != heat:
                    self.heats.pop(number, None)

    def _run(self, jobs: Sequence[Job], are_heats: bool = False) -> Generator[Finished, None, None]:
        self._on_progress(0, len(jobs))
        with closing(run_jobs(jobs, self._jobs, self.patience, are_heats)) as results:
            for done, finished in enumerate(results, 1):
                yield finished
                self._on_progress(done, len(jobs))

    def has_idle_bet(self, entry: Entry) -> bool:
        return self.outputs[entry].observed.bets and not self.settings.rules.betting

    def is_slowed_by_printing(self, entry: Entry) -> bool:
        is_slow = entry in self.results and self.results[entry].standing.is_slow
        return is_slow and self.outputs[entry].size > MUCH_PRINTING * self.settings.time_limit
