"""Charts as CSV. They are read by their labels, and anything in doubt is an error."""

from pathlib import Path

from ...core.errors import InputError
from ...core.player import SPLIT
from ...core.rules import LAB
from .chart import CODE_OF, CODES, PAIR, SOFT, UP_CARDS, Chart, Choice, Row, value_name
from .labels import parse_choice, parse_hands, parse_section, parse_up_card, tidy
from .sheet import Line, read_sheet

ROW_NUMBER_HEADINGS = ("", "#", "id", "index", "no", "row")


def chart_lines(chart: Chart) -> list[str]:
    """Labels are words, because a spreadsheet would turn `2-2` into a date."""
    header = ["hand", *map(value_name, UP_CARDS)]
    return [",".join(row) for row in [header, *([str(r), *chart.codes(r)] for r in chart.rows)]]


def read_chart(path: Path) -> Chart:
    lines, separator = read_sheet(path, _is_header)
    reader = _Reader(separator)
    for line in lines:
        try:
            reader.read(line)
        except InputError as error:
            raise InputError(f"{path}, line {line.number}: {error}") from None
    chart = Chart(reader.cells, str(path))
    chart.under(LAB)  # Whatever the rules, the hard totals are needed.
    return chart


def _is_header(cells: list[str]) -> bool:
    return len(cells) > 5 and len(set(map(parse_up_card, set(cells))) - {None}) > 5


class _Reader:
    def __init__(self, separator: str) -> None:
        self.cells: dict[tuple[Row, int], Choice] = {}
        self._separator = separator
        self._header: list[str] = []
        self._columns: dict[int, int] = {}  # The up card at each position.
        self._section: str | None = None
        self._first_lines: dict[Row, int] = {}

    def read(self, line: Line) -> None:
        cells = line.cells
        filled = [cell for cell in cells if cell]
        is_coded = sum(parse_choice(cell) is not None for cell in filled) > len(filled) / 2 > 2
        if _is_header(cells):
            self._read_header(cells)
        elif section := parse_section(" ".join(filled)):
            self._section = section
        elif self._header:
            self._read_row(line, is_coded)
        elif is_coded:
            raise InputError("a row of actions comes before the header of up cards")

    def _read_header(self, cells: list[str]) -> None:
        self._header = cells
        self._columns = {i: up for i, cell in enumerate(cells) if (up := parse_up_card(cell))}
        if missing := [value_name(up) for up in UP_CARDS if up not in self._columns.values()]:
            raise InputError(f"the header has no column for up card {', '.join(missing)}")
        corner = " ".join(cell for i, cell in enumerate(cells) if i not in self._columns)
        self._section = parse_section(corner) or self._section

    def _read_row(self, line: Line, is_coded: bool) -> None:
        labels, codes, notes = self._take_apart(line.cells)
        choices = [parse_choice(code) for code in codes]
        has_split = any(choice and SPLIT in choice for choice in choices)
        for label in labels:  # A kind in a column of its own holds until the next.
            self._section = parse_section(label) or self._section
        # Under the heading Soft, A,A is soft 12, unless it is split.
        section = None if has_split and self._section == SOFT else self._section
        rows = parse_hands(" ".join(labels + notes), section) if any(codes) else None
        if not rows and (extra := [note for note in notes if parse_choice(note)]) and is_coded:
            raise InputError(f"the action {extra[0]!r} is under no up card")
        rows = rows or parse_hands(" ".join(labels), section)
        if not rows:
            if is_coded:
                raise InputError(_unknown_hand(" ".join(labels)))
            return  # A title, a legend or a note.
        for up, code, choice in zip(self._columns.values(), codes, choices, strict=True):
            where = f"{rows[0]} against {value_name(up)}"
            if not code:
                raise InputError(f"no action for {where}")
            if not choice:
                raise InputError(f"unknown code {code[:30]!r} for {where}: use {', '.join(CODES)}")
            if SPLIT in choice and rows[0].kind != PAIR:
                raise InputError(f"{code!r} splits {where}, which is not a pair")
            for row in rows:
                self._put(row, up, choice, line.number)

    def _take_apart(self, cells: list[str]) -> tuple[list[str], list[str], list[str]]:
        """A row's label cells, its code for each up card, and any cells after those."""
        places, header = list(self._columns), self._header
        if self._separator == " " or (self._separator == "\t" and len(cells) != len(header)):
            # Blanks only line things up, and a label may be several words: count from the end.
            cells = [cell for cell in cells if cell]
            end = len(cells) - sum(map(bool, header[places[-1] + 1 :]))
            start = max(end - len(places), 1 if end == len(cells) else 0)
            places, header = list(range(start, start + len(places))), []
        elif _extent(cells) == _extent(header) + 1 and not parse_choice(cells[places[0]]):
            # The header has no corner cell, or the label is A,7 without its quotes.
            places, header = [place + 1 for place in places], []
        codes = [cells[place] if place < len(cells) else "" for place in places]
        labels = [cell for i, cell in enumerate(cells[: places[-1]]) if cell and i not in places]
        notes = [cell for cell in cells[places[-1] + 1 :] if cell]
        if labels[1:] and cells[0].isdecimal() and header[1:] and _numbers_rows(header):
            del labels[0]
        return (labels, codes, notes) if labels else (notes, codes, [])

    def _put(self, row: Row, up: int, choice: Choice, line_number: int) -> None:
        earlier = self.cells.setdefault((row, up), choice)
        first_line = self._first_lines.setdefault(row, line_number)
        if earlier != choice:
            there = "another column" if first_line == line_number else f"line {first_line}"
            says = f"is {CODE_OF[choice]} here, but {there} says {CODE_OF[earlier]}"
            raise InputError(f"{row} against {value_name(up)} {says}")


def _extent(cells: list[str]) -> int:
    return max(place for place, cell in enumerate(cells) if cell)


def _numbers_rows(header: list[str]) -> bool:
    return tidy(header[0]) in ROW_NUMBER_HEADINGS and bool(header[1])


def _unknown_hand(label: str) -> str:
    if not label:
        return "this row does not say which hand it is for"
    return (
        f"unknown hand {label[:40]!r}: write it like 16, 13-16, soft 18, A7 or pair 8"
        " (a spreadsheet turns 8-8 into a date)"
    )
