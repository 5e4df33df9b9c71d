"""Tasks done here, on our own processes or on anybody's executor, with results in order.

Each of our processes has a pipe of its own. The standard pool's processes share one, and it waits
for ever if a process is killed while it writes there.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from multiprocessing.connection import wait
from typing import Any, TypeVar

from ..core.errors import InputError, whole_number
from ..text.signals import signals_end_tidily
from .streams import NoKeyboard
from .watchdog import CHECK_EVERY, RunningPlayer, Watchdog

Answer = TypeVar("Answer")
Task = Callable[[], Answer]
OnProgress = Callable[[int, int], None]

AHEAD = 4  # Tasks in flight for each job: enough to keep it busy, and few, so memory stays flat.
EXECUTOR_JOBS = 64  # How many workers to keep busy on an executor of unknown size.
WINDOWS_MAX_JOBS = 61
NOTE_BYTES = 1000
SAFE_PATH, SET_BY_US = "PYTHONSAFEPATH", "blackjack"
STARTED_BY = "BLACKJACK_WORKER_STARTED_BY"  # A worker has it only until it is ready for tasks.
NO_MAIN_GUARD = (
    "no worker process could start: each runs your script again, so keep it in a file, with this"
    ' call under `if __name__ == "__main__":`, or use jobs=1'
)


@dataclass(frozen=True)
class SameProcessTask:
    """A task that goes on from the last one with the same number, and so needs the same process.

    Its work is given a dict, in which it finds whatever that one left.
    """

    number: int
    work: Callable[[dict[str, Any]], Any]

    def __call__(self) -> Any:
        return self.work(_left_by_tasks.setdefault(self.number, {}))


_left_by_tasks: dict[int, dict[str, Any]] = {}
_task_numbers = count()


class WorkerError(Exception):
    """A worker process died."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def cause_of_death(code: int) -> str:
    return f"killed by signal {-code}" if code < 0 else f"exit status {code}"


class Workers:
    """Use it in a `with`. With no `jobs` and no `executor`, the work is done on this thread."""

    def __init__(
        self,
        jobs: int | None = None,
        executor: Executor | None = None,
        on_progress: OnProgress = lambda done, of: None,
        on_running_player: Callable[[RunningPlayer], None] | None = None,
    ) -> None:
        self._jobs = None if jobs is None else whole_number("jobs", jobs, 1)
        self._executor = executor
        self.on_progress = on_progress
        self._on_running_player = on_running_player
        self.are_our_processes = not executor and (self._jobs or 1) > 1
        self._processes: list[_Worker] = []
        self._process_places: dict[int, int] = {}  # In `_processes`, by task number.
        self._undo = ExitStack()

    def __enter__(self) -> "Workers":
        if self.are_our_processes:
            if os.environ.get(STARTED_BY) not in (None, str(os.getpid())):
                os._exit(1)  # A new worker is running an unguarded script. Its parent says so.
            self._undo.enter_context(signals_end_tidily())
        return self

    def __exit__(self, *error: object) -> None:
        self._undo.close()

    def new_task_number(self) -> int:
        """What its tasks leave is dropped at the end of the `with`."""
        number = next(_task_numbers)
        self._undo.callback(_left_by_tasks.pop, number, None)
        return number

    def results(self, tasks: Iterable[Task[Answer]]) -> Iterator[Answer]:
        if self._executor:
            return _results_from(self._executor, self._jobs or EXECUTOR_JOBS, tasks)
        if self.are_our_processes:
            return self._results_from_processes(iter(tasks))
        return (task() for task in tasks)

    def _results_from_processes(self, tasks: Iterator[Task[Answer]]) -> Iterator[Answer]:
        jobs = self._jobs or 1
        if os.name == "nt":
            jobs = min(jobs, WINDOWS_MAX_JOBS)
        pending: deque[Future[Answer]] = deque()
        task = next(tasks, None)
        while True:
            while task and len(pending) < AHEAD * jobs:
                worker = self._idle_worker(task, jobs)
                if not worker:
                    break
                pending.append(worker.submit(task))
                task = next(tasks, None)
            busy = [worker for worker in self._processes if worker.future]
            if not pending:
                return
            if pending[0].done():
                yield pending.popleft().result()
                continue
            # In short waits, because on Windows Ctrl-C does not interrupt a long one.
            wait([worker.pipe for worker in busy], CHECK_EVERY)
            for worker in busy:
                worker.check(self._on_running_player)

    def _idle_worker(self, task: Task[Answer], jobs: int) -> "_Worker | None":
        """One that can do this task now, if there is any."""
        if isinstance(task, SameProcessTask):
            while len(self._processes) <= self._place_of(task, jobs):
                self._start_worker()
            worker = self._processes[self._place_of(task, jobs)]
            return None if worker.future else worker
        for worker in self._processes:
            if not worker.future:
                return worker
        return self._start_worker() if len(self._processes) < jobs else None

    def _place_of(self, task: SameProcessTask, jobs: int) -> int:
        return self._process_places.setdefault(task.number, len(self._process_places) % jobs)

    def _start_worker(self) -> "_Worker":
        worker = _Worker(is_watched=bool(self._on_running_player))
        self._undo.callback(worker.kill)
        self._processes.append(worker)
        return worker


def _results_from(executor: Executor, jobs: int, tasks: Iterable[Task[Answer]]) -> Iterator[Answer]:
    pending: deque[Future[Answer]] = deque()
    try:
        for task in tasks:
            if isinstance(task, SameProcessTask):  # An executor cannot promise that.
                pending.append(Future())
                pending[-1].set_result(task())
            else:
                pending.append(executor.submit(task))
            if len(pending) >= AHEAD * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


@contextmanager
def _environment_for_worker() -> Iterator[None]:
    """As a new Python starts, it would take a player called select.py for the real module."""
    os.environ.setdefault(SAFE_PATH, SET_BY_US)
    os.environ[STARTED_BY] = str(os.getpid())
    try:
        yield
    finally:
        _restore_environment()


def _restore_environment() -> None:
    os.environ.pop(STARTED_BY, None)
    if os.environ.get(SAFE_PATH) == SET_BY_US:
        del os.environ[SAFE_PATH]


class _Worker:
    """One of our processes, as its parent sees it."""

    def __init__(self, is_watched: bool) -> None:
        self.future: Future[Any] | None = None  # For the task that it is doing.
        self.pipe, its_end = multiprocessing.Pipe()
        self._has_started = multiprocessing.RawValue("b")
        self._note = multiprocessing.RawArray("c", NOTE_BYTES) if is_watched else None
        arguments = its_end, self._has_started, self._note
        self._process = multiprocessing.Process(target=_do_tasks, args=arguments)
        try:
            with _environment_for_worker():
                self._process.start()
        except (EOFError, ConnectionError):  # The fork server has died.
            raise InputError(NO_MAIN_GUARD) from None
        its_end.close()

    def submit(self, task: Task[Answer]) -> Future[Answer]:
        self.future = Future()
        with suppress(OSError):  # If it has died, `check` will say so.
            self.pipe.send_bytes(pickle.dumps(task))
        return self.future

    def check(self, on_running_player: Callable[[RunningPlayer], None] | None) -> None:
        """Take its answer if that is ready, and otherwise see what it is doing."""
        assert self.future
        try:
            if self.pipe.poll():
                answer, error = self.pipe.recv()
                if error:
                    self.future.set_exception(error)
                else:
                    self.future.set_result(answer)
                self.future = None
                return
        except (EOFError, OSError):
            self._process.join(1)
            raise self._death() from None
        if not self._process.is_alive():
            raise self._death()
        if on_running_player and self._note:
            parts = self._note.value.decode(errors="replace").split("\n")
            if len(parts) == len(RunningPlayer._fields):
                on_running_player(RunningPlayer(parts[0], parts[1], parts[2] == "True"))

    def _death(self) -> Exception:
        if not self._has_started.value and multiprocessing.get_start_method() != "fork":
            return InputError(NO_MAIN_GUARD)
        return WorkerError(f"a worker process died ({cause_of_death(self._process.exitcode or 0)})")

    def kill(self) -> None:
        """Asking it to end would mean waiting for any thread that a player has left."""
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _do_tasks(pipe: Any, has_started: Any, note: Any) -> None:
    """All that a worker process does."""

    def write_note(running: RunningPlayer) -> None:
        text = "\n".join(str(part).replace("\n", " ")[:80] for part in running)
        note.value = text.encode(errors="replace")

    has_started.value = True
    _restore_environment()  # A player's own subprocesses must not inherit it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    sys.stdin = NoKeyboard()
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if note is not None:
        Watchdog().start(write_note)
    with suppress(EOFError, OSError):  # The parent has gone.
        while True:
            pipe.send(_answer_or_error(pipe.recv_bytes()))


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)


def _answer_or_error(pickled: bytes) -> tuple[Any, BaseException | None]:
    try:
        task = pickle.loads(pickled)
    except (AttributeError, ImportError) as error:
        cure = "put the player in a .py file and give its path, or use jobs=1"
        return None, InputError(f"a new process cannot find a player's class ({error}): {cure}")
    try:
        return task(), None
    except BaseException as error:
        return None, error
    finally:
        with suppress(AttributeError, OSError, ValueError):
            sys.stdout.flush()
