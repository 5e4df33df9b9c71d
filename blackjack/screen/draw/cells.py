"""What a screen shows, as plain data that curses and plain mode can both draw."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ...text.width import pad

Style = Literal["plain", "bold", "dim", "red", "win", "lose", "tie", "title"]

SMALL_WINDOW = (56, 20)  # Eight columns of cards, and rows 0 to 19.
FULL_WINDOW = (80, 24)


class Cell(NamedTuple):
    column: int
    row: int
    text: str
    style: Style = "plain"
    lit: bool = False  # Part of the band behind the seat in turn.


class Scene(NamedTuple):
    cells: Sequence[Cell]
    panel: Sequence[Cell] = ()  # Beside the table, if the window is of full width.
    needs: tuple[int, int] = SMALL_WINDOW


def line_cells(lines: Iterable[str], row: int = 0, style: Style = "plain") -> list[Cell]:
    return [Cell(0, row + offset, line, style) for offset, line in enumerate(lines)]


def as_lines(cells: Iterable[Cell]) -> list[str]:
    """The rows that have anything on them, as text."""
    rows: dict[int, str] = {}
    for cell in sorted(cells, key=lambda cell: (cell.row, cell.column)):
        if cell.text.strip():
            rows[cell.row] = pad(rows.get(cell.row, ""), cell.column) + cell.text
    return [line.rstrip() for line in rows.values()]
