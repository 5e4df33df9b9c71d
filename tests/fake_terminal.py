"""The game inside the test's own process: on a fake screen, or in plain mode."""

import contextlib
import io
import queue
import threading
from collections import deque
from functools import partial
from unittest.mock import patch

from blackjack.cli import main
from blackjack.screen.cells import Room
from blackjack.screen.keys import Keyboard
from blackjack.screen.window import WindowConsole
from blackjack.text.width import clip, width

UP, DOWN, RIGHT, LEFT, DELETE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[3~"
HOME, END, ESCAPE, CTRL_D = "\x1b[H", "\x1b[F", "\x1b", "\x04"
PATIENCE = 60


@contextlib.contextmanager
def output_kept():
    """Bots would otherwise take over the streams of the whole test run."""
    with (
        patch("blackjack.runners.bot_thread.give_players_own_streams"),
        patch("blackjack.runners.bot_thread.players_prints_held_back", contextlib.nullcontext),
        patch("blackjack.text.output._has_symbols", lambda: True),
        contextlib.redirect_stdout(io.StringIO()) as output,
    ):
        yield output


def play(*arguments, typed=""):
    """What the game prints in plain mode, given these lines."""
    with patch("sys.stdin", io.StringIO(typed)), output_kept() as output:
        assert main([*map(str, arguments), "--plain"]) == 0
    return output.getvalue()


def converse(answer, *arguments):
    """The same, but `answer(last_line, all_so_far)` gives each line."""

    def read_line():
        text = output.getvalue()
        return answer(text.splitlines()[-1], text)

    with patch("blackjack.screen.plain._read_standard_input", read_line), output_kept() as output:
        assert main([*map(str, arguments), "--plain"]) == 0
    return output.getvalue()


class FakeTerminal:
    """It has the methods of a `PseudoTerminal`, and never waits by the clock."""

    def __init__(self, arguments, size=(80, 24), has_blocks=True):
        self.size = size
        self.output = ""
        self.status = None
        self._has_blocks = has_blocks
        self._typed = deque()
        self._keys, self._pauses = queue.SimpleQueue(), queue.SimpleQueue()
        threading.Thread(target=self._run, args=[arguments], daemon=True).start()
        self._wait()

    def _run(self, arguments):
        error = None
        try:
            with (
                output_kept() as output,
                patch("blackjack.screen.window.Keyboard", partial(Keyboard, clock=lambda: 0)),
                patch("blackjack.play.autosave.is_terminal", lambda stream: True),
                patch("blackjack.play.start.open_console", self._open),
                patch("blackjack.cli.drill.open_console", self._open),
            ):
                self.status = main([*map(str, arguments)])
            self.output = output.getvalue()
        except BaseException as raised:
            self.status, error = -1, raised
        self._pauses.put(error)

    def _open(self, plain):
        return contextlib.nullcontext(WindowConsole(self))

    def _wait(self):
        """Until the game wants a key, or has ended."""
        error = self._pauses.get(timeout=PATIENCE)
        if error:
            raise error

    # What the game calls.

    def has_room(self, needs):
        return self.size[0] >= needs[0] and self.size[1] >= needs[1]

    def draw(self, scene, bar):
        self._scene, self.bar = scene, bar

    def read(self, seconds):
        is_waiting_for_key = seconds == 0.1  # Other reads only look ahead.
        if not self._typed and is_waiting_for_key:
            self._pauses.put(None)
            self._typed.extend(self._keys.get())
        return self._typed.popleft() if self._typed else ""

    # What tests call.

    @property
    def cells(self):
        return self._scene.in_room(Room(*self.size, self._has_blocks), self.bar)

    @property
    def rows(self):
        columns, rows = self.size
        grid = [[" "] * columns for _ in range(rows)]
        for column, row, text, *_ in self.cells:
            for char in clip(text, columns - column) if row < rows else "":
                grid[row][column : column + width(char)] = [char, ""][: width(char)]
                column += width(char)
        return ["".join(row) for row in grid]

    @property
    def text(self):
        return "\n".join(self.rows)

    def at(self, column, row, width=6):
        return self.rows[row][column : column + width].rstrip()

    def send(self, *presses):
        for keys in presses:
            assert self.status is None, f"the game has ended:\n{self.output}"
            self._keys.put(keys)
            self._wait()

    def wait_for(self, text):
        assert text in self.text, self.text

    def answer(self, keys, then):
        self.send(keys)
        self.wait_for(then)

    def go_to(self, label):
        """Move a menu's cursor down to the line that starts with this label."""
        for _ in range(60):
            (line,) = [cell.text for cell in self.cells if cell.style == "title"]
            if line.lstrip().startswith(f"{label} "):
                return
            self.send(DOWN)
        raise AssertionError(f"no line is called {label}:\n{self.text}")

    def choose(self, label, value):
        self.go_to(label)
        for _ in range(12):
            if any(f"< {value} >" in cell.text for cell in self.cells if cell.style == "title"):
                return
            self.send(RIGHT)
        raise AssertionError(f"{label} has no choice {value}:\n{self.text}")

    def quit(self):
        if self.status is None:
            self.send(CTRL_D)
        return self.output
