"""A text file as rows of cells, whatever its line ends and separator."""

import csv
import io
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...text.files import as_text, read_start

MAX_BYTES = 1_000_000
MAX_LINES, MAX_ACROSS, MAX_CELLS = 5_000, 500, 50_000  # Blank lines and padding do not count.
SEPARATORS = ",;\t| "


class Line(NamedTuple):
    number: int
    cells: list[str]


def read_text(path: Path) -> str:
    data = read_start(path, MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: the file is over 1 MB, too large for a chart")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path}: this is a spreadsheet's own format; save it as CSV")
    return as_text(data).replace("\0", "")  # Before Python 3.11, csv refuses a NUL.


def split(lines: dict[int, str], separator: str) -> list[Line]:
    """Raises csv.Error, for a cell of absurd length, and InputError, for too many cells."""
    texts = (text.replace("\t", " ") if separator == " " else text for text in lines.values())
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    numbers, found, start, total = list(lines), [], 0, 0
    for cells in reader:
        used = len(cells)
        while used and not cells[used - 1].strip():  # A spreadsheet may pad a row a long way.
            used -= 1
        total = total + used
        if total > MAX_CELLS or used > MAX_ACROSS:
            limits = f"{MAX_ACROSS} in a line, and {MAX_CELLS:,} in all"
            raise InputError(
                f"line {numbers[start]}: too many cells for a chart, which has up to {limits}"
            )
        if used:
            found.append(Line(numbers[start], [cell.strip() for cell in cells[:MAX_ACROSS]]))
        start = reader.line_num
    return found


def read_sheet(path: Path, is_chart: Callable[[list[Line]], bool]) -> tuple[list[Line], str]:
    """Return the lines and their separator: the first that brings a chart to light."""
    text = io.StringIO(read_text(path), newline=None)
    filled = (
        (number, line) for number, line in enumerate(text, 1) if line.strip(SEPARATORS + "\n")
    )
    lines = dict(islice(filled, MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise InputError(f"{path}: the file has over {MAX_LINES:,} lines, too many for a chart")
    problem = (
        "line 1 on: no header of up cards: start with a line such as hand,2,3,4,5,6,7,8,9,10,A"
    )
    for separator in SEPARATORS:
        try:
            found = split(lines, separator)
            if is_chart(found):
                return found, separator
        except csv.Error:
            pass
        except InputError as error:
            problem = str(error)
    raise InputError(f"{path}, {problem}")
