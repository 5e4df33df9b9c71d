"""The shape that programs write: one cell to a line, with the columns in any order.

A column is known by what is in it. Its name only settles a doubt.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations

from ...core.errors import InputError
from .chart import HARD, PAIR, SOFT, UP_CARDS
from .labels import is_code, parse_hands, parse_kind, parse_up_card, tidy
from .sheet import Line
from .table_shape import Statement

FEWEST_LINES = 5 * len(UP_CARDS)
NAMES = {
    "up card": r"dealer|up|house|bank|show|against|vs",
    "play": r"act|play\b|move|decision|code|strat|best|choice|advice",
    "kind": r"kind|type|class|categ|table",
    "hand": r"player|hand|total|sum|value|score",
}
FLAGS = {PAIR: r"pair|split", SOFT: r"soft|ace"}  # Columns of yes and no may give the kind.
EMPTY = ("", "-", "na", "n/a", "nan", "none", "null")
YES, NO = ("true", "yes", "y", "t", "1"), ("false", "no", "n", "f", "0")


class CellList:
    def __init__(self, lines: list[Line]) -> None:
        sizes = Counter(len(line.cells) for line in lines)
        size = max(sizes, key=sizes.__getitem__, default=0)
        self._lines = [line for line in lines if len(line.cells) == size]
        start = next(
            (n for n, line in enumerate(self._lines) if _has_cards(line)), len(self._lines)
        )
        self._names = list(map(tidy, self._lines[start - 1].cells)) if start else [""] * size
        del self._lines[:start]
        self._misfits = [line for line in lines if len(line.cells) != size and _has_cards(line)]

    def _mostly(self, test: Callable[[str], object], different: int = 1) -> list[int]:
        """The columns whose cells mostly pass a test. The rest get their own errors later."""
        columns = zip(*(line.cells for line in self._lines), strict=True)
        passes = (list(filter(test, column)) for column in columns)
        most = 0.7 * len(self._lines)
        return [
            n for n, good in enumerate(passes) if len(good) > most and len(set(good)) >= different
        ]

    @property
    def is_one(self) -> bool:
        return len(self._lines) >= FEWEST_LINES and bool(self._mostly(parse_up_card, len(UP_CARDS)))

    def _join_alternate_columns(self) -> None:
        """Two columns of which each line fills one, as for totals and for pairs, are one column."""
        columns = enumerate(zip(*(line.cells for line in self._lines), strict=True))
        gaps = {n: [tidy(cell) in EMPTY for cell in column] for n, column in columns}
        partly_filled = [n for n in gaps if any(gaps[n]) and not all(gaps[n])]
        for left, right in combinations(partly_filled, 2):
            if gaps[left] == [not is_empty for is_empty in gaps[right]]:
                for (_, cells), is_empty in zip(self._lines, gaps[left], strict=True):
                    if is_empty:
                        cells[left], cells[right] = cells[right], ""
                self._names[left] += f" {self._names[right]}"

    def read(self) -> Iterator[Statement]:
        bad = [line for line in self._misfits if any(map(is_code, line.cells))]
        if bad:
            raise InputError(f"line {bad[0].number}: it has not as many cells as the other lines")
        self._join_alternate_columns()
        truths = self._mostly(lambda cell: tidy(cell) in YES + NO)
        flags = {
            kind: n for kind in FLAGS for n in truths if re.search(FLAGS[kind], self._names[n])
        }
        taken = list(flags.values())
        up = self._column("up card", self._mostly(parse_up_card, len(UP_CARDS)), taken)
        play = self._column("play", self._mostly(is_code, 2), taken)
        hand = self._column("hand", self._mostly(_is_hand, 2), taken)
        kinds = [n for n in self._mostly(parse_kind) if n not in taken]
        kind = self._column("kind", kinds, taken) if kinds else None
        for number, cells in self._lines:
            card = parse_up_card(cells[up])
            if not card:
                raise InputError(f"line {number}: {cells[up][:30]!r} is not an up card")
            section = next((name for name, n in flags.items() if tidy(cells[n]) in YES), HARD)
            if kind is not None:
                section = parse_kind(cells[kind]) or ""
                if not section:
                    raise InputError(
                        f"line {number}: {cells[kind][:30]!r} is not hard, soft or pair"
                    )
            codes = [(card, cells[play])]
            yield Statement(f"line {number}", [cells[hand]], [], section, codes, True)

    def _column(self, role: str, could_be: list[int], taken: list[int]) -> int:
        free = [n for n in could_be if n not in taken]
        named = [n for n in free if re.search(NAMES[role], self._names[n])]
        found = named or free
        if len(found) != 1:
            cure = "call the columns kind, hand, up and play, with plays such as H, S, D and P"
            which = "several columns could be" if found else "no column is"
            raise InputError(f"line {self._lines[0].number} on: {which} the {role}: {cure}")
        taken.append(found[0])
        return found[0]


def _has_cards(line: Line) -> bool:
    """An up card and a hand, which a line of names would not have."""
    return sum(bool(parse_up_card(cell) or _is_hand(cell)) for cell in line.cells) > 1


def _is_hand(cell: str) -> bool:
    return bool(parse_hands(cell) or parse_hands(cell, pairs_by_total=True))
