"""A report's columns, as a table for people or as rows for other programs."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from itertools import zip_longest
from typing import Any, NamedTuple

from ..text.width import columns, printable

Sheet = list[list[object]]  # The columns' keys, and then a row of values for each player.


class Column(NamedTuple):
    key: str  # Its name in a spreadsheet.
    path: str  # Where a row keeps its value, as in "dealt.ci95".
    heading: str = ""  # In a table for people, if it can be in one. It may have two lines.
    text: Callable[[Any], str] = str  # How such a table shows it, given the whole row.

    def value_in(self, row: object) -> object:
        """None, if the row has no such part."""
        for name in self.path.split("."):
            row = getattr(row, name, None)
        return row


def sheet_of(all_columns: Sequence[Column], rows: Iterable[object]) -> Sheet:
    values = [[column.value_in(row) for column in all_columns] for row in rows]
    return [[column.key for column in all_columns], *values]


def table_of(
    all_columns: Sequence[Column],
    keys: Sequence[str],
    rows: Sequence[Any],
    places: Sequence[str] = (),
) -> list[str]:
    """The columns with these keys: a name, and then figures. Any `places` go before the names."""
    by_key = {column.key: column for column in all_columns}
    shown = [by_key[key] for key in keys]
    from_bottom = [reversed(column.heading.split("\n")) for column in shown]
    lines = [["", *line] for line in zip_longest(*from_bottom, fillvalue="")]
    lines.reverse()
    for row, place in zip_longest(rows, places, fillvalue=""):
        lines.append([place, *(column.text(row) for column in shown)])
    return columns(lines)


def as_json(report: Any) -> str:
    return json.dumps(asdict(report), indent=2)


def as_csv(sheet: Sheet) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in sheet:
        writer.writerow(map(_as_cell, sheet[0], row))
    return text.getvalue().rstrip("\n")


def _as_cell(key: object, value: object) -> object:
    """A gradebook must be able to match an ID, and one like 101 comes to no harm as a number."""
    if not (value and isinstance(value, str)):
        return value
    if key == "student_id" and re.fullmatch(r"[1-9][0-9]{0,10}", value):
        return value
    return _as_text(value)


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from taking a name for a formula, a number or a date."""
    name = printable(name)
    is_plain = name[:1].isalpha() and name.lower() not in ("true", "false")
    # Where the separator is a semicolon, a formula could start after one.
    return (name if is_plain else f"'{name}").replace(";", ";'")
