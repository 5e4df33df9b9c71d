"""Charts as files. Reading goes from cells to a shape, to hands, to codes, and never guesses."""

from pathlib import Path

from ...core.errors import InputError
from ...core.player import SPLIT, SURRENDER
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
    ChartCell,
    Choice,
    Row,
    pair_total,
    value_name,
)
from .labels import (
    IF_DOUBLED,
    NOT_SPLIT,
    SURRENDER_SECTION,
    TWO_ACES,
    is_bare_double,
    is_code,
    parse_choice,
    parse_hands,
    parse_split_answer,
    plain_number,
    tidy,
    without_surrender,
)
from .list_shape import CellList
from .sheet import Line, read_sheet
from .table_shape import Statement, is_grid, read_grid
from .unheaded_parts import has_split, name_blocks, section_of_part

CHART_SUFFIXES = (".csv", ".tsv", ".txt")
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
    if path.suffix.lower() not in CHART_SUFFIXES:
        return False
    try:
        read_sheet(path, _has_up_cards)
    except InputError:
        return False
    return True


def read_chart(path: Path, within: Path = Path()) -> Chart:
    """Read a file, or a folder with a file for each part. Messages name it from `within`."""
    whole = within / path
    try:
        said = _read_folder(whole) if whole.is_dir() else _read_file(whole)
    except InputError as error:
        raise InputError(str(error).replace(str(whole), str(path), 1)) from None
    try:
        return _Reader(said).chart(str(path))
    except InputError as error:
        raise InputError(f"{path}, {error}") from None


def _read_file(path: Path) -> list[Statement]:
    lines, separator = read_sheet(path, _has_up_cards)
    try:
        return list(read_grid(lines, separator) if is_grid(lines) else CellList(lines).read())
    except InputError as error:
        raise InputError(f"{path}, {error}") from None


def _read_folder(folder: Path) -> list[Statement]:
    files = [file for file in sorted(folder.glob("[!.]*")) if looks_like_chart(file)]
    if not files:
        raise InputError(f"{folder}: give a file, or a folder with the parts of one chart")
    return [one for file in files for one in read_part(file)]


def read_part(file: Path) -> list[Statement]:
    said = _read_file(file)
    kind = section_of_part(file, said)
    return [s._replace(place=f"{file.name}, {s.place}", section=s.section or kind) for s in said]


class _Reader:
    def __init__(self, said: list[Statement]) -> None:
        said, self._notices = name_blocks(said)
        self._cells: dict[tuple[Row, int], Choice] = {}
        self._places: dict[Row, str] = {}  # Where each row was first given.
        self._surrenders: set[tuple[Row, int]] = set()
        self._bare_doubles: set[Row] = set()
        # What `pair 8` or `soft 11` means depends on the rest of the file.
        numbers = {
            plain_number(" ".join(one.labels), one.section)
            for one in said
            if any(is_code(code) for _, code in one.codes)
        }
        self._pairs_by_total = any((PAIR, total) in numbers for total in PAIR_ONLY_TOTALS)
        self._has_low_softs = any((SOFT, number) in numbers for number in range(2, 11))
        for one in sorted(said, key=_is_about_surrender):  # Those rows add to the others.
            try:
                self._read(one)
            except InputError as error:
                raise InputError(f"{one.place}: {error}") from None

    def _read(self, said: Statement) -> None:
        label, codes = " ".join(said.labels), [code for _, code in said.codes]
        if _is_about_surrender(said):
            rows = parse_hands(without_surrender(label), None, self._pairs_by_total)
            if rows and any(row in self._places for row in rows):
                self._read_surrenders(rows, said)
                return
        rows = self._hands(said) if all(codes) or any(map(is_code, codes)) else None
        if rows:
            for up, code in said.codes:
                self._read_cell(rows, up, code, said.place)
        elif _has_answers(codes):  # Anything less is a title, a legend or a note.
            why = f"{label[:40]!r} is not a hand" if label else "it has no hand or no header"
            self._notices.append(f"{said.place} was passed over, because {why}")

    def _read_surrenders(self, rows: list[Row], said: Statement) -> None:
        for up, code in said.codes:
            answer = parse_split_answer(code)
            if answer == CODES["P"] or SURRENDER in (parse_choice(code) or ()):
                self._surrenders.update((row, up) for row in rows)
            elif answer != NOT_SPLIT and tidy(code).strip("-"):
                self._read_cell(rows, up, code, said.place)

    def _read_cell(self, rows: list[Row], up: int, code: str, place: str) -> None:
        where = ChartCell(rows[0], up)
        choice = parse_choice(code) or (parse_split_answer(code) if rows[0].kind == PAIR else None)
        if not code:
            raise InputError(f"no action for {where}")
        if choice is None:
            raise InputError(f"unknown code {code[:30]!r} for {where}: use {', '.join(CODES)}")
        if SPLIT in choice and rows[0].kind != PAIR:
            raise InputError(f"{code!r} splits {where}, which is not a pair")
        for row in rows:
            self._put(row, up, choice, place)
            if row.kind == SOFT and row.number > DEALER_STANDS_ON and is_bare_double(code):
                self._bare_doubles.add(row)

    def _hands(self, said: Statement) -> list[Row] | None:
        label, splits = " ".join(said.labels), has_split(said)
        if self._has_low_softs and plain_number(label, said.section) == (SOFT, 11):
            raise InputError(
                "soft 11 could be A,A or A,10 here: write soft hands like A7 or soft 18"
            )
        # Under the heading Soft, A,A is soft 12, unless it is split.
        sections = [None, SOFT] if splits and said.section == SOFT else [said.section]
        for text in (" ".join([label, *said.notes]), label):
            for section in sections:
                rows = parse_hands(text, section, self._pairs_by_total)
                if rows:
                    if splits and plain_number(text, said.section) in ((SOFT, 11), (SOFT, 12)):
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

    def _put(self, row: Row, up: int, choice: Choice, place: str) -> None:
        earlier = self._cells.setdefault((row, up), choice)
        first_place = self._places.setdefault(row, place)
        if earlier != choice:
            there = "another column" if first_place == place else first_place
            here, before = (CODE_OF.get(one, "Y/N" if one else "N") for one in (choice, earlier))
            raise InputError(f"{ChartCell(row, up)} is {here} here, but {there} says {before}")

    def chart(self, source: str) -> Chart:
        cells = self._cells
        for row, place in self._places.items():
            missing = [up for up in UP_CARDS if (row, up) not in cells]
            if missing:
                raise InputError(f"{place} on: no action for {ChartCell(row, missing[0])}")
        meanings = {row: self._left_out(row) for row in ROWS}
        filled = {row: choice for row, choice in meanings.items() if choice is not None}
        cells |= {(row, up): choice for row, choice in filled.items() for up in UP_CARDS}
        for row, up in sorted(cells, key=lambda cell: cell[0].kind == PAIR):  # Totals come first.
            if cells[row, up] in (NOT_SPLIT, IF_DOUBLED):
                cells[row, up] = self._by_total(row, up)
            if (row, up) in self._surrenders:
                cells[row, up] = _surrender_or(cells[row, up])
        return Chart(cells, source, list(filled), sorted(self._bare_doubles), self._notices)

    def _by_total(self, pair: Row, up: int) -> Choice:
        total, place = pair_total(pair, CASINO), self._places.get(pair, "line 1")
        choice = self._cells.get((total, up)) or OBVIOUS.get(total)
        if not choice:
            raise InputError(f"{place} on: no row for {total}, which {pair} goes by")
        return choice if self._cells[pair, up] == NOT_SPLIT else _split_or(choice)

    def _left_out(self, row: Row) -> Choice | None:
        """What a row means, if it is one that printed cards leave out, and this file does."""
        given = [other.number for other in self._places if other.kind == row.kind]
        if not given or row in self._places or row in OBVIOUS:
            return None
        if row in NEVER_SPLIT:
            return (
                NOT_SPLIT if pair_total(row, CASINO) in self._places or row.number == 10 else None
            )
        if row.kind == HARD and row.number < min(*given, 12):
            return CODES["H"]
        least_to_stand = {HARD: DEALER_STANDS_ON, SOFT: 19}.get(row.kind, 22)
        return CODES["S"] if row.number > max(given) and row.number >= least_to_stand else None


def _split_or(choice: Choice) -> Choice:
    """Ph, Ps or Pd."""
    return CODES["Pd"] if choice == CODES["Dh"] else (SPLIT, choice[-1])


def _surrender_or(choice: Choice) -> Choice:
    """Rh, Rs or Rp."""
    return CODES["Rp"] if SPLIT in choice else (SURRENDER, choice[-1])


def _is_about_surrender(said: Statement) -> bool:
    label = " ".join(said.labels)
    return said.section == SURRENDER_SECTION or without_surrender(label) != tidy(label)


def _has_answers(codes: list[str]) -> bool:
    """A row of dashes is only a line under a table's header."""
    is_full = all(codes) and any(tidy(code).strip("-:=") for code in codes)
    return is_full or any(parse_split_answer(code) is not None for code in codes)
