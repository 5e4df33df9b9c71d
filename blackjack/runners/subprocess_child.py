"""Inside an entry's own process: load it, time it, and leave a note of whatever ends it."""

import faulthandler
import mmap
import os
import pickle
import struct
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from ..core.errors import InputError, PlayerError
from ..core.player import Player, has_own, real_player
from ..core.rules import Rules
from ..players.catalogue import notices_for
from ..players.entry import Entry
from ..players.hand_ins.fresh_copy import fresh_copy
from ..players.hand_ins.own_files import name_in
from ..players.hand_ins.temporary import is_lack_of_room
from ..players.home import home_of
from ..players.loader import NoPlayer
from ..players.proxy import PlayerProxy
from ..players.temporary_change import TemporaryChange
from .streams import NoKeyboard, stream_to
from .watchdog import own_line

COPY = "entry-"  # With its number, the folder that an entry's files are copied into.
LONGEST_FAULT = 400  # Characters.
MEMORY_CAP = 2 * 1024**3
# Which entry was called last, the rounds that were finished, when that was, and whether the call
# is still running.
STATUS = struct.Struct("qqd?")
DISK_IS_FULL = -1  # In place of the entry's number.
WATCH_EVERY = 0.05  # Seconds.
ALARM_DELAY = 0.2  # Seconds beyond the patience. The parent waits a little longer than this.


class Fault(NamedTuple):
    culprit: int  # Which of the job's entries.
    problem: str  # One of: broken, no player, raised, illegal answer, exited, died, stuck.
    message: str  # One line, with the cause and the place.
    round_number: int = 0
    details: str = ""
    answer: str = ""  # An illegal one.


class Observed(NamedTuple):
    """What a job's first entry turned out to do, whether it finished or not."""

    bets: bool = False
    files_read: frozenset[str] = frozenset()  # Named from the top of its copy.


class Supervisor:
    def __init__(self, folder: Path, patience: float) -> None:
        with (folder / "status").open("r+b") as file:
            self._status = mmap.mmap(file.fileno(), 0)
        self._dump = (folder / "dump").open("w")
        self._folder = folder
        self._patience = patience
        self._parent = os.getppid()
        self._players: list[Player] = []
        self._names: list[str] = []
        self._running = 0
        self._stay = ExitStack()  # It lasts as long as the process.
        self._root: Path | None = None
        self._opened: set[Path] = set()
        self.rounds_done: Callable[[], int] = lambda: -1  # Play has not begun.
        self.seconds: list[float] = []  # That each entry has spent playing.
        faulthandler.enable(self._dump)
        threading.Thread(target=self._watch, daemon=True).start()

    def load(self, entry: Entry, rules: Rules) -> Player:
        self.seconds.append(0.0)
        entry = fresh_copy(entry, self._folder / f"{COPY}{len(self._players)}")
        if entry.files and not self._players:
            self._root = entry.files.root
            sys.addaudithook(self._note_file)
        timed_call = partial(self.timed_call, len(self._players))
        player: Player = timed_call(entry.make)
        home = home_of(real_player(player))
        if home and not self._players:  # Others in a heat go home for each call.
            home.enter(self._stay.enter_context(TemporaryChange()))
        for notice in notices_for(player, rules):
            print(f"blackjack: {notice}", file=sys.stderr)
        self._players.append(real_player(player))
        self._names.append(entry.name_for(player))
        self.seconds[-1] = 0.0
        return PlayerProxy(player, timed_call)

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
        bets = any(has_own(player, "bet") for player in self._players[:1])
        return Observed(bets, frozenset(names))

    def timed_call(self, place: int, work: Callable[[], Any]) -> Any:
        self._running = place
        start = time.perf_counter()
        STATUS.pack_into(self._status, 0, place, self.rounds_done(), start, True)
        try:
            return work()
        finally:
            self.seconds[place] += time.perf_counter() - start
            self._status[-1] = False

    def _watch(self) -> None:
        """Note the line that a stuck entry is on. It is for the parent to end the process."""
        while os.getppid() == self._parent:
            # This alarm is for an entry that never lets another thread run. We keep putting it
            # off, because it can crash the process if it reads a stack that is changing.
            faulthandler.dump_traceback_later(self._patience + ALARM_DELAY, True, self._dump)
            time.sleep(WATCH_EVERY)
            *_, start, is_in_call = STATUS.unpack_from(self._status)
            if is_in_call and time.perf_counter() > start + self._patience:
                print("Timeout", file=self._dump, flush=True)  # As the alarm's own note begins.
                faulthandler.dump_traceback(self._dump)
        _leave(1)

    def exit_with_note(self, status: int) -> NoReturn:
        faulthandler.dump_traceback(self._dump)
        _leave(status)

    def leave_if_disk_is_full(self, error: BaseException) -> None:
        """The status has its room on the disk already, so it can still tell the parent."""
        if is_lack_of_room(error):
            STATUS.pack_into(self._status, 0, DISK_IS_FULL, -1, 0.0, False)
            _leave(1)

    def fault_from(self, error: BaseException) -> Fault:
        place, number = self._running, self.rounds_done() + 1
        if isinstance(error, NoPlayer):
            return Fault(place, "no player", str(error))
        if isinstance(error, InputError):
            return Fault(place, "broken", str(error))
        if not isinstance(error, PlayerError):  # Such as a KeyboardInterrupt of its own making.
            what = f"raised {type(error).__name__}"
            return Fault(place, "raised", with_place(what, _line_of(error), number), number)
        line = _line_of(error.__cause__) if error.__cause__ else self._start_of(error.method)
        message = with_place(error.summary, line, error.round_number)
        error.player = self._names[place]
        return Fault(place, error.kind, message, error.round_number, str(error), error.answer)

    def _start_of(self, method: str) -> str:
        code = getattr(getattr(self._players[self._running], method), "__code__", None)
        return own_line([(__file__, 0), (code.co_filename, code.co_firstlineno)]) if code else ""


def with_place(what: str, line: str, round_number: int) -> str:
    places = [line, f"round {round_number:,}" if round_number else "while loading"]
    return f"{' '.join(what.split())[:LONGEST_FAULT]} ({', '.join(filter(None, places))})"


def _line_of(error: BaseException) -> str:
    return own_line(
        (f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)
    )


_leave = os._exit


def main() -> NoReturn:
    folder = Path(sys.argv[1])
    work, patience = pickle.loads((folder / "job").read_bytes())
    supervisor = Supervisor(folder, patience)
    sys.stdin, sys.stdout, sys.stderr = NoKeyboard(), stream_to(1), stream_to(2)
    sys.dont_write_bytecode = True  # For a module that is found outside the copy.
    # What lies in the folder where the command was typed will not be handed in.
    sys.path[:] = [place for place in sys.path if Path(place).resolve() != Path.cwd()]
    os._exit = supervisor.exit_with_note
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        result = work(supervisor)
    except BaseException as error:
        supervisor.leave_if_disk_is_full(error)
        result = supervisor.fault_from(error)
    try:
        (folder / "result").write_bytes(pickle.dumps((result, supervisor.observed())))
    except OSError as error:
        supervisor.leave_if_disk_is_full(error)
        raise
    _leave(0)  # Without waiting for any thread that the entry has left.
