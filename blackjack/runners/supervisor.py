"""Inside a tournament's process: load the entries, time them, and say whose fault ended play."""

import os
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ..core.errors import InputError, PlayerError, ProcessEnded, calls_of, place_in_play
from ..core.player import Player, has_own
from ..core.rules import Rules
from ..players.catalogue import notices_for, on_real_player
from ..players.entry import Entry
from ..players.hand_ins.fresh_copy import fresh_copy
from ..players.hand_ins.own_files import name_in
from ..players.hand_ins.temporary import stop_if_full
from ..players.process import child
from ..players.process.loading import NoPlayer, classes_passed_over
from ..players.process.processes import Processes
from ..players.process.stand_in import process_of
from ..players.process.status import SECONDS, own_line
from ..players.proxy import PlayerProxy
from ..text.missing_file import explain_missing_file

TIME_LIMIT = 10.0  # Seconds that an entry may spend in its own code, over a whole tournament.
COPY = "entry-"  # With its number, the folder that an entry's files are copied into.
LONGEST_FAULT = 400  # Characters.

Job = Callable[["Supervisor"], Any]


class Fault(NamedTuple):
    culprit: int  # Which of the job's entries.
    problem: str  # One of: broken, no player, raised, illegal answer, exited, died, stuck.
    message: str  # One line, with the cause and the place.
    round_number: int = 0
    details: str = ""
    answer: str = ""  # An illegal one.

    @classmethod
    def of_ending(cls, error: ProcessEnded, culprit: int = 0) -> "Fault":
        return cls(culprit, error.kind, f"{error.problem} ({error.place})", error.round_number)


class Observed(NamedTuple):
    """What a lone entry turned out to do, whether it finished or not."""

    name: str = ""  # What it goes by.
    bets: bool = False
    files_read: frozenset[str] = frozenset()  # Named from the top of its copy.
    other_classes: tuple[str, ...] = ()  # Players in its file that were passed over.


def supervise(job: Job, folder: Path, patience: float) -> tuple[Any, Observed]:
    """What the job returns, or else a Fault. The entries' files are copied into the `folder`."""
    sys.dont_write_bytecode = True  # For a module that is found outside the copy.
    with Processes(has_keyboard=False, patience=patience, is_limited=True) as processes:
        supervisor = Supervisor(folder, processes)
        try:
            result = job(supervisor)
        except BaseException as error:
            stop_if_full(error)
            result = supervisor.fault_from(error)
    return result, supervisor.observed()


class Supervisor:
    def __init__(self, folder: Path, processes: Processes) -> None:
        self._folder = folder
        self._processes = processes
        self._players: list[Player] = []
        self._names: list[str] = []
        self._running = 0  # The place of the entry that was called last.
        self._times_made: Counter[Path | None] = Counter()
        self._root: Path | None = None
        self._opened: set[Path] = set()

    def load(self, entry: Entry, rules: Rules) -> Player:
        """The job's only entry, which has this process to itself."""
        entry = self.copy(entry)
        if entry.files:
            self._root = entry.files.root
            sys.addaudithook(self._note_file)
        player = entry.make_in_own_process()
        for notice in notices_for(player, rules):
            print(f"blackjack: {notice}", file=sys.stderr)
        return self._keep(entry, player)

    def load_rival(self, entry: Entry, seed: str) -> Player:
        """One of several at a table. If it is a Python file, it gets a process of its own."""
        place = self._running = len(self._players)
        seed = entry.seed_among_rivals(seed, self._times_made)
        player = self._keep(entry, self.copy(entry).make(self._processes, seed))

        def call(method: str, given: object) -> Any:
            self._running = place
            return getattr(player, method)(given)

        return PlayerProxy(player, call)

    def copy(self, entry: Entry) -> Entry:
        return fresh_copy(entry, self._folder / f"{COPY}{len(self._players)}")

    def _keep(self, entry: Entry, player: Player) -> Player:
        self._players.append(player)
        self._names.append(entry.name_for(player))
        return player

    def seconds(self, place: int = 0) -> float:
        """That an entry has spent playing. Each is timed in the process where it runs."""
        process = process_of(self._players[place])
        return process.seconds if process else child.status.numbers[SECONDS]

    def _note_file(self, event: str, args: tuple[Any, ...]) -> None:
        """Python calls this as any file is opened, so nobody need guess which are data."""
        if event == "open" and not isinstance(args[0], int) and not args[2] & os.O_WRONLY:
            self._opened.add(Path(os.path.abspath(os.fsdecode(args[0]))))

    def observed(self) -> Observed:
        names = [
            name_in(self._root, file)
            for file in list(self._opened)
            if self._root and file.is_relative_to(self._root)
        ]
        if not self._players:
            return Observed(files_read=frozenset(names))
        bets = has_own(self._players[0], "bet")
        return Observed(self._names[0], bets, frozenset(names), classes_passed_over())

    def fault_from(self, error: BaseException) -> Fault:
        place = self._running
        explain_missing_file(error)
        ending = error if isinstance(error, ProcessEnded) else error.__cause__
        if isinstance(ending, ProcessEnded):
            return Fault.of_ending(ending, place)
        if isinstance(error, NoPlayer):
            return Fault(place, "no player", str(error))
        if isinstance(error, InputError):
            return Fault(place, "broken", str(error))
        if not isinstance(error, PlayerError):  # Such as a KeyboardInterrupt of its own making.
            process = process_of(self._players[place]) if self._players[place:] else None
            number = (process.status if process else child.status).round_number
            message = _with_place(f"raised {type(error).__name__}", _line_of(error), number)
            return Fault(place, "raised", message, number)
        if error.__cause__:
            line = _line_of(error.__cause__)
        else:
            line = on_real_player(self._players[place], _start_of, error.method)
        message = _with_place(error.summary, line, error.round_number)
        error.player = self._names[place]
        return Fault(place, error.kind, message, error.round_number, str(error), error.answer)


def _start_of(player: Player, method: str) -> str:
    code = getattr(getattr(player, method), "__code__", None)
    return own_line([(__file__, 0), (code.co_filename, code.co_firstlineno)]) if code else ""


def _with_place(what: str, line: str, round_number: int) -> str:
    return f"{' '.join(what.split())[:LONGEST_FAULT]} ({place_in_play(line, round_number)})"


def _line_of(error: BaseException) -> str:
    return own_line((file, line) for file, line, _, _ in calls_of(error))
