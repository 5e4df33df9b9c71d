"""What there is to show at a table, and the parts that both of its views draw alike."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..core.rules import Rules
from ..core.snapshot import Bet, Score, ShownTable
from ..text.width import paragraph
from .big_letters import big_name, biggest, total_style
from .cells import Box, Cell, Room, Style, line_cells


class TableScene(NamedTuple):
    table: ShownTable
    rules: Rules
    scores: Sequence[Score]
    panel: Callable[[Box], list[Cell]]  # The standings.
    title: str = ""  # Such as "Round 4 of 10", for a window that has no room for the panel.
    purses: Mapping[str, float] = {}  # A seat without one shows its net.
    bets: Mapping[str, Bet] = {}
    news: Sequence[str] = ()
    seat_numbers: Mapping[str, int] = {}  # When people have to pick a seat by its number.
    is_large: bool = False  # Where the window has room for the large table.
    more_panel_rows: int = 0  # For what it has under the standings.
    is_panel_long: bool = False  # It gets all the room that there is, before news or a close-up.


def news_cells(box: Box, news: Sequence[str]) -> list[Cell]:
    """As many whole sentences as fit."""
    cells: list[Cell] = []
    for sentence in news:
        lines, row = paragraph(sentence, box.width), box.row + len(cells)
        if len(cells) + len(lines) <= box.height:
            style: Style = "plain" if cells else "gold"
            cells += line_cells(lines, row, style, box.column)
    return cells


def whose_turn_cells(table: ShownTable, box: Box, room: Room, has_total: bool = True) -> list[Cell]:
    """The name and the total of the hand in turn, in large letters."""
    for seat in (*table.seats, table.dealer):
        for hand in seat.hands:
            if hand.in_turn and room.rows:
                half = box._replace(height=box.height // 2)
                name = big_name(seat.name or "Dealer", half, room.has_blocks)
                cells = line_cells(name, box.row, "gold", box.column)
                if has_total:
                    rest = box._replace(height=box.height - len(name))
                    total = biggest(str(hand.total or ""), rest, room.has_blocks)
                    top = box.row + min(len(name) + 1, box.height - len(total))
                    cells += line_cells(total, top, total_style(hand), box.column)
                return cells
    return []
