"""One of our own processes, for tasks with built-in players and imported classes.

Each of our processes has a pipe of its own. The standard pool's processes share one, and it waits
for ever if a process is killed while it writes there.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any

from ..core.errors import InputError
from ..players.process.parent import cause_of_death

SAFE_PATH, SET_BY_US = "PYTHONSAFEPATH", "blackjack"
STARTED_BY = "BLACKJACK_WORKER_STARTED_BY"  # A worker has it only until it is ready for tasks.
NO_MAIN_GUARD = (
    "no worker process could start: each runs your script again, so keep it in a file, with this"
    ' call under `if __name__ == "__main__":`, or use jobs=1'
)


class WorkerError(Exception):
    """A worker process died."""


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


class Worker:
    """One of our processes, as its parent sees it."""

    def __init__(self) -> None:
        self.future: Future[Any] | None = None  # For the task that it is doing.
        self.pipe, its_end = multiprocessing.Pipe()
        self._has_started = multiprocessing.RawValue("b")
        arguments = its_end, self._has_started
        self._process = multiprocessing.Process(target=_do_tasks, args=arguments)
        try:
            with _environment_for_worker():
                self._process.start()
        except (EOFError, ConnectionError):  # The fork server has died.
            raise InputError(NO_MAIN_GUARD) from None
        its_end.close()

    def submit(self, task: Callable[[], Any]) -> Future[Any]:
        self.future = Future()
        with suppress(OSError):  # If it has died, `check` will say so.
            self.pipe.send_bytes(pickle.dumps(task))
        return self.future

    def check(self) -> None:
        """Take its answer if that is ready."""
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

    def _death(self) -> Exception:
        if not self._has_started.value and multiprocessing.get_start_method() != "fork":
            return InputError(NO_MAIN_GUARD)
        return WorkerError(f"a worker process died ({cause_of_death(self._process.exitcode or 0)})")

    def kill(self) -> None:
        """Asking it to end would mean waiting for any thread that a player has left."""
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _do_tasks(pipe: Any, has_started: Any) -> None:
    """All that a worker process does."""
    has_started.value = True
    _restore_environment()  # A player's own subprocesses must not inherit it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_die_with_parent, daemon=True).start()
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
