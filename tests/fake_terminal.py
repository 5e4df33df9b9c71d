"""The game inside the test's own process: on a fake screen, or in plain mode.

Only the standard library is replaced, so any file of the game can move without touching this one.
"""

import contextlib
import curses
import io
import os
import queue
import threading
import unicodedata
from collections import deque
from itertools import accumulate
from unittest.mock import patch

from blackjack.cli import main

UP, DOWN, RIGHT, LEFT, DELETE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[3~"
HOME, END, ESCAPE, CTRL_D = "\x1b[1~", "\x1b[4~", "\x1b", "\x04"
RESIZE = "\0"
CURSOR = curses.A_REVERSE | curses.A_BOLD  # A menu's line, without colour.
LONGEST_PAUSE = 0.65  # Seconds. A screen that stays for longer is waiting for a key.
PATIENCE = 60


class Stream(io.StringIO):
    encoding = "utf-8"


class TerminalStream(Stream):
    def fileno(self):
        return 0


@contextlib.contextmanager
def streams(keyboard, output):
    with (
        patch("sys.stdin", keyboard),
        patch("sys.stdout", output),
        patch("sys.stderr", Stream()),
        patch("locale.nl_langinfo", lambda what: "UTF-8"),
    ):
        yield


def play(*arguments, typed=""):
    """What the game prints in plain mode, given these lines."""
    with streams(Stream(typed), output := Stream()):
        assert main([*map(str, arguments), "--plain"]) == 0
    return output.getvalue()


def converse(answer, *arguments):
    """The same, but `answer(last_line, all_so_far)` gives each line."""

    class Keyboard(Stream):
        def readline(self):
            text = output.getvalue()
            return answer(text.splitlines()[-1], text) + "\n"

    with streams(Keyboard(), output := Stream()):
        assert main([*map(str, arguments), "--plain"]) == 0
    return output.getvalue()


def cells_of(char):
    if unicodedata.combining(char):
        return []
    return [char, ""] if unicodedata.east_asian_width(char) in "WF" else [char]


class Window:
    """What `curses.initscr` gives. Time passes only while it waits for a key."""

    encoding = "utf-8"

    def __init__(self, size, wait_for_keys):
        self.size = size
        self.now = self._busy_at = 0.0
        self._wait_for_keys = wait_for_keys
        self._typed = deque()
        self.erase()

    def getmaxyx(self):
        return self.size[::-1]

    def erase(self):
        self.written = []

    clear = erase

    def move(self, row, column):
        if not (0 <= column < self.size[0] and 0 <= row < self.size[1]):
            raise curses.error
        self._cursor = column, row

    def addstr(self, text, attributes):
        self.written.append((*self._cursor, text, attributes))

    def refresh(self):
        self._busy_at = self.now

    def timeout(self, milliseconds):
        self._seconds = milliseconds / 1000

    def getch(self):
        is_looking_ahead = self._seconds != 0.1
        if not (self._typed or is_looking_ahead) and self.now > self._busy_at + LONGEST_PAUSE:
            keys, gaps = self._wait_for_keys()
            for time in accumulate(gaps, initial=self.now):
                self._typed.extend((time, byte or curses.KEY_RESIZE) for byte in keys.encode())
        if self._typed and self._typed[0][0] <= self.now + self._seconds:
            time, key = self._typed.popleft()
            self.now = self._busy_at = max(self.now, time)
            return key
        self.now += self._seconds + 1e-6
        return -1


class FakeTerminal:
    """It has the methods of a `PseudoTerminal`, and never waits by the real clock."""

    def __init__(self, arguments, size=(80, 24)):
        self.output = ""
        self.status = None
        self._window = Window(size, self._wait_for_keys)
        self._keys, self._pauses = queue.SimpleQueue(), queue.SimpleQueue()
        threading.Thread(target=self._run, args=[arguments], daemon=True).start()
        self._wait()

    def _run(self, arguments):
        unused = "setupterm noecho cbreak def_prog_mode curs_set flushinp endwin"
        functions = dict.fromkeys(unused.split(), lambda *_: None)
        functions |= {"initscr": lambda: self._window, "tigetstr": lambda name: b"yes"}
        error = None
        try:
            with (
                streams(TerminalStream(), output := TerminalStream()),
                patch.multiple(curses, **functions),
                patch.dict(os.environ, TERM="screen", NO_COLOR="1"),
                patch("os.isatty", lambda descriptor: descriptor == 0),
                patch("signal.signal"),
                patch.multiple("termios", tcgetattr=lambda _: [0], tcsetattr=lambda *_: None),
                patch("time.monotonic", lambda: self._window.now),
            ):
                self.status = main([*map(str, arguments)])
            self.output = output.getvalue()
        except BaseException as raised:
            self.status, error = -1, raised
        self._pauses.put(error)

    def _wait_for_keys(self):
        self._pauses.put(None)
        return self._keys.get()

    def _wait(self):
        """Until the game wants a key, or has ended."""
        error = self._pauses.get(timeout=PATIENCE)
        if error:
            raise error

    @property
    def rows(self):
        columns, rows = self._window.size
        grid = [[" "] * columns for _ in range(rows)]
        for column, row, text, _ in self._window.written:
            cells = text if text.isascii() else [cell for char in text for cell in cells_of(char)]
            grid[row][column : column + len(cells)] = cells
        return ["".join(row) for row in grid]

    @property
    def text(self):
        return "\n".join(self.rows)

    def at(self, column, row, width=6):
        return self.rows[row][column : column + width].rstrip()

    def resize(self, columns, rows):
        self._window.size = columns, rows
        self.send(RESIZE)

    def send(self, *presses):
        for keys in presses:
            self.send_at(keys, [])

    def send_at(self, key, gaps):
        assert self.status is None, f"the game has ended:\n{self.output}"
        self._keys.put((key, gaps))
        self._wait()

    def wait_for(self, text):
        assert text in self.text, self.text

    def answer(self, keys, then):
        self.send(keys)
        self.wait_for(then)

    @property
    def menu_line(self):
        """The one that the cursor is on."""
        return next(text.strip() for *_, text, looks in self._window.written if looks == CURSOR)

    def go_to(self, label):
        """Move a menu's cursor down to the line that starts with this label."""
        for _ in range(60):
            if self.menu_line.startswith(f"{label} "):
                return
            self.send(DOWN)
        raise AssertionError(f"no line is called {label}:\n{self.text}")

    def choose(self, label, value):
        self.go_to(label)
        for _ in range(12):
            if f"< {value} >" in self.menu_line:
                return
            self.send(RIGHT)
        raise AssertionError(f"{label} has no choice {value}:\n{self.text}")

    def quit(self):
        if self.status is None:
            self.send(CTRL_D)
        return self.output
