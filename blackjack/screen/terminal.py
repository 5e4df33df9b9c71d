"""The window, through curses. It draws scenes, reads characters and cleans up after."""

import codecs
import curses
import os
import signal
import sys
import time
from contextlib import suppress
from types import FrameType

from ..core.errors import Leave
from ..text.output import is_linux_console
from ..text.width import clip, is_utf8, paragraph, to_ascii, without_symbols
from .cells import NO_SCENE, Bar, Room, Scene, line_cells
from .colours import mix_colours, no_colours
from .keys import DELETE, DOWN, END, ENTER, HOME, LEFT, RIGHT, UP

if sys.platform != "win32":
    import termios

WINDOWS = os.name == "nt"
PASTE_MARKS_ON, PASTE_MARKS_OFF = b"\x1b[?2004h", b"\x1b[?2004l"
NEEDED_FUNCTIONS = ("setupterm", "tigetstr", "noecho", "cbreak", "def_prog_mode", "flushinp")
CTRL_C, CTRL_L = "\x03", "\x0c"
# Windows sends no sequences. Its curses numbers these keys, their number pad twins, and a resize.
WINDOWS_KEYS = {259: UP, 258: DOWN, 260: LEFT, 261: RIGHT, 262: HOME, 358: END, 330: DELETE}
WINDOWS_KEYS |= {450: UP, 456: DOWN, 452: LEFT, 454: RIGHT, 449: HOME, 455: END, 462: DELETE}
WINDOWS_KEYS |= {458: "/", 459: ENTER, 463: "*", 464: "-", 465: "+", 546: CTRL_L}


def why_unusable() -> str | None:
    """Find a description of this terminal that curses can use, or say why there is none."""
    if WINDOWS:
        return None
    for function in NEEDED_FUNCTIONS:
        if not hasattr(curses, function):
            return f"this Python's curses has no {function}"
    for name in ("LINES", "COLUMNS"):  # If they are exported, curses never sees a resize.
        os.environ.pop(name, None)
    for term in filter(None, (os.environ.get("TERM"), "xterm-256color", "vt100")):
        with suppress(curses.error):
            curses.setupterm(term)
            os.environ["TERM"] = term
            return None if curses.tigetstr("cup") else f"TERM={term} cannot move the cursor"
    return "no description of this terminal is installed"


class Terminal:
    def __init__(self) -> None:
        self._scene = NO_SCENE
        self._bar = Bar()
        self._palette = no_colours()

    def __enter__(self) -> "Terminal":
        # Before initscr, which would otherwise install handlers that skip our clean-up.
        handlers = dict.fromkeys(("SIGTERM", "SIGQUIT", "SIGHUP"), self._end)
        handlers["SIGTSTP"] = self._suspend
        self._old_handlers = {}
        for name, handler in handlers.items():
            number = getattr(signal, name, None)  # Windows has few of them.
            if number:
                self._old_handlers[number] = signal.signal(number, handler)
        try:
            self._open()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self._close()
        for number, handler in self._old_handlers.items():
            signal.signal(number, handler)

    def _open(self) -> None:
        self._window = curses.initscr()
        curses.noecho()
        curses.cbreak()
        if sys.platform == "win32":
            self._window.keypad(True)  # Elsewhere keys.py does this, and knows more forms.
        else:
            modes = termios.tcgetattr(0)
            modes[0] &= ~termios.IXON  # Or Ctrl-S would freeze the table.
            termios.tcsetattr(0, termios.TCSANOW, modes)
            curses.def_prog_mode()
        has_unicode = WINDOWS or is_utf8(self._window.encoding)
        self._has_suits = has_unicode and not is_linux_console()
        self._with_stand_ins = without_symbols if has_unicode else to_ascii
        encoding = "utf-8" if has_unicode else "latin-1"
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        with suppress(curses.error, AttributeError):  # A vt100 can do neither.
            curses.curs_set(0)
        with suppress(curses.error, ValueError, AttributeError):
            if not os.environ.get("NO_COLOR"):
                self._palette = mix_colours()
                self._window.bkgd(" ", self._palette["plain", False])
        self._send(PASTE_MARKS_ON)

    def _close(self) -> None:
        self._send(PASTE_MARKS_OFF)
        with suppress(curses.error):  # The terminal may be gone.
            curses.flushinp()
            curses.endwin()

    def _send(self, sequence: bytes) -> None:
        if not WINDOWS:
            with suppress(OSError):
                os.write(1, sequence)

    def _end(self, number: int, frame: FrameType | None) -> None:
        raise Leave(status=128 + number)

    def _suspend(self, number: int, frame: FrameType | None) -> None:
        self._close()
        signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)  # Returns at `fg`.
        signal.signal(number, self._suspend)
        self._send(PASTE_MARKS_ON)
        self._window.refresh()
        with suppress(OSError, AttributeError):  # Not every curses has resizeterm.
            columns, rows = os.get_terminal_size(1)
            curses.resizeterm(rows, columns)
        self.draw(self._scene, self._bar)

    def has_room(self, needs: tuple[int, int]) -> bool:
        rows, columns = self._window.getmaxyx()
        return columns >= needs[0] and rows >= needs[1]

    def gotoxy(self, column: int, row: int) -> None:
        self._window.move(row, column)

    def draw(self, scene: Scene, bar: Bar) -> None:
        self._scene = scene
        self._bar = bar
        rows, columns = self._window.getmaxyx()
        if self.has_room(scene.needs):
            cells = scene.in_room(Room(columns, rows, self._has_suits), bar)
        else:
            size = "{}x{}".format(*scene.needs)
            notice = f"{size} needed: this window is too small. Enlarge it to go on."
            cells = line_cells(paragraph(notice, columns))
        self._window.erase()
        for cell in cells:
            text = clip(cell.text, columns - cell.column)  # Or it would wrap.
            if not self._has_suits:
                text = self._with_stand_ins(text)
            with suppress(curses.error):  # Below the window, or in its very last cell.
                self.gotoxy(cell.column, cell.row)
                self._window.addstr(text, self._palette[cell.style, cell.lit])
        self._window.refresh()

    def read(self, seconds: float) -> str:
        """The next character, or "" if none comes in that time."""
        next_key = self._next_key_on_windows if WINDOWS else self._next_key
        while (key := next_key(seconds)) is not None:
            if key == CTRL_C:
                raise KeyboardInterrupt
            if key == CTRL_L:
                self._window.clear()
                self.draw(self._scene, self._bar)
            elif key:
                return key
        if not os.isatty(0):
            raise Leave  # The terminal has closed.
        return ""

    def _next_key(self, seconds: float) -> str | None:
        """None if nothing came, and "" for a part of a character. A new size asks for a redraw."""
        self._window.timeout(round(seconds * 1000))
        code = self._window.getch()  # Some of macOS's Pythons have no get_wch.
        if code == -1:
            return None
        if code > 255:  # With the keypad off, only a resize has such a code.
            return CTRL_L
        return self._decoder.decode(bytes([code]))[-1:]

    def _next_key_on_windows(self, seconds: float) -> str | None:
        # There, curses waits in sleeps of 50 ms, which would make quick taps look like a hold.
        self._window.timeout(0)
        end = time.monotonic() + seconds
        while True:
            with suppress(curses.error):  # No key yet.
                key = self._window.get_wch()  # `getch` would give Ł the code of a function key.
                return key if isinstance(key, str) else WINDOWS_KEYS.get(key, "")
            if time.monotonic() >= end:
                return None
            time.sleep(0.002)
