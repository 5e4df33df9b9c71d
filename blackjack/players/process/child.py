"""Inside a player's process: do the parent's work, and keep a note of how it is going."""

import faulthandler
import gc
import io
import multiprocessing.connection
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import Any, NoReturn, TypeVar

from ...core.player import METHODS, Player, has_own
from ...text.missing_file import explain_missing_file
from .generators import seed_numpy_at_import
from .messages import ANSWER, ERROR, PROGRESS, WANTS_INPUT, SentError
from .status import (
    ALARM_DELAY,
    CALL_START,
    CHECK_EVERY,
    IS_WORKING,
    NOTE_START,
    ROUND,
    SECONDS,
    SLOW,
    Status,
)

Answer = TypeVar("Answer")

MEMORY_CAP = 2 * 1024**3
TIME_FOR_THREADS = 2.0  # Seconds after the last work. A thread that is left might never end.
NO_KEYBOARD = "a player cannot use input(): all that it may know is in its view"

# `main` sets these.
status: Status
_requests: Any
_answers: Any

_note_lock = threading.Lock()

# These hold players. A `__del__` could save nothing if it waited for Python to shut down.
emptied_at_end: list[dict[int, Any]] = []


def main() -> None:
    global status, _requests, _answers
    *pipes, note = map(int, sys.argv[2:])
    _requests, _answers, stop_pipe = map(_open_pipe, pipes)
    note = _open_file(note)
    status = Status(note)
    del sys.argv[1:]
    has_keyboard, patience, is_limited = _requests.recv()
    sys.stdin = io.TextIOWrapper(io.BufferedReader(_Keyboard(has_keyboard)), "utf-8", "replace")
    signal.signal(signal.SIGINT, _interrupt)
    seed_numpy_at_import()
    os.lseek(note, NOTE_START, os.SEEK_SET)
    faulthandler.enable(note)
    if is_limited:
        _set_limits(note)
    threading.Thread(target=_watch, args=[stop_pipe, note, patience], daemon=True).start()
    with suppress(EOFError, OSError):  # The parent has gone.
        while request := _requests.recv_bytes():
            _answers.send_bytes(_reply_to(request))
    for players in emptied_at_end:
        players.clear()
    gc.collect()


def _open_pipe(handle: int) -> Any:
    """The player's own subprocesses must not keep it open, or nobody would see us end."""
    if sys.platform == "win32":
        os.set_handle_inheritable(handle, False)
        return multiprocessing.connection.PipeConnection(handle)
    os.set_inheritable(handle, False)
    pipe = multiprocessing.connection.Connection(handle)
    os.register_at_fork(after_in_child=pipe.close)
    return pipe


def _open_file(handle: int) -> int:
    if sys.platform == "win32":
        import msvcrt

        handle = msvcrt.open_osfhandle(handle, os.O_RDWR)
    os.set_inheritable(handle, False)
    return handle


def _reply_to(request: bytes) -> bytes:
    try:
        try:
            status.numbers[IS_WORKING] = True
            work, args = pickle.loads(request)
            return pickle.dumps((ANSWER, work(*args)))
        finally:
            status.numbers[IS_WORKING] = False
    except BaseException as error:
        explain_missing_file(error)
        return pickle.dumps((ERROR, SentError.of(error)))


def _interrupt(number: int, frame: object) -> None:
    """The parent passes Ctrl-C on. It ends the work, and the players live on."""
    if status.numbers[IS_WORKING]:
        status.numbers[IS_WORKING] = False
        raise KeyboardInterrupt


def report_progress(done: int, of: int) -> None:
    _answers.send((PROGRESS, (done, of)))


class _Keyboard(io.FileIO):
    """Lines come through the parent. If each of us read ahead, one would lose the other's."""

    def __init__(self, is_allowed: bool) -> None:
        super().__init__(0, closefd=False)
        self._is_allowed = is_allowed
        self._unread = b""

    def readinto(self, buffer: Any) -> int:
        if not self._is_allowed:
            raise EOFError(NO_KEYBOARD)
        if threading.current_thread() is not threading.main_thread():
            return super().readinto(buffer) or 0  # The parent may not be listening.
        if not self._unread:
            _answers.send((WANTS_INPUT, None))
            self._unread = _requests.recv().encode(errors="replace")
        taken, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        buffer[: len(taken)] = taken
        return len(taken)

    readall = io.RawIOBase.readall  # FileIO's own would not use `readinto`.


def _set_limits(note: int) -> None:
    exit_at_once = os._exit

    def exit_with_note(code: int) -> NoReturn:
        # We keep the lock, so that `_watch` cannot clear this note. In a fork it may never be free.
        _note_lock.acquire(timeout=SLOW)
        faulthandler.dump_traceback(note)
        exit_at_once(code)

    vars(os)["_exit"] = exit_with_note  # So that a student is told the line.
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _watch(stop_pipe: Any, note: int, patience: float | None) -> None:
    """Note the line that a slow player is on, until the parent lets go of us or dies."""
    with suppress(OSError):  # On Windows, that is how a closed pipe shows.
        while True:
            if patience:
                # This alarm is for a player that never lets another thread run. We keep putting it
                # off, because it can crash the process if it reads a stack that is changing.
                faulthandler.dump_traceback_later(patience + ALARM_DELAY, file=note)
            if stop_pipe.poll(CHECK_EVERY):
                break
            with _note_lock:
                status.clear_note()
                os.lseek(note, NOTE_START, os.SEEK_SET)
            if status.seconds_in_call > min(SLOW, patience or SLOW) - CHECK_EVERY:
                faulthandler.dump_traceback(note)
    faulthandler.cancel_dump_traceback_later()
    time.sleep(TIME_FOR_THREADS)
    has_threads = any(one.is_alive() and not one.daemon for one in threading.enumerate())
    if has_threads:  # Otherwise Python is running the player's `atexit`, which may save its files.
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)


def timed_loading(load: Callable[[], Answer]) -> Answer:
    """A player can be stuck while it loads, but that time does not count against it."""
    numbers = status.numbers
    numbers[ROUND] = 0
    numbers[CALL_START] = perf_counter()
    try:
        answer = load()
    finally:
        numbers[CALL_START] = 0
    numbers[ROUND] = 1
    return answer


def timed(player: Player, method: str) -> Callable[[Any], Any]:
    """One of its methods, which keeps the status up to date."""
    numbers = status.numbers
    takes_view = method not in ("card_received", "end_round")

    def call(given: Any) -> Any:
        if takes_view:
            numbers[ROUND] = given.round_number
        start = numbers[CALL_START] = perf_counter()
        try:
            return getattr(player, method)(given)
        finally:
            numbers[CALL_START] = 0
            numbers[SECONDS] += perf_counter() - start

    return call


class TimedPlayer(Player):
    """What a table in the player's own process plays with."""

    def __init__(self, player: Player) -> None:
        self.proxied = player
        self.name = str(player.name)
        methods = {method for method in METHODS if has_own(player, method)}
        if methods & {"card_received", "end_round"}:
            methods.add("new_round")  # It tells us the round, which those two do not.
        for method in methods:
            setattr(self, method, timed(player, method))
