"""Starting a player's process, sending it work, and ending it."""

import io
import multiprocessing
import os
import pickle
import select
import signal
import subprocess
import sys
import tempfile
import threading
import time
from codecs import getincrementaldecoder
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ...core.errors import PACKAGE_FOLDER, InputError, ProcessEnded
from ..hand_ins.temporary import stopping_if_full
from .messages import ANSWER, ERROR, PROGRESS
from .status import ALARM_DELAY, CHECK_EVERY, IS_WORKING, ROUND, SECONDS, SIZE, SLOW, Status

PATIENCE = 4.0  # Seconds in one call, after which a player is taken to be stuck.
OWN_PATIENCE = 120  # Seconds more for our own code, which a player's thread could be holding up.
TIME_TO_SAVE = 60  # Seconds for a process that has finished its work, and is asked to end.
TIME_TO_STOP = 1  # And for one that has been interrupted.

# The order of a set depends on the hash seed, and a player's choices may depend on that order.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:backslashreplace"}
# NumPy would reserve memory for every core, and that counts towards the limit.
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OPENBLAS", "OMP", "MKL")}
# The path has only what plain Python gives it. This very copy of the game is imported, once the
# modules that it needs are in, because a player called typing.py may lie beside it.
START = f"""import sys; sys.path[:] = filter(None, sys.path); import importlib, typing
sys.path.insert(0, sys.argv[1]); import blackjack; del sys.path[0]
from {__package__}.child import main; main()"""


class RunningPlayer(NamedTuple):
    name: str
    line: str
    seconds: float  # In this one call.

    def __str__(self) -> str:
        return f"{self.name} ({self.line})" if self.line else self.name


class Options(NamedTuple):
    """By default, a player has the program's own streams, and all the time that it needs."""

    on_output: Callable[[str], object] | None = None
    prints_to_stderr: bool = False
    has_keyboard: bool = True
    on_wait: Callable[[RunningPlayer], object] | None = None  # Again and again, while it is slow.
    patience: float | None = None  # A player that spends longer in one call is ended.
    may_load_slowly: bool = False
    # It has a tournament's limits, and its files are a copy that it gets no time to close.
    is_limited: bool = False


class PlayerProcess:
    """Work is a function that can be pickled. `run` sends it, and waits for what it returns."""

    @stopping_if_full()
    def __init__(self, options: Options) -> None:
        self.name = ""  # Its player's.
        self.lock = threading.Lock()  # Hold it from `send` to `receive`.
        self.is_busy = False
        self._options = options
        self._owner = os.getpid()
        self._was_asked_to_end = self._was_killed = self._is_stuck = False
        self._line = ""
        self._reader: threading.Thread | None = None
        # A pipe for each direction is a third quicker than a socket for both.
        its_requests, self._requests = multiprocessing.Pipe(duplex=False)
        self.answers, its_answers = multiprocessing.Pipe(duplex=False)
        its_stop_pipe, self._stop_pipe = multiprocessing.Pipe(duplex=False)
        with its_requests, its_answers, its_stop_pipe, tempfile.TemporaryFile() as file:
            file.write(bytes(SIZE))
            file.flush()
            self.status = Status(file.fileno())
            self._requests.send((options.has_keyboard, options.patience, options.is_limited))
            self._start([one.fileno() for one in (its_requests, its_answers, its_stop_pipe, file)])
        if options.patience:
            threading.Thread(target=self._kill_if_stuck, daemon=True).start()

    def _start(self, handles: list[int]) -> None:
        options = self._options
        inherited: dict[str, Any]
        if sys.platform == "win32":
            import msvcrt

            handles[-1] = msvcrt.get_osfhandle(handles[-1])  # The status is a file.
            for handle in handles:
                os.set_handle_inheritable(handle, True)
            attributes = {"handle_list": handles.copy()}
            inherited = {"startupinfo": subprocess.STARTUPINFO(lpAttributeList=attributes)}
        else:  # In a session of its own, it can be ended with all that it has started.
            inherited = {"pass_fds": handles, "start_new_session": True}
        on_output = options.on_output or _writer_if_replaced(options.prints_to_stderr)
        if on_output:
            inherited |= {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        elif options.prints_to_stderr:
            inherited["stdout"] = sys.stderr
        environment = os.environ | ENVIRONMENT
        if options.is_limited:
            environment |= ONE_THREAD
        self._popen = subprocess.Popen(
            [sys.executable, "-u", "-c", START, Path(PACKAGE_FOLDER).parent, *map(str, handles)],
            stdin=None if options.has_keyboard and sys.__stdin__ else subprocess.DEVNULL,
            env=environment,
            **inherited,
        )
        if on_output:
            pipe = self._popen.stdout
            self._reader = threading.Thread(target=_pass_on, args=[pipe, on_output], daemon=True)
            self._reader.start()

    @property
    def is_usable(self) -> bool:
        """A fork of the program has our pipe too, but our answers would get mixed up."""
        return os.getpid() == self._owner and not (self._was_asked_to_end or self._was_killed)

    @property
    def seconds(self) -> float:
        """That the player has spent in its own code."""
        return self.status.numbers[SECONDS]

    def run(
        self,
        work: Callable[..., Any],
        *args: object,
        on_progress: Callable[[int, int], None] | None = None,
    ) -> Any:
        with self.lock:
            try:
                self.send(work, *args)
                return self.receive(on_progress)
            finally:
                if self.is_busy:  # Ctrl-C has come, or people have left the table.
                    self.interrupt()

    def send(self, work: Callable[..., Any], *args: object) -> None:
        request = pickle.dumps((work, args))
        if os.getpid() != self._owner:
            raise InputError(f"{self.name} belongs to the process that made it: pass it by pickle")
        if sys.stdout:
            sys.stdout.flush()  # What the program has printed comes before what the player will.
        try:
            if self.is_busy:
                self._skip_unread_answer()
            self.is_busy = True
            self._requests.send_bytes(request)
        except (EOFError, OSError):
            raise self._ending() from None

    def receive(self, on_progress: Callable[[int, int], None] | None = None) -> Any:
        """Return what the work returned, or raise what it raised."""
        while True:
            while self._options.on_wait and not self.has_message(CHECK_EVERY):
                self.report_if_slow()
            try:
                kind, value = pickle.loads(self.answers.recv_bytes())
            except (EOFError, OSError):
                raise self._ending() from None
            if self._is_stuck:
                raise self._ending()
            self.is_busy = kind not in (ANSWER, ERROR)
            if kind == ANSWER:
                return value
            if kind == ERROR:
                raise value.rebuilt()
            if kind != PROGRESS:
                self._requests.send(_line_of_input())
            elif on_progress:
                on_progress(*value)

    def has_message(self, seconds: float) -> bool:
        try:
            if sys.platform == "win32":
                return self.answers.poll(seconds)
            poller = select.poll()  # The connection's own takes longer than a player's answer.
            poller.register(self.answers, select.POLLIN)
            return bool(poller.poll(seconds * 1000))
        except OSError:  # It has ended, and reading will say so.
            return True

    def _skip_unread_answer(self) -> None:
        """Ctrl-C may have come in the middle of one, so read up to an answer that we know."""
        token = os.urandom(16)
        self._requests.send((bytes, (token,)))
        read = b""
        while not read.endswith(pickle.dumps((ANSWER, token))):
            if sys.platform == "win32":
                more = self.answers.recv_bytes()
            else:
                more = os.read(self.answers.fileno(), SIZE)
            if not more:
                raise EOFError
            read = read[-SIZE:] + more

    def report_if_slow(self) -> None:
        seconds = self.status.seconds_in_call
        if seconds > SLOW and self._options.on_wait:
            self._line = self.status.line or self._line
            self._options.on_wait(RunningPlayer(self.name, self._line, seconds))

    def _kill_if_stuck(self) -> None:
        numbers, patience = self.status.numbers, self._options.patience or 0
        progress, since = None, 0.0
        while not self._was_killed:
            time.sleep(CHECK_EVERY)
            if not numbers[ROUND] and self._options.may_load_slowly:
                progress = None
                continue
            if not self.is_busy or progress != numbers[SECONDS]:
                progress, since = numbers[SECONDS], time.perf_counter()
            seconds = self.status.seconds_in_call
            if seconds > patience:
                self._line = self.status.line or self._line
            is_overdue = time.perf_counter() > since + patience + OWN_PATIENCE
            if is_overdue or seconds > patience + ALARM_DELAY + 2 * CHECK_EVERY:
                self._end_as_stuck()
                return

    def _end_as_stuck(self) -> None:
        """If it can be interrupted, it may still save what it has learnt."""
        self._is_stuck = True
        self.ask_to_end()
        if self._was_asked_to_end:
            time.sleep(3 * CHECK_EVERY)
        if self._is_held_up or not self._was_asked_to_end:
            self._kill_group()

    @property
    def _is_held_up(self) -> bool:
        return bool(self.status.seconds_in_call or self.status.numbers[IS_WORKING])

    def _ending(self) -> ProcessEnded:
        if self._is_stuck:
            self.end()
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(TIME_TO_STOP)
        self.kill()
        code, line = self._popen.returncode, self.status.line
        if self._is_stuck:
            kind, problem = "stuck", f"was stuck for {self._options.patience:g} seconds"
            line = self._line
        else:
            kind = "died" if code < 0 or self.status.has_crashed else "exited"
            problem = f"{kind}: {cause_of_death(code)}"
        error = ProcessEnded(self.name, self.status.round_number, 0, problem, "")
        error.kind, error.line = kind, line
        error.summary = f"{problem} ({line})" if line else problem
        return error

    def interrupt(self) -> None:
        """On Windows, Ctrl-C has reached it already."""
        if sys.platform != "win32" and self.is_usable and self.status.numbers[IS_WORKING]:
            self._popen.send_signal(signal.SIGINT)

    def ask_to_end(self) -> None:
        if self.is_usable and not self._options.is_limited:
            self.interrupt()
            self._was_asked_to_end = True
            # Closing them would not do, since a fork of the program may hold them open.
            for connection in (self._requests, self._stop_pipe):
                with suppress(OSError):
                    connection.send_bytes(b"")

    def end(self) -> None:
        """It gets time to close its files, and to run its `atexit` functions."""
        self.ask_to_end()
        try:
            if self._was_asked_to_end and os.getpid() == self._owner:
                self._wait_for_exit()
        finally:
            self.kill()

    def _wait_for_exit(self) -> None:
        start = time.monotonic()
        while self._popen.poll() is None:
            if time.monotonic() > start + (TIME_TO_STOP if self._is_held_up else TIME_TO_SAVE):
                return
            with suppress(EOFError, OSError):
                if self.answers.poll():  # A long answer that nobody wants would hold it up.
                    self.answers.recv_bytes()
            time.sleep(0.002)

    def kill(self) -> None:
        if self._was_killed or os.getpid() != self._owner:
            return
        self._was_killed = True
        self._kill_group()
        self._popen.wait()
        for pipe in (self._requests, self.answers, self._stop_pipe):
            pipe.close()
        if self._reader and self._reader is not threading.current_thread():
            self._reader.join(1)

    def _kill_group(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self._popen.kill()
            else:
                os.killpg(self._popen.pid, signal.SIGKILL)


def cause_of_death(code: int) -> str:
    return f"killed by signal {-code}" if code < 0 else f"exit status {code}"


def _writer_if_replaced(is_stderr: bool) -> Callable[[str], object] | None:
    """In IDLE or a notebook, what is written to the real stream would be seen by nobody."""
    name = "stderr" if is_stderr else "stdout"
    if getattr(sys, name) and getattr(sys, name) is getattr(sys, f"__{name}__"):
        return None
    return lambda text: print(text, end="", file=getattr(sys, name), flush=True)


def _pass_on(pipe: Any, on_output: Callable[[str], object]) -> None:
    decoder = io.IncrementalNewlineDecoder(getincrementaldecoder("utf-8")("replace"), True)
    with pipe:
        while more := os.read(pipe.fileno(), SIZE):
            with suppress(OSError, ValueError):  # Or the player would wait for ever.
                on_output(decoder.decode(more))


def _line_of_input() -> str:
    try:
        return input() + "\n"
    except (EOFError, OSError, RuntimeError):  # The last two mean that there is no input at all.
        return ""
