"""The only module that imports curses. It draws scenes, reads characters and cleans up after."""

import curses
import os
import signal
from contextlib import suppress
from types import FrameType

from ...core.errors import Leave
from ...text.width import clip, is_utf8, paragraph, to_ascii
from ..draw.cells import FULL_WINDOW, Cell, Scene, Style, line_cells

WINDOWS = os.name == "nt"
PASTE_MARKS_ON, PASTE_MARKS_OFF = b"\x1b[?2004h", b"\x1b[?2004l"
KEYPAD_ENTER = 459  # On Windows.
CTRL_C = 3

ATTRIBUTES: dict[Style, int] = {
    "dim": curses.A_DIM,
    "title": curses.A_BOLD | curses.A_REVERSE,
    "win": curses.A_BOLD | curses.A_REVERSE,
    "bold": curses.A_BOLD,
    "lose": curses.A_BOLD,
    "tie": curses.A_BOLD,
}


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
        self._scene = Scene([])
        self._colours: dict[tuple[Style, bool], int] = {}

    def __enter__(self) -> "Terminal":
        # Before initscr, which would otherwise install handlers that skip our clean-up.
        handlers = dict.fromkeys(("SIGTERM", "SIGQUIT", "SIGHUP"), self._end)
        self._old_handlers = {
            number: signal.signal(number, handler)
            for name, handler in (handlers | {"SIGTSTP": self._suspend}).items()
            if (number := getattr(signal, name, None))
        }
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
        self._window.keypad(WINDOWS)  # Elsewhere, keys.py sees each sequence whole and drops it.
        self._has_suits = WINDOWS or is_utf8(self._window.encoding)
        with suppress(curses.error):  # A vt100 can do neither.
            curses.curs_set(0)
        with suppress(curses.error, ValueError):
            self._mix_colours()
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
        self.draw(self._scene)

    def _mix_colours(self) -> None:
        if os.environ.get("NO_COLOR"):
            return
        curses.start_color()
        curses.use_default_colors()  # So that dark and light backgrounds both stay as they are.
        red, green = curses.COLOR_RED, curses.COLOR_GREEN
        # On Windows, colours past the first 16 go out as escape sequences that a console may lack.
        has_yellow = curses.COLORS >= 256 and not WINDOWS
        ink, band = (16, 228) if has_yellow else (curses.COLOR_BLACK, curses.COLOR_WHITE)
        inks: dict[Style, int] = {"red": red, "lose": red, "win": green}
        pairs = {(style, False): (colour, -1) for style, colour in inks.items()}
        pairs |= {(style, True): (colour, band) for style, colour in inks.items()}
        pairs["plain", True] = (ink, band)
        for number, (key, colours) in enumerate(pairs.items(), 1):
            curses.init_pair(number, *colours)
            self._colours[key] = curses.color_pair(number)

    def has_room(self, needs: tuple[int, int]) -> bool:
        rows, columns = self._window.getmaxyx()
        return columns >= needs[0] and rows >= needs[1]

    def gotoxy(self, column: int, row: int) -> None:
        self._window.move(row, column)

    def draw(self, scene: Scene) -> None:
        self._scene = scene
        rows, columns = self._window.getmaxyx()
        cells = [*scene.cells, *scene.panel] if columns >= FULL_WINDOW[0] else scene.cells
        if not self.has_room(scene.needs):
            size = "{}x{}".format(*scene.needs)
            notice = f"{size} needed: this window is too small. Enlarge it to go on."
            cells = line_cells(paragraph(notice, columns))
        self._window.erase()
        for cell in cells:
            text = clip(cell.text, columns - cell.column)  # Or it would wrap.
            with suppress(curses.error):  # Below the window, or in its very last cell.
                self.gotoxy(cell.column, cell.row)
                self._window.addstr(text if self._has_suits else to_ascii(text), self._look(cell))
        self._window.refresh()

    def _look(self, cell: Cell) -> int:
        colour = self._colours.get((cell.style, cell.lit), 0)
        if cell.lit:  # Never bold, which turns black to grey on some terminals.
            return colour or self._colours.get(("plain", True), curses.A_REVERSE)
        return ATTRIBUTES.get(cell.style, 0) | colour

    def read(self, seconds: float) -> str:
        self._window.timeout(round(seconds * 1000))
        code = self._window.getch()
        while code == curses.KEY_RESIZE:
            self._window.clear()
            self.draw(self._scene)
            code = self._window.getch()
        if code == CTRL_C:
            raise KeyboardInterrupt
        if code == -1 and not os.isatty(0):
            raise Leave  # The terminal has closed.
        return "\n" if code == KEYPAD_ENTER else chr(code) if 0 <= code < 256 else ""
