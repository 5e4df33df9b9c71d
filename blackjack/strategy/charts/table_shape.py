"""The usual shape of a chart: a grid, with the up cards across the top or down the side."""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ...core.errors import InputError
from .chart import UP_CARDS, value_name
from .labels import is_code, parse_choice, parse_hands, parse_section, parse_up_card, tidy
from .sheet import Line

ROW_NUMBER_HEADINGS = ("", "#", "id", "index", "no", "row")
MANY = 5  # More up cards or hands than this in a line make it a header.


class Statement(NamedTuple):
    """What a line says of a hand, still in the file's own words."""

    place: str  # Such as "line 9".
    labels: list[str]
    notes: list[str]  # Cells after the codes, which may be more of the label.
    section: str | None
    codes: list[tuple[int, str]]  # Each with its up card.
    is_coded: bool  # Otherwise it may be only a title or a legend.


def is_grid(lines: list[Line]) -> bool:
    return any(_is_header(line.cells) for line in lines) or _is_on_its_side(lines)


def read_grid(lines: list[Line], separator: str) -> Iterator[Statement]:
    if _is_on_its_side(lines):
        return _Grid(",").read(list(_turned(lines)))
    return _Grid(separator).read(lines)


def _is_header(cells: list[str]) -> bool:
    return len(cells) > MANY and len(set(map(parse_up_card, set(cells))) - {None}) > MANY


def _is_coded(cells: list[str], is_play: Callable[[str], object] = parse_choice) -> bool:
    filled = [cell for cell in cells if cell]
    return sum(1 for cell in filled if is_play(cell)) > len(filled) / 2 > 2


class _Grid:
    """Up cards across the top, and a row for each hand."""

    def __init__(self, separator: str) -> None:
        self._separator = separator
        self._header: list[str] = []
        self._columns: dict[int, int] = {}  # The up card at each position.
        self._section: str | None = None

    def read(self, lines: list[Line]) -> Iterator[Statement]:
        for number, cells in lines:
            place = f"line {number}"
            section = parse_section(" ".join(filter(None, cells)))
            if _is_header(cells):
                self._read_header(number, cells)
            elif section:
                self._section = section
            elif self._header:
                labels, codes, notes = self._take_apart(cells)
                for label in labels:  # A kind in a column of its own holds until the next.
                    self._section = parse_section(label) or self._section
                with_ups = list(zip(self._columns.values(), codes, strict=True))
                yield Statement(place, labels, notes, self._section, with_ups, _is_coded(cells))
            elif _is_coded(cells):
                raise InputError(f"{place}: a row of actions comes before the header of up cards")
            elif len(cells) > len(UP_CARDS):  # It cannot be read, but it may deserve a notice.
                with_ups = list(zip(UP_CARDS, cells[1:], strict=False))
                yield Statement(place, [], [], None, with_ups, False)

    def _read_header(self, number: int, cells: list[str]) -> None:
        self._header = cells
        self._columns = {i: up for i, up in enumerate(map(parse_up_card, cells)) if up}
        missing = [value_name(up) for up in UP_CARDS if up not in self._columns.values()]
        if missing:
            raise InputError(
                f"line {number}: the header has no column for up card {', '.join(missing)}"
            )
        corner = " ".join(cell for i, cell in enumerate(cells) if i not in self._columns)
        self._section = parse_section(corner) or self._section

    def _take_apart(self, cells: list[str]) -> tuple[list[str], list[str], list[str]]:
        """A row's label cells, its code for each up card, and any cells after those."""
        places, header = list(self._columns), self._header
        if self._separator == " " or (self._separator == "\t" and len(cells) != len(header)):
            # Blanks only line things up, and a label may be several words: count from the end.
            cells = [cell for cell in cells if cell]
            end = len(cells) - sum(map(bool, header[places[-1] + 1 :]))
            start = max(end - len(places), 1 if end == len(cells) else 0)
            places, header = list(range(start, start + len(places))), []
        elif _extent(cells) == _extent(header) + 1 and not is_code(cells[places[0]]):
            # The header has no corner cell, or the label is A,7 without its quotes.
            places, header = [place + 1 for place in places], []
        codes, taken = [cells[place] if place < len(cells) else "" for place in places], set(places)
        labels = [cell for i, cell in enumerate(cells[: places[-1]]) if cell and i not in taken]
        notes = [cell for cell in cells[places[-1] + 1 :] if cell]
        if labels[1:] and cells[0].isdecimal() and header[1:] and _numbers_rows(header):
            del labels[0]
        return (labels, codes, notes) if labels else (notes, codes, [])


def _extent(cells: list[str]) -> int:
    return max(place for place, cell in enumerate(cells) if cell)


def _numbers_rows(header: list[str]) -> bool:
    return tidy(header[0]) in ROW_NUMBER_HEADINGS and bool(header[1])


def _is_on_its_side(lines: list[Line]) -> bool:
    """Whether a line of hands has a line of actions for one up card under it."""
    for head, body in pairwise([cell for cell in line.cells if cell] for line in lines):
        if len(head) > MANY and parse_up_card(body[0]) and not _is_coded(head, is_code):
            hands = [cell for cell in set(head) if not parse_up_card(cell) and parse_hands(cell)]
            if len(hands) > MANY and _is_coded(body, is_code) and abs(len(body) - len(head)) < 2:
                return True
    return False


def _turned(lines: list[Line]) -> Iterator[Line]:
    """Up cards down the side: turn each block into a grid. Other lines are headings."""
    above: list[Line] = []
    for is_body, run in groupby(lines, lambda line: _is_coded(line.cells, is_code)):
        if not is_body:
            above = list(run)
            continue
        body = [Line(number, [cell for cell in cells if cell]) for number, cells in run]
        if not above:
            raise InputError(
                f"line {body[0].number}: a row of actions comes before the header of hands"
            )
        *titles, (number, head) = above
        size = len(body[0].cells) - 1
        hands = [cell for cell in head if cell]
        for line in body:
            if (
                not parse_up_card(line.cells[0])
                or not len(line.cells) - 1 == size <= len(hands) <= size + 1
            ):
                cure = "with hands across the top, give an up card and then an action for each hand"
                raise InputError(f"line {line.number}: {cure}")
        kinds = [""] * size
        if titles and sum(parse_section(cell) is not None for cell in titles[-1].cells) > 1:
            kinds = [*titles.pop().cells, *[""] * len(head)][: _extent(head) + 1][-size:]
        yield from titles
        yield Line(number, [hands[0] if hands[size:] else "", *(line.cells[0] for line in body)])
        for place, (kind, hand) in enumerate(zip(kinds, hands[-size:], strict=True), 1):
            if kind:
                yield Line(number, [kind])
            yield Line(number, [hand, *(line.cells[place] for line in body)])
