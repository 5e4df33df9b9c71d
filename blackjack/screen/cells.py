"""What a screen shows, as plain data that curses and plain mode can both draw."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from ..text.width import pad, paragraph, width

# fmt: off
Style = Literal[
    "plain", "bold", "dim", "gold", "bad",       # Writing on the felt,
    "lettering",                                 # and the rules that are printed on it.
    "black card", "red card", "back",            # Cards,
    "foot",                                      # and the line where the next one covers them.
    "title", "badge", "win", "lose", "tie",      # Badges.
    "rail",
    "mastered", "learning",                      # The drill's chart.
    "prompt", "key", "label",                    # The bar with the question.
]
# fmt: on

SMALL_WINDOW = (56, 20)  # Eight columns of cards, and rows 0 to 19.
FULL_WINDOW = (80, 24)
LARGE_WINDOW = (100, 28)  # The large table needs this much.
NOTICE_ROWS = 2
NOTICE_SECONDS = 4.0


class Cell(NamedTuple):
    column: int
    row: int
    text: str
    style: Style = "plain"
    lit: bool = False  # On the band behind the seat in turn.


class Box(NamedTuple):
    column: int
    row: int
    width: int
    height: int


class Room(NamedTuple):
    """What a window has to offer. Plain mode has no rows, and so gets no pictures."""

    columns: int
    rows: int
    has_blocks: bool = True  # Half blocks can be shown.


class Notice(NamedTuple):
    """A line or two that need no answer, such as a hint or a verdict."""

    lines: Sequence[str] = ()
    style: Style = "bold"
    seconds: float = NOTICE_SECONDS  # The first answer after this long clears it.
    aside: str = ""  # One more line, which is shown only where there is room.

    @classmethod
    def right(cls, *lines: str) -> "Notice":
        return cls([f"✓ {lines[0]}", *(f"  {line}" for line in lines[1:])], "dim")

    @classmethod
    def wrong(cls, *lines: str) -> "Notice":
        return cls([f"✗ {lines[0]}", *(f"  {line}" for line in lines[1:])], "lose")

    @classmethod
    def announcement(cls, text: str) -> "Notice":
        return cls([text], "win")

    def after(self, earlier: "Notice") -> "Notice":
        """Announcements that come together share the room, as far as it goes."""
        both = self._replace(lines=[" ".join([*earlier.lines, *self.lines])])
        is_shared = self.style == earlier.style == "win" and both.fits
        return both if is_shared else self

    @property
    def fits(self) -> bool:
        return len(self.wrapped(FULL_WINDOW[0])) <= NOTICE_ROWS

    def with_aside(self) -> "Notice":
        if not self.aside:
            return self
        return self._replace(lines=[*self.lines, f"  {self.aside}"], aside="")

    def as_text(self) -> str:
        """An indented line goes on from the one before."""
        return "\n".join(self.with_aside().lines).replace("\n  ", " ")

    def wrapped(self, across: int) -> list[str]:
        lines = []
        for line in self.lines:
            lines += paragraph(line, across) if width(line) > across else [line]
        return lines

    def in_box(self, across: int, rows: int) -> list[str]:
        """The aside gets a row of its own, or else the lines run on, or else it is left out."""
        apart = self.with_aside().wrapped(across)
        if len(apart) <= rows:
            return apart
        run_on = paragraph(self.as_text(), across)
        if len(run_on) <= rows:
            return run_on
        return self.wrapped(across)[:rows]

    def cells(self, row: int) -> list[Cell]:
        across = FULL_WINDOW[0]
        return line_cells([pad(line, across) for line in self.wrapped(across)], row, self.style)


class Bar(NamedTuple):
    """What is being said to people: a question, the keys that work, and any notice."""

    prompt: str = ""
    keys: Mapping[str, str] = {}  # Each as it is offered, and what it does.
    notice: Notice = Notice()
    problem: str = ""  # With what was typed. It takes the place of the keys.

    def without(self, key: str) -> "Bar":
        return self._replace(keys={one: label for one, label in self.keys.items() if one != key})


class Scene(NamedTuple):
    in_room: Callable[[Room, Bar], list[Cell]]  # Every cell. A later one covers an earlier one.
    needs: tuple[int, int] = SMALL_WINDOW


NO_SCENE = Scene(lambda room, bar: [])
TEXT_ROOM = Room(FULL_WINDOW[0], 0)


def line_cells(
    lines: Iterable[str], row: int = 0, style: Style = "plain", column: int = 0
) -> list[Cell]:
    return [Cell(column, row + offset, line, style) for offset, line in enumerate(lines)]


def as_lines(cells: Iterable[Cell]) -> list[str]:
    """The rows that have anything on them, as text."""
    rows: dict[int, str] = {}
    for cell in sorted(cells, key=lambda cell: (cell.row, cell.column)):
        if cell.text.strip():
            rows[cell.row] = pad(rows.get(cell.row, ""), cell.column) + cell.text
    return [line.rstrip() for line in rows.values()]
