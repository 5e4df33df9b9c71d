"""A strategy chart: what to do with each total or pair against each up card."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from ...core.cards import ACE, VALUES
from ...core.errors import InputError
from ...core.hand import Hand, hand_of
from ...core.player import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action, HandView
from ...core.rules import Rules
from ...text.words import listed

HARD, SOFT, PAIR = "hard", "soft", "pair"
UP_CARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, ACE)

Choice = tuple[Action, ...]  # The first of these that is allowed is played.

CODES: dict[str, Choice] = {
    "H": (HIT,),
    "S": (STAND,),
    "Dh": (DOUBLE, HIT),
    "Ds": (DOUBLE, STAND),
    "P": (SPLIT,),
    "Ph": (SPLIT, HIT),
    "Ps": (SPLIT, STAND),
    "Pd": (SPLIT, DOUBLE, HIT),
    "Rh": (SURRENDER, HIT),
    "Rs": (SURRENDER, STAND),
    "Rp": (SURRENDER, SPLIT),
}
CODE_OF = {choice: code for code, choice in CODES.items()}


def value_name(value: int) -> str:
    return "A" if value == ACE else str(value)


class Row(NamedTuple):
    kind: str
    number: int  # The total, or the value of each card of a pair.

    def __str__(self) -> str:
        return f"{self.kind} {value_name(self.number)}"


ROWS = (
    *(Row(HARD, total) for total in range(2, 22)),
    *(Row(SOFT, total) for total in range(12, 22)),
    *(Row(PAIR, value) for value in UP_CARDS),
)
# Rows that hardly arise, or that nobody doubts, may be left out.
OBVIOUS = {
    **dict.fromkeys((Row(HARD, 2), Row(HARD, 3), Row(HARD, 4), Row(SOFT, 12)), CODES["H"]),
    **dict.fromkeys((Row(HARD, 21), Row(SOFT, 21)), CODES["S"]),
}


def rows_for(rules: Rules) -> list[Row]:
    """The rows that play under these rules can need."""
    is_needed = {HARD: True, SOFT: rules.soft_aces, PAIR: rules.may_split()}
    impossible = (Row(HARD, 2), Row(HARD, 3)) if rules.soft_aces else ()
    return [row for row in ROWS if is_needed[row.kind] and row not in impossible]


def total_row(hand: Hand | HandView) -> Row:
    return Row(SOFT if hand.is_soft else HARD, hand.total)


def row_of(hand: Hand | HandView, legal: tuple[Action, ...]) -> Row:
    """A pair has a row of its own only while it may be split."""
    return Row(PAIR, VALUES[hand.cards[0]]) if SPLIT in legal else total_row(hand)


class ChartCell(NamedTuple):
    row: Row
    up: int

    def __str__(self) -> str:
        return f"{self.row} against {value_name(self.up)}"


class Chart:
    def __init__(
        self,
        cells: Mapping[tuple[Row, int], Choice],
        source: str = "the chart",
        filled: Sequence[Row] = (),
        bare_doubles: Sequence[Row] = (),
        remarks: Sequence[str] = (),
    ) -> None:
        """`cells` has a choice for each row and up card's value."""
        self.cells = cells
        self.source = source
        self._filled = filled  # Rows that its file left out.
        self._bare_doubles = bare_doubles
        self._remarks = remarks  # Anything else that is worth a notice.
        # The same again as [up][number], for `choose`, which runs at every decision.
        grids: dict[str, list[list[Choice]]] = {
            kind: [[()] * 22 for _ in range(11)] for kind in (HARD, SOFT, PAIR)
        }
        for (row, up), choice in cells.items():
            grids[row.kind][up][row.number] = choice
        self._hard, self._soft, self._pair = grids.values()

    def choose(self, hand: HandView, up: int, legal: tuple[Action, ...]) -> Action:
        """A pair goes by its own row, or by its total if that row offers nothing legal."""
        choice = (self._soft if hand.is_soft else self._hard)[up][hand.total]
        cards = hand.cards
        if VALUES[cards[0]] == VALUES[cards[1]] and len(cards) == 2:
            choice = self._pair[up][VALUES[cards[0]]] + choice
        for action in choice:
            if action in legal:
                return action
        return STAND  # Split aces may not be hit.

    @property
    def rows(self) -> list[Row]:
        return [row for row in ROWS if (row, ACE) in self.cells]

    def codes(self, row: Row) -> list[str]:
        return [CODE_OF[self.cells[row, up]] for up in UP_CARDS]

    def under(self, rules: Rules) -> "Chart":
        """The chart as it is played: every row that the rules need, and nothing they forbid."""
        needed, given, remarks = rows_for(rules), self.rows, list(self._remarks)
        never_splits = rules.may_split() and all(row.kind != PAIR for row in given)
        if never_splits:
            needed = [row for row in needed if row.kind != PAIR]
            remarks.append("this chart has no rows for pairs, so it never splits")
        missing = [str(row) for row in needed if row not in given and row not in OBVIOUS]
        if missing:
            rows = ", ".join(missing[:4]) + (f" and {len(missing) - 4} more" if missing[4:] else "")
            raise InputError(f"{self.source}: no row for {rows}, which {rules.name} rules need")
        cells: dict[tuple[Row, int], Choice] = {}
        for row in ROWS:
            if row.kind == PAIR and never_splits:
                cells |= {(row, up): cells[pair_total(row, rules), up] for up in UP_CARDS}
            elif row in needed or (row.kind == PAIR and row in given):
                by_total = pair_total(row, rules) if row.kind == PAIR else row
                for up in UP_CARDS:
                    choice = self.cells.get((row, up)) or OBVIOUS[row]
                    cells[row, up] = (
                        allowed(choice, by_total.number, up, rules) or cells[by_total, up]
                    )
        return Chart(cells, self.source, self._filled, self._bare_doubles, remarks)

    def notices(self, rules: Rules) -> list[str]:
        """What its author should know of how the file was read."""
        needed = rows_for(rules)
        notices = [f"{self.source}: {remark}" for remark in self._remarks]
        parts = []
        for play, run in groupby((row for row in self._filled if row in needed), self._filled_with):
            first, *others = run
            if first.kind == PAIR:
                parts += [f"{row} ({play[1]})" for row in (first, *others)]
            else:
                parts.append(f"{first}{f'-{others[-1].number}' if others else ''} ({play[1]})")
        if parts:
            notices.append(f"{self.source}: filled in {', '.join(parts)}")
        rows = [str(row) for row in self._bare_doubles if row in needed]
        if rows:
            cure = "falls back to a hit where it is not allowed, and Ds would stand"
            notices.append(f"{self.source}: a bare double on {listed(rows)} {cure}")
        return notices

    def _filled_with(self, row: Row) -> tuple[str, str]:
        return row.kind, "by its total" if row.kind == PAIR else self.cells[row, ACE][0].value

    def differences(self, other: "Chart", rules: Rules) -> Iterator[tuple[Row, int, str, str]]:
        """The cells of two charts under these rules that are played differently."""
        for row in self.rows:
            for up in UP_CARDS:
                mine = self.cells[row, up]
                theirs = other.cells.get((row, up)) or other.cells[pair_total(row, rules), up]
                if mine != theirs and not mine[0] is theirs[0] is SPLIT:
                    yield row, up, CODE_OF[mine], CODE_OF[theirs]


def pair_total(row: Row, rules: Rules) -> Row:
    return total_row(hand_of([VALUES.index(row.number)] * 2, rules))


def allowed(choice: Choice, total: int, up: int, rules: Rules) -> Choice:
    # As on printed cards, Ph, Ps and Pd split only where the halves may then be doubled.
    needs_double = choice[0] is SPLIT and len(choice) > 1
    is_allowed = {
        DOUBLE: rules.may_double(total),
        SPLIT: rules.may_split() and (rules.double_after_split or not needs_double),
        SURRENDER: rules.may_surrender(up),
    }
    left = tuple(action for action in choice if is_allowed.get(action, True))
    return CODES["Rh"] if left == (SURRENDER,) else left
