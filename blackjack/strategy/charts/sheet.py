"""A text file as rows of cells, whatever its encoding, line ends and separator."""

import codecs
import csv
import io
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError

MAX_BYTES = 1_000_000
SEPARATORS = ",;\t| "


class Line(NamedTuple):
    number: int
    cells: list[str]


def read_text(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: this is not a file")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: the file is over 1 MB, too large for a chart")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path}: this is a spreadsheet's own format; save it as CSV")
    # A DOS file may end in Ctrl-Z.
    return _decode(data).replace("\0", "\ufffd").rstrip("\x1a")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if data.count(0) > len(data) / 4:  # UTF-16 without its mark.
        is_little = data[1::2].count(0) > data[::2].count(0)
        return data.decode("utf-16-le" if is_little else "utf-16-be", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        # Labels and codes are ASCII but for dashes, and 0xD0 is the Mac's dash.
        return data.decode("mac-roman" if 0xD0 in data else "cp1252", "replace")


def split(text: str, separator: str) -> list[Line]:
    """Raises csv.Error, for a cell of absurd length."""
    text = text.replace("\xa0", " ")
    if separator == " ":
        text = text.replace("\t", " ")
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    lines, number = [], 1
    for cells in reader:
        if any(cells := [cell.strip() for cell in cells]):
            lines.append(Line(number, cells))
        number = reader.line_num + 1
    return lines


def read_sheet(path: Path, is_header: Callable[[list[str]], bool]) -> tuple[list[Line], str]:
    """Return the lines and their separator: the first that brings a header to light."""
    text = read_text(path)
    for separator in SEPARATORS:
        try:
            lines = split(text, separator)
        except csv.Error:
            continue
        if any(is_header(line.cells) for line in lines):
            return lines, separator
    raise InputError(f"{path}, line 1 on: no header of up cards, such as hand,2,3,4,5,6,7,8,9,10,A")
