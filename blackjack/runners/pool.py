"""Tasks done here, on our own processes or on anybody's executor, with results in order."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from ..core.errors import InputError, whole_number
from .streams import NoKeyboard
from .watchdog import CHECK_EVERY, RunningPlayer, Watchdog

Result = TypeVar("Result")
Task = Callable[[], Result]
OnProgress = Callable[[int, int], None]

AHEAD = 4  # Tasks in flight for each job: enough to keep it busy, and few, so memory stays flat.
EXECUTOR_JOBS = 64  # How many workers to keep busy on an executor of unknown size.
WINDOWS_MAX_JOBS = 61
NOTE_BYTES = 1000
NO_MAIN_GUARD = (
    "no worker process could start: each runs your script again, so keep it in a file, with this"
    ' call under `if __name__ == "__main__":`, or use jobs=1'
)


class WorkerError(Exception):
    """A worker process died."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def cause_of_death(code: int) -> str:
    return f"killed by signal {-code}" if code < 0 else f"exit status {code}"


@dataclass
class Workers:
    """With no `jobs` and no `executor`, the work is done on this thread."""

    jobs: int | None = None
    executor: Executor | None = None
    on_progress: OnProgress = lambda done, of: None
    on_running_player: Callable[[RunningPlayer], None] | None = (
        None  # Of a player running in one of ours.
    )

    def __post_init__(self) -> None:
        if self.jobs is not None:
            self.jobs = whole_number("jobs", self.jobs, 1)

    @property
    def are_our_processes(self) -> bool:
        return not self.executor and (self.jobs or 1) > 1

    def do(
        self, tasks: Iterable[Task[Result]], count: int, collect: Callable[[Result], None]
    ) -> None:
        if self.executor:
            _do_on(self.executor, self.jobs or EXECUTOR_JOBS, tasks, collect)
        elif self.are_our_processes:
            self._do_on_processes(min(self.jobs or 1, count), tasks, collect)
        else:
            for task in tasks:
                collect(task())

    def _do_on_processes(
        self, jobs: int, tasks: Iterable[Task[Result]], collect: Callable[[Result], None]
    ) -> None:
        if getattr(multiprocessing.current_process(), "_inheriting", False):
            os._exit(1)  # This is a new worker, running an unguarded script. Its parent says so.
        pool = _Pool(
            min(jobs, WINDOWS_MAX_JOBS) if os.name == "nt" else jobs, self.on_running_player
        )
        try:
            _do_on(
                pool, jobs, (partial(_do_in_worker, pickle.dumps(task)) for task in tasks), collect
            )
        except (BrokenExecutor, EOFError, ConnectionError):
            if not pool.has_started.value and multiprocessing.get_start_method() != "fork":
                raise InputError(NO_MAIN_GUARD) from None
            raise WorkerError(f"a worker process died ({pool.cause_of_death()})") from None
        finally:
            pool.kill()  # Or it would wait for any thread that a player has left.
            pool.shutdown()


def _do_on(
    executor: Executor, jobs: int, tasks: Iterable[Task[Result]], collect: Callable[[Result], None]
) -> None:
    pending: deque[Future[Result]] = deque()

    def collect_next() -> None:
        # In short waits, because on Windows Ctrl-C does not interrupt a long one.
        while isinstance(executor, _Pool) and not pending[0].done():
            wait([pending[0]], CHECK_EVERY)
            executor.report_running_player()
        collect(pending.popleft().result())

    try:
        for task in tasks:
            pending.append(executor.submit(task))
            if len(pending) >= AHEAD * jobs:
                collect_next()
        while pending:
            collect_next()
    finally:
        if not isinstance(executor, _Pool):  # Ours is killed, and cancelling would race with that.
            for future in pending:
                future.cancel()


class _Pool(ProcessPoolExecutor):
    """The standard pool offers no way to reach its workers before Python 3.14."""

    def __init__(
        self, jobs: int, on_running_player: Callable[[RunningPlayer], None] | None
    ) -> None:
        self._on_running_player = on_running_player
        # Every worker writes there. One that is stuck soon has it to itself.
        self._running = multiprocessing.RawArray("c", NOTE_BYTES) if on_running_player else None
        self.has_started = multiprocessing.RawValue("b")
        super().__init__(
            jobs, initializer=_start_worker, initargs=(self.has_started, self._running)
        )
        self._workers = self._processes

    def report_running_player(self) -> None:
        if self._on_running_player and self._running:
            fields = self._running.value.decode(errors="replace").split("\n")
            if len(fields) == len(RunningPlayer._fields):
                self._on_running_player(RunningPlayer(fields[0], fields[1], fields[2] == "True"))

    def kill(self) -> None:
        for worker in list(self._workers.values()):
            worker.kill()

    def cause_of_death(self) -> str:
        self.shutdown()  # The pool ends the other workers with SIGTERM.
        codes = [worker.exitcode or 0 for worker in self._workers.values()]
        return cause_of_death(min(codes, key=lambda code: code == -signal.SIGTERM, default=0))


def _start_worker(has_started: Any, running: Any) -> None:
    def note(seen: RunningPlayer) -> None:
        text = "\n".join(str(field).replace("\n", " ")[:80] for field in seen)
        running.value = text.encode(errors="replace")

    has_started.value = True
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    sys.stdin = NoKeyboard()
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if running is not None:
        Watchdog().start(note)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do_in_worker(pickled: bytes) -> Any:
    try:
        task = pickle.loads(pickled)
    except (AttributeError, ImportError) as error:
        cure = "put the player in a .py file and give its path, or use jobs=1"
        raise InputError(f"a new process cannot find a player's class ({error}): {cure}") from None
    try:
        return task()
    finally:
        with suppress(AttributeError, OSError, ValueError):
            sys.stdout.flush()
