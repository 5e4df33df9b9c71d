"""Chunks played here, on our own processes or on anybody's executor, with results in order."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor

from .chunk import Chunk, play_chunk
from .tally import Tally

AHEAD = 4  # Chunks in flight for each job: enough to keep it busy, and few, so memory stays flat.
WINDOWS_MAX_JOBS = 61


class WorkerError(Exception):
    """A worker process died."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_on(
    executor: Executor, jobs: int, chunks: Iterable[Chunk], collect: Callable[[Tally], None]
) -> None:
    pending: deque[Future[Tally]] = deque()
    try:
        for chunk in chunks:
            pending.append(executor.submit(play_chunk, chunk))
            if len(pending) >= AHEAD * jobs:
                collect(pending.popleft().result())
        while pending:
            collect(pending.popleft().result())
    finally:
        if not isinstance(executor, _Pool):  # Ours is killed, and cancelling would race with that.
            for future in pending:
                future.cancel()


def play_on_processes(jobs: int, chunks: Iterable[Chunk], collect: Callable[[Tally], None]) -> None:
    pool = _Pool(min(jobs, WINDOWS_MAX_JOBS) if os.name == "nt" else jobs)
    try:
        play_on(pool, jobs, chunks, collect)
    except BrokenExecutor:
        raise WorkerError(f"a worker process died ({pool.cause_of_death()})") from None
    except BaseException:
        pool.kill()
        raise
    finally:
        pool.shutdown()


class _Pool(ProcessPoolExecutor):
    """The standard pool offers no way to reach its workers before Python 3.14."""

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs, initializer=_start_worker)
        self._workers = self._processes

    def kill(self) -> None:
        for worker in list(self._workers.values()):
            worker.kill()

    def cause_of_death(self) -> str:
        self.shutdown()  # The pool ends the other workers with SIGTERM.
        codes = [worker.exitcode or 0 for worker in self._workers.values()]
        code = min(codes, key=lambda code: code == -signal.SIGTERM, default=0)
        return f"killed by signal {-code}" if code < 0 else f"exit status {code}"


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
