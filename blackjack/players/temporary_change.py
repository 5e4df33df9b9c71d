"""A process has one working folder and one `sys.modules`, so only one thread may change them."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

# Python announces these just before it uses a file, whose name comes first among the details.
FILE_EVENTS = {"open", "os.listdir", "os.scandir", "os.mkdir", "os.remove", "os.rename"}
FILE_EVENTS |= {"sqlite3.connect"}
# These functions of `os` are not announced. `os.path.exists` and `abspath` are built on them.
UNANNOUNCED_FUNCTIONS = ("stat", "lstat", "getcwd")
LONGEST_WAIT = 10.0  # Seconds. The player that is being made might need a thread that waits.
TIME_TO_OPEN = 0.002  # Seconds, for a file that another thread had already begun to open.


class _Process:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.changes: list[TemporaryChange] = []  # The latest is last.
        self.folder: str | None = None  # The one that `enter_folder` has entered.
        self.waiting_threads: set[int | None] = set()  # They may not use relative names just now.
        self.has_audit_hook = False


process = _Process()


class TemporaryChange:
    """Use it in a `with`. It keeps other players out, and undoes its steps at the end.

    With `ExitStack` in its place, two players at one table would take twice as long.
    """

    def __enter__(self) -> "TemporaryChange":
        self._lock = process.lock
        self._lock.acquire()
        self._steps: list[Callable[[], object]] = [process.changes.pop]
        process.changes.append(self)
        return self

    def undo_by(self, step: Callable[..., object], *args: object) -> None:
        self._steps.append(partial(step, *args))

    def undo(self) -> None:
        while self._steps:
            self._steps.pop()()

    def __exit__(self, *error: object) -> None:
        try:
            self.undo()
        finally:
            self._lock.release()


def stop_waiting_for_stuck_player() -> None:
    """Undo its changes now, so that it has none left to undo under a rival if it ever wakes."""
    while process.changes:
        process.changes[-1].undo()
    process.lock = threading.RLock()  # It keeps the old one.


def enter_folder(folder: str, change: TemporaryChange) -> None:
    if folder == process.folder:
        return
    change.undo_by(_go_back, os.getcwd(), process.folder)
    with suppress(FileNotFoundError):  # A player that is loaded can outlive its folder.
        os.chdir(folder)
    process.folder = folder


def _go_back(folder: str, entered: str | None) -> None:
    process.folder = entered
    os.chdir(folder)


@contextmanager
def in_folder(folder: Path) -> Iterator[None]:
    with TemporaryChange() as change:
        enter_folder(str(folder), change)
        yield


@contextmanager
def other_threads_waiting() -> Iterator[None]:
    """A program's other threads wait before they use a relative name, until we are back.

    Without this, a listener's log would land in the folder of a player that is being made.
    """
    with TemporaryChange() as change:
        others = {thread.ident for thread in threading.enumerate()} - {threading.get_ident()}
        if others:
            if not process.has_audit_hook:  # It can never be taken away, so it comes late.
                process.has_audit_hook = True
                sys.addaudithook(_wait_before_file_event)
            change.undo_by(setattr, process, "waiting_threads", process.waiting_threads)
            process.waiting_threads = others
            for name in UNANNOUNCED_FUNCTIONS:
                function = getattr(os, name)
                change.undo_by(setattr, os, name, function)
                setattr(os, name, partial(_wait_and_call, function))
            time.sleep(TIME_TO_OPEN)
        yield


def _wait_before_file_event(event: str, details: tuple[Any, ...]) -> None:
    if event in FILE_EVENTS:
        _wait_for_own_folder(details[0])


def _wait_and_call(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    _wait_for_own_folder(args[0] if args else None)
    return function(*args, **kwargs)


def _wait_for_own_folder(name: Any) -> None:
    if threading.get_ident() not in process.waiting_threads:
        return
    name = name or os.curdir
    if isinstance(name, int) or os.path.isabs(name):
        return
    lock = process.lock
    if lock.acquire(timeout=LONGEST_WAIT):
        lock.release()
