"""The window, through curses. It draws scenes, reads characters and cleans up after."""

import codecs
import curses
import os
import signal
import time
from contextlib import suppress
from types import FrameType

from ..core.errors import Leave
from ..text.output import is_linux_console
from ..text.width import clip, is_utf8, paragraph, to_ascii, without_symbols
from .cells import NO_SCENE, Bar, Room, Scene, line_cells
from .colours import mix_colours, no_colours
from .keys import DELETE, DOWN, END, HOME, LEFT, RIGHT, UP

WINDOWS = os.name == "nt"
PASTE_MARKS_ON, PASTE_MARKS_OFF = b"\x1b[?2004h", b"\x1b[?2004l"
# On Windows, where curses gives these keys as numbers.
KEYPAD = {458: "/", 459: "\n", 463: "*", 464: "-", 465: "+", 330: DELETE, 462: DELETE}
KEYPAD |= {259: UP, 450: UP, 258: DOWN, 456: DOWN, 260: LEFT, 452: LEFT, 261: RIGHT, 454: RIGHT}
KEYPAD |= {262: HOME, 449: HOME, 358: END, 455: END}
CTRL_C = "\x03"
RESIZE = "\1resize"


def why_unusable() -> str | None:
    """Find a description of this terminal that curses can use, or say why there is none."""
    if WINDOWS:
        return None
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
        self._window.keypad(WINDOWS)  # Elsewhere, keys.py sees each sequence whole.
        has_unicode = WINDOWS or is_utf8(self._window.encoding)
        self._has_suits = has_unicode and not is_linux_console()
        self._with_stand_ins = without_symbols if has_unicode else to_ascii
        encoding = "utf-8" if has_unicode else "latin-1"
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        with suppress(curses.error):  # A vt100 can do neither.
            curses.curs_set(0)
        with suppress(curses.error, ValueError):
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
        with suppress(OSError):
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
        next_key = self._next_windows_key if WINDOWS else self._next_key
        while (key := next_key(seconds)) is not None:
            if key == CTRL_C:
                raise KeyboardInterrupt
            if key == RESIZE:
                self._window.clear()
                self.draw(self._scene, self._bar)
            elif key:
                return key
        if not os.isatty(0):
            raise Leave  # The terminal has closed.
        return ""

    def _next_key(self, seconds: float) -> str | None:
        """None if nothing came, and "" for what is not a whole character."""
        self._window.timeout(round(seconds * 1000))
        code = self._window.getch()
        if code == -1:
            return None
        if code == curses.KEY_RESIZE:
            return RESIZE
        return self._decoder.decode(bytes([code]))[-1:] if code < 256 else ""

    def _next_windows_key(self, seconds: float) -> str | None:
        # There, curses waits in sleeps of 50 ms, which would make quick taps look like a hold.
        self._window.timeout(0)
        end = time.monotonic() + seconds
        while True:
            with suppress(curses.error):  # No key yet.
                key = self._window.get_wch()  # `getch` would give Ł the code of a function key.
                if key == curses.KEY_RESIZE:
                    return RESIZE
                return key if isinstance(key, str) else KEYPAD.get(key, "")
            if time.monotonic() >= end:
                return None
            time.sleep(0.002)
