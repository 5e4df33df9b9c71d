"""Each job in a process of its own. This is protection from accidents, and not a sandbox."""

import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ..players.hand_ins.temporary import TemporaryFolderFull, stopping_if_full
from ..text.signals import signals_end_tidily
from .pool import cause_of_death, usable_cores
from .subprocess_child import COPY, DISK_IS_FULL, STATUS, Fault, Observed, Supervisor, with_place
from .watchdog import own_line

Job = Callable[[Supervisor], Any]

POLL = 0.02
TIME_TO_NOTE_LINE = 0.4  # Seconds that a stuck entry's alarm gets, before the entry is killed.
OWN_PATIENCE = 120  # Seconds more for our own code, which an entry's thread could be holding up.
# So that the order of a set repeats, and so that NumPy does not reserve memory for every core.
ENVIRONMENT = {"PYTHONHASHSEED": "0"}
ENVIRONMENT |= {f"{library}_NUM_THREADS": "1" for library in ("OPENBLAS", "OMP", "MKL")}
OUTPUT_BYTES = 2000  # Of the start of a job's output, and as many of its end.
START = "import sys; sys.path[:] = sys.argv[2:]; from {} import main; main()"


class Output(NamedTuple):
    text: str = ""  # Its start and its end.
    size: int = 0  # Of all of it, in bytes.
    observed: Observed = Observed()


class Finished(NamedTuple):
    job: int
    result: Any  # What the job returned, or a Fault.
    output: Output


def run_isolated(
    jobs: Sequence[Job],
    at_once: int,
    patience: float,
) -> Generator[Finished, None, None]:
    """Yield each job as it ends."""
    waiting, running = list(enumerate(jobs))[::-1], dict[int, _Process]()
    with ExitStack() as undo:
        undo.enter_context(signals_end_tidily())
        undo.enter_context(stopping_if_full())
        undo.callback(_clear_away, running)
        while waiting or running:
            # More processes than cores would make quick entries look slow.
            while waiting and len(running) < min(at_once, usable_cores()):
                number, job = waiting.pop()
                running[number] = _Process()
                running[number].start(job, patience)
            for process in running.values():
                process.kill_if_stuck(patience)
            for number in [number for number in running if running[number].has_ended()]:
                finished = Finished(number, *running[number].result(patience))
                running.pop(number).clear_away()
                yield finished
            if len(running) == min(at_once, usable_cores()) or not waiting:
                time.sleep(POLL)


def _clear_away(running: dict[int, "_Process"]) -> None:
    for process in running.values():
        process.clear_away()


class _Process:
    def __init__(self) -> None:
        self._scratch = TemporaryDirectory(prefix="blackjack-", ignore_cleanup_errors=True)
        self._folder = Path(self._scratch.name)
        self._process: subprocess.Popen[bytes] | None = None
        self._head = self._tail = b""
        self._size = 0
        self._last_status, self._status_since = (0, -1, 0.0, False), time.monotonic()
        self._is_stuck = False

    def start(self, job: Job, patience: float) -> None:
        (self._folder / "job").write_bytes(pickle.dumps((job, patience)))
        (self._folder / "status").write_bytes(STATUS.pack(*self._last_status))
        for name in ("dump", "result"):  # If not even these can be made, it is we who fail.
            (self._folder / name).touch()
        home = str(Path(__file__).parents[2])
        paths = [path for path in sys.path if path]
        if home not in paths:
            paths.append(home)
        self._process = subprocess.Popen(
            [sys.executable, "-c", START.format(Supervisor.__module__), self._folder, *paths],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | ENVIRONMENT,
            start_new_session=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        assert self._process and self._process.stdout
        with self._process.stdout as pipe:
            while more := os.read(pipe.fileno(), 65536):
                room = OUTPUT_BYTES - len(self._head)
                self._head += more[:room]
                self._tail = (self._tail + more[room:])[-OUTPUT_BYTES:]
                self._size += len(more)

    def has_ended(self) -> bool:
        return self._process is not None and self._process.poll() is not None

    def status(self) -> tuple[int, int, float, bool]:
        return STATUS.unpack((self._folder / "status").read_bytes())

    def kill_if_stuck(self, patience: float) -> None:
        status, now = self.status(), time.monotonic()
        if status != self._last_status:
            self._last_status, self._status_since = status, now
        is_in_call = status[-1]
        if now > self._status_since + patience + (
            TIME_TO_NOTE_LINE if is_in_call else OWN_PATIENCE
        ):
            self._is_stuck = True
            self._kill()

    def result(self, patience: float) -> tuple[Any, Output]:
        self._kill()
        self._reader.join(1)
        if self.status()[0] == DISK_IS_FULL:
            raise TemporaryFolderFull
        cut = b"\n[...]\n" if self._size > 2 * OUTPUT_BYTES else b""
        text = (self._head + cut + self._tail).decode(errors="replace")
        try:
            result, observed = pickle.loads((self._folder / "result").read_bytes())
        except (OSError, EOFError, pickle.UnpicklingError):
            result, observed = self._fault_after_death(patience), Observed()
        if isinstance(result, Fault):
            message, details = map(self._without_our_folder, (result.message, result.details))
            result = result._replace(message=message, details=details)
        return result, Output(self._without_our_folder(text), self._size, observed)

    def _without_our_folder(self, text: str) -> str:
        """Where an entry's files were copied to is nothing to its author."""
        copy = re.escape(str(self._folder.resolve() / COPY))
        return re.sub(rf"{copy}\d+[/\\][^/\\\n]+[/\\]", "", text)

    def _fault_after_death(self, patience: float) -> Fault:
        assert self._process
        dump = ""
        with suppress(OSError):
            dump = (self._folder / "dump").read_text("ascii", "replace")
        # The alarm may have gone off more than once, and the last note may have only its heading.
        dump = dump.rstrip().removesuffix("Timeout").rpartition("Timeout")[2]
        threads = (
            re.findall(r'File "(.*)", line (\d+)', part)[::-1] for part in dump.split("\n\n")
        )
        line = max(own_line((_unescaped(file), int(n)) for file, n in frames) for frames in threads)
        if self._is_stuck:
            problem, what = "stuck", f"was stuck for {patience:g} seconds"
        else:
            has_crashed = "Fatal Python error" in dump or "Windows fatal exception" in dump
            problem = "died" if self._process.returncode < 0 or has_crashed else "exited"
            what = f"{problem}: {cause_of_death(self._process.returncode)}"
        place, rounds, *_ = self.status()
        return Fault(place, problem, with_place(what, line, rounds + 1), rounds + 1)

    def _kill(self) -> None:
        """It, and any process that it has started."""
        if self._process:
            with suppress(OSError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def clear_away(self) -> None:
        if not self.has_ended():
            self._kill()
        self._scratch.cleanup()


def _unescaped(file: str) -> str:
    """faulthandler writes ë as \\xeb."""
    return re.sub(
        r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U000[0-9a-f]{5})", lambda m: chr(int(m[1][1:], 16)), file
    )
