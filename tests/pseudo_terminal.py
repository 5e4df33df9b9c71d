"""A program in a real pseudo-terminal, with pyte to say what is on the screen."""

import contextlib
import fcntl
import os
import select
import signal
import struct
import subprocess
import termios
import time

import pyte
from helpers import COMMAND, ENVIRONMENT, ROOT

PATIENCE = float(os.environ.get("TEST_PATIENCE", 30))  # Seconds before a test gives up.


class PseudoTerminal:
    def __init__(self, arguments, size=(80, 24), command=COMMAND, cwd=ROOT, **environment):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(*size)
        self.modes_before = self.modes
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            cwd=cwd,
            # pyte lacks some of xterm's scrolling sequences.
            env=ENVIRONMENT | {"TERM": "screen"} | environment,
            start_new_session=True,
            preexec_fn=self._take_terminal,
        )

    @staticmethod
    def _take_terminal():
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        for number in (signal.SIGINT, signal.SIGQUIT):  # A background test run has them ignored.
            signal.signal(number, signal.SIG_DFL)

    @property
    def modes(self):
        return termios.tcgetattr(self.slave)

    @property
    def has_unread_input(self):
        return any(fcntl.ioctl(self.slave, termios.FIONREAD, bytes(4)))

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def at(self, column, row, width=6):
        return "".join(self.screen.buffer[row][column + i].data for i in range(width)).rstrip()

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, keys):
        os.write(self.master, keys.encode())

    def send_at(self, key, gaps):
        """Send a key again after each gap, by the clock, as a keyboard does."""
        due = time.monotonic()
        for gap in (0, *gaps):
            due += gap
            time.sleep(max(0, due - time.monotonic()))
            self.send(key)

    def read(self, seconds=0.02):
        """Until so many seconds of silence, or for one second if none comes."""
        end = time.monotonic() + 1
        while time.monotonic() < end and select.select([self.master], [], [], seconds)[0]:
            data = os.read(self.master, 65536)
            self.output += data
            self._stream.feed(data)

    def wait_until(self, is_ready):
        end = time.monotonic() + PATIENCE
        while not is_ready():
            assert time.monotonic() < end, f"gave up waiting, with this on the screen:\n{self.text}"
            self.read()
        self.read()  # The rest of the same frame.

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text)

    def answer(self, keys, then):
        self.send(keys)
        self.wait_for(then)

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None)
        self.read()
        return self.process.returncode

    def assert_restored(self):
        assert self.modes == self.modes_before
        assert not self.screen.cursor.hidden
        assert self.output.rfind(b"\x1b[?2004l") > self.output.rfind(b"\x1b[?2004h")

    def destroy(self):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        for descriptor in filter(None, (self.master, self.slave)):
            os.close(descriptor)
