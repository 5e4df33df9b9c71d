"""The window, through curses. It draws scenes, reads characters and cleans up after."""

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
from .keys import BURST, DELETE, DOWN, END, ENTER, HOME, LEFT, RIGHT, UP

WINDOWS = os.name == "nt"
PASTE_MARKS_ON, PASTE_MARKS_OFF = b"\x1b[?2004h", b"\x1b[?2004l"
RESIZE = "\1resize"
KEY_NAMES = {
    curses.KEY_UP: UP,
    curses.KEY_DOWN: DOWN,
    curses.KEY_LEFT: LEFT,
    curses.KEY_RIGHT: RIGHT,
    curses.KEY_HOME: HOME,
    curses.KEY_END: END,
    curses.KEY_DC: DELETE,
    curses.KEY_BACKSPACE: "\b",
    curses.KEY_ENTER: ENTER,
    curses.KEY_RESIZE: RESIZE,
}
if WINDOWS:  # Its curses has numbers of its own for the keypad.
    KEY_NAMES |= {458: "/", 459: ENTER, 463: "*", 464: "-", 465: "+", 462: DELETE}
    KEY_NAMES |= {450: UP, 456: DOWN, 452: LEFT, 454: RIGHT, 449: HOME, 455: END}
CTRL_C = "\x03"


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
        self._window.keypad(True)
        if not WINDOWS:
            curses.set_escdelay(round(BURST * 1000))  # Or Escape would take a second.
        has_unicode = WINDOWS or is_utf8(self._window.encoding)
        self._has_suits = has_unicode and not is_linux_console()
        self._with_stand_ins = without_symbols if has_unicode else to_ascii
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
        while (key := self._next_key(seconds)) is not None:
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
        """None if nothing came, and "" for a key that the game has no use for."""
        # On Windows, curses waits in sleeps of 50 ms, which would make quick taps look like a hold.
        self._window.timeout(0 if WINDOWS else round(seconds * 1000))
        end = time.monotonic() + seconds
        while True:
            with suppress(curses.error):  # No key yet.
                key = self._window.get_wch()
                return key if isinstance(key, str) else KEY_NAMES.get(key, "")
            if not WINDOWS or time.monotonic() >= end:
                return None
            time.sleep(0.002)
