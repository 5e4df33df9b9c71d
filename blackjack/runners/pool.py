"""Tasks done here, on our own processes or on anybody's executor, with results in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count
from multiprocessing.connection import wait
from typing import Any, TypeVar

from ..core.errors import whole_number
from ..players.entry import Entry
from ..players.process.child import emptied_at_end
from ..players.process.parent import PlayerProcess
from ..players.process.processes import Processes
from ..players.process.status import CHECK_EVERY
from ..text.signals import signals_end_tidily
from .worker import STARTED_BY, Worker

Answer = TypeVar("Answer")
Task = Callable[[], Answer]
OnProgress = Callable[[int, int], None]

AHEAD = 4  # Tasks in flight for each job: enough to keep it busy, and few, so memory stays flat.
EXECUTOR_JOBS = 64  # How many workers to keep busy on an executor of unknown size.
WINDOWS_MAX_JOBS = 61


@dataclass(frozen=True)
class SameProcessTask:
    """A task that goes on from the last one with the same number, and so needs the same process.

    Its work is given a dict, in which it finds whatever that one left.
    """

    number: int
    work: Callable[[dict[str, Any]], Any]

    def __call__(self) -> Any:
        return self.work(_left_by_tasks.setdefault(self.number, {}))


@dataclass(frozen=True)
class PlayersTask:
    """A task for the process of an entry that has one."""

    entry: Entry
    task: Task[Any]

    def __call__(self) -> Any:
        """On an executor, whose workers may keep no process from one task to the next."""
        with Processes() as processes:
            return processes.start(self.entry.name).run(self.task)

    @property
    def needs_one_process(self) -> bool:
        return isinstance(self.task, SameProcessTask) or bool(self.entry.originals_process)


def _forget_task(number: int) -> None:
    _left_by_tasks.pop(number, None)


_left_by_tasks: dict[int, dict[str, Any]] = {}
_task_numbers = count()
emptied_at_end.append(_left_by_tasks)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Use it in a `with`. With no `jobs` and no `executor`, the work is done on this thread."""

    def __init__(
        self,
        jobs: int | None = None,
        executor: Executor | None = None,
        on_progress: OnProgress = lambda done, of: None,
        processes: Processes | None = None,
    ) -> None:
        """The players' own `processes` are ended at the end of the `with`."""
        self._jobs = None if jobs is None else whole_number("jobs", jobs, 1)
        self._executor = executor
        self.on_progress = on_progress
        self.are_our_processes = not executor and (self._jobs or 1) > 1
        self._workers: list[Worker] = []
        self._worker_places: dict[int, int] = {}  # In `_workers`, by task number.
        self._players_workers: dict[object, list[_PlayersWorker]] = {}
        self._undo = ExitStack()
        self._processes = self._undo.enter_context(processes or Processes())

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
        self._undo.callback(_forget_task, number)
        return number

    def results(self, tasks: Iterable[Task[Answer]]) -> Iterator[Answer]:
        if self._executor:
            return self._results_from(self._executor, tasks)
        if self.are_our_processes:
            return self._results_from_processes(iter(tasks))
        return map(self._do, tasks)

    def _do(self, task: Task[Answer]) -> Answer:
        """Here and now, or in a player's process while we wait."""
        if not isinstance(task, PlayersTask):
            return task()
        worker = self._idle_players_worker(task)
        assert worker
        worker.note(task)
        answer: Answer = worker.process.run(task.task)
        return answer

    def _results_from(self, executor: Executor, tasks: Iterable[Task[Answer]]) -> Iterator[Answer]:
        pending: deque[Future[Answer]] = deque()
        try:
            for task in tasks:
                is_players = isinstance(task, PlayersTask) and task.needs_one_process
                if is_players or isinstance(task, SameProcessTask):  # No executor promises that.
                    pending.append(Future())
                    pending[-1].set_result(self._do(task))
                else:
                    pending.append(executor.submit(task))
                if len(pending) >= AHEAD * (self._jobs or EXECUTOR_JOBS):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()

    def _results_from_processes(self, tasks: Iterator[Task[Answer]]) -> Iterator[Answer]:
        jobs = self._jobs or 1
        if os.name == "nt":
            jobs = min(jobs, WINDOWS_MAX_JOBS)
        pending: deque[Future[Answer]] = deque()
        task = next(tasks, None)
        while True:
            while task and len(pending) < AHEAD * jobs and len(self._busy) < jobs:
                worker = self._idle_worker(task, jobs)
                if not worker:
                    break
                pending.append(worker.submit(task))
                task = next(tasks, None)
            if not pending:
                return
            if pending[0].done():
                yield pending.popleft().result()
                continue
            # In short waits, because on Windows Ctrl-C does not interrupt a long one.
            wait([worker.pipe for worker in self._busy], CHECK_EVERY)
            for worker in self._busy:
                worker.check()

    @property
    def _busy(self) -> list["Worker | _PlayersWorker"]:
        workers: list[Worker | _PlayersWorker] = [*self._workers]
        for own in self._players_workers.values():
            workers += own
        return [worker for worker in workers if worker.future]

    def _idle_worker(self, task: Task[Answer], jobs: int) -> "Worker | _PlayersWorker | None":
        """One that can do this task now, if there is any."""
        if isinstance(task, PlayersTask):
            return self._idle_players_worker(task)
        if isinstance(task, SameProcessTask):
            while len(self._workers) <= self._place_of(task, jobs):
                self._start_worker()
            worker = self._workers[self._place_of(task, jobs)]
            return None if worker.future else worker
        idle = next((worker for worker in self._workers if not worker.future), None)
        return idle or self._start_worker()

    def _idle_players_worker(self, task: PlayersTask) -> "_PlayersWorker | None":
        originals = task.entry.originals_process
        workers = self._players_workers.setdefault(originals or task.entry.name, [])
        idle = next((worker for worker in workers if not worker.future), None)
        if idle or (workers and task.needs_one_process):
            return idle
        workers.append(_PlayersWorker(originals or self._processes.start(task.entry.name)))
        self._undo.callback(workers[-1].let_go)
        return workers[-1]

    def _place_of(self, task: SameProcessTask, jobs: int) -> int:
        return self._worker_places.setdefault(task.number, len(self._worker_places) % jobs)

    def _start_worker(self) -> "Worker":
        worker = Worker()
        self._undo.callback(worker.kill)
        self._workers.append(worker)
        return worker


class _PlayersWorker:
    """A player's own process, which is given tasks as one of ours is."""

    def __init__(self, process: PlayerProcess) -> None:
        self.process = process
        self.pipe = process.answers
        self.future: Future[Any] | None = None
        self._task_numbers: set[int] = set()

    def note(self, task: PlayersTask) -> None:
        """A program's own process lasts longer than the run, and must not keep what tasks leave."""
        if task.entry.originals_process and isinstance(task.task, SameProcessTask):
            self._task_numbers.add(task.task.number)

    def submit(self, task: Any) -> Future[Any]:
        self.note(task)
        self.process.lock.acquire()
        self.future = Future()
        self.process.send(task.task)
        return self.future

    def check(self) -> None:
        assert self.future
        if not self.process.has_message(0):
            self.process.report_if_slow()
            return
        try:
            self.future.set_result(self.process.receive())
        except Exception as error:
            self.future.set_exception(error)
        self.future = None
        self.process.lock.release()

    def let_go(self) -> None:
        if self.future:
            self.process.interrupt()
            self.process.lock.release()
        if self.process.is_usable and not self.process.is_busy:
            for number in self._task_numbers:
                self.process.run(_forget_task, number)
