"""Charts as files. Reading goes from cells to a shape, to hands, to codes, and never guesses."""

from pathlib import Path

from ...core.errors import InputError
from ...core.player import SPLIT
from ...core.rules import CASINO, DEALER_STANDS_ON
from .chart import (
    CODE_OF,
    CODES,
    HARD,
    OBVIOUS,
    PAIR,
    ROWS,
    SOFT,
    UP_CARDS,
    Chart,
    Choice,
    Row,
    pair_total,
    value_name,
)
from .labels import (
    IF_DOUBLED,
    NOT_SPLIT,
    TWO_ACES,
    is_bare_double,
    is_code,
    parse_choice,
    parse_hands,
    parse_split_answer,
    plain_number,
    tidy,
)
from .list_shape import CellList
from .sheet import Line, read_sheet
from .table_shape import Statement, is_grid, read_grid

PAIR_ONLY_TOTALS = range(12, 21, 2)  # No card is worth this much.
NEVER_SPLIT = (Row(PAIR, 5), Row(PAIR, 10))


def chart_lines(chart: Chart) -> list[str]:
    """Labels are words, because a spreadsheet would turn `2-2` into a date."""
    header = ["hand", *map(value_name, UP_CARDS)]
    return [",".join(row) for row in [header, *([str(r), *chart.codes(r)] for r in chart.rows)]]


def _has_up_cards(lines: list[Line]) -> bool:
    return is_grid(lines) or CellList(lines).is_one


def looks_like_chart(path: Path) -> bool:
    """Whether a file is meant as a chart, though it may have mistakes."""
    try:
        read_sheet(path, _has_up_cards)
    except InputError:
        return False
    return True


def read_chart(path: Path) -> Chart:
    lines, separator = read_sheet(path, _has_up_cards)
    try:
        said = list(read_grid(lines, separator) if is_grid(lines) else CellList(lines).read())
        reader = _Reader(said)
        for statement in said:
            try:
                reader.read(statement)
            except InputError as error:
                raise InputError(f"line {statement.line}: {error}") from None
        return reader.chart(str(path))
    except InputError as error:
        raise InputError(f"{path}, {error}") from None


class _Reader:
    def __init__(self, said: list[Statement]) -> None:
        self._cells: dict[tuple[Row, int], Choice] = {}
        self._lines: dict[Row, int] = {}
        self._bare_doubles: set[Row] = set()
        # What `pair 8` or `soft 11` means depends on the rest of the file.
        numbers = {
            plain_number(" ".join(one.labels), one.section)
            for one in said
            if any(is_code(code) for _, code in one.codes)
        }
        self._pairs_by_total = any((PAIR, total) in numbers for total in PAIR_ONLY_TOTALS)
        self._has_low_softs = any((SOFT, number) in numbers for number in range(2, 11))

    def read(self, said: Statement) -> None:
        codes = [code for _, code in said.codes]
        rows = self._hands(said) if all(codes) or any(map(is_code, codes)) else None
        if not rows:
            return  # A title, a legend or a note.
        for up, code in said.codes:
            where = f"{rows[0]} against {value_name(up)}"
            choice = parse_choice(code) or (
                parse_split_answer(code) if rows[0].kind == PAIR else None
            )
            if not code:
                raise InputError(f"no action for {where}")
            if choice is None:
                raise InputError(f"unknown code {code[:30]!r} for {where}: use {', '.join(CODES)}")
            if SPLIT in choice and rows[0].kind != PAIR:
                raise InputError(f"{code!r} splits {where}, which is not a pair")
            for row in rows:
                self._put(row, up, choice, said.line)
                if row.kind == SOFT and row.number > DEALER_STANDS_ON and is_bare_double(code):
                    self._bare_doubles.add(row)

    def _hands(self, said: Statement) -> list[Row] | None:
        label, codes = " ".join(said.labels), [code for _, code in said.codes]
        if self._has_low_softs and plain_number(label, said.section) == (SOFT, 11):
            raise InputError(
                "soft 11 could be A,A or A,10 here: write soft hands like A7 or soft 18"
            )
        has_split = any(
            SPLIT in (parse_choice(code) or parse_split_answer(code) or ()) for code in codes
        )
        # Under the heading Soft, A,A is soft 12, unless it is split.
        sections = [None, SOFT] if has_split and said.section == SOFT else [said.section]
        for text in (" ".join([label, *said.notes]), label):
            for section in sections:
                rows = parse_hands(text, section, self._pairs_by_total)
                if rows:
                    if has_split and plain_number(text, said.section) in ((SOFT, 11), (SOFT, 12)):
                        return [TWO_ACES]
                    return rows
            extra = [note for note in said.notes if parse_choice(note) and tidy(note)[0] != "u"]
            if said.is_coded and extra:  # In a note, "up" and "us" are only words.
                raise InputError(f"the action {extra[0]!r} is under no up card")
        if said.is_coded:
            raise InputError(self._unknown_hand(label))
        return None

    def _unknown_hand(self, label: str) -> str:
        if not label:
            return "this row does not say which hand it is for"
        why = (
            "other pairs here go by their totals"
            if self._pairs_by_total
            else "a spreadsheet turns 8-8 into a date"
        )
        return (
            f"unknown hand {label[:40]!r}: write it like 16, 13-16, soft 18, A7 or pair 8 ({why})"
        )

    def _put(self, row: Row, up: int, choice: Choice, line: int) -> None:
        earlier = self._cells.setdefault((row, up), choice)
        first_line = self._lines.setdefault(row, line)
        if earlier != choice:
            there = "another column" if first_line == line else f"line {first_line}"
            here, before = (CODE_OF.get(one, "Y/N" if one else "N") for one in (choice, earlier))
            raise InputError(
                f"{row} against {value_name(up)} is {here} here, but {there} says {before}"
            )

    def chart(self, source: str) -> Chart:
        cells = self._cells
        for row, line in self._lines.items():
            missing = [up for up in UP_CARDS if (row, up) not in cells]
            if missing:
                raise InputError(
                    f"line {line} on: no action for {row} against {value_name(missing[0])}"
                )
        filled = {row: choice for row in ROWS if (choice := self._left_out(row)) is not None}
        cells |= {(row, up): choice for row, choice in filled.items() for up in UP_CARDS}
        for (row, up), choice in cells.items():
            if choice in (NOT_SPLIT, IF_DOUBLED):
                total, where = pair_total(row, CASINO), f"line {self._lines.get(row, 1)} on"
                by_total = cells.get((total, up)) or OBVIOUS.get(total)
                if not by_total:
                    raise InputError(f"{where}: no row for {total}, which {row} goes by")
                cells[row, up] = by_total if choice == NOT_SPLIT else _split_or(by_total)
        return Chart(cells, source, list(filled), sorted(self._bare_doubles))

    def _left_out(self, row: Row) -> Choice | None:
        """What a row means, if it is one that printed cards leave out, and this file does."""
        given = [other.number for other in self._lines if other.kind == row.kind]
        if not given or row in self._lines or row in OBVIOUS:
            return None
        if row in NEVER_SPLIT:
            return NOT_SPLIT if pair_total(row, CASINO) in self._lines or row.number == 10 else None
        if row.kind == HARD and row.number < min(*given, 12):
            return CODES["H"]
        least_to_stand = {HARD: DEALER_STANDS_ON, SOFT: 19}.get(row.kind, 22)
        return CODES["S"] if row.number > max(given) and row.number >= least_to_stand else None


def _split_or(choice: Choice) -> Choice:
    """Ph, Ps or Pd."""
    return CODES["Pd"] if choice == CODES["Dh"] else (SPLIT, choice[-1])
