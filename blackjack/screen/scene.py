"""A whole scene at the table: the lab's columns with a panel beside them, or the large table."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..core.rules import Rules
from ..core.snapshot import Bet, Score, ShownTable
from ..text.width import paragraph, shorten, width
from ..text.words import compact
from . import layout
from .big_letters import big_name, biggest, total_style
from .cells import FULL_WINDOW, LARGE_WINDOW, Bar, Box, Cell, Notice, Room, Scene, Style, line_cells

NO_NOTICE = Notice()
WIDE_WINDOW = 140  # From here the panel can spare room for longer names.
PANEL_WIDTH, WIDE_PANEL = 22, 34
CLOSEUP_WIDTH, CLOSEUP_HEIGHT = 24, 7  # The least that is worth giving to a hand.


class TableScene(NamedTuple):
    table: ShownTable
    rules: Rules
    scores: Sequence[Score]
    panel: Callable[[Box], list[Cell]]  # The standings.
    title: str = ""  # Such as "Round 4 of 10", for a window that has no room for the panel.
    purses: Mapping[str, float] = {}  # A seat without one shows its net.
    bets: Mapping[str, Bet] = {}
    news: Sequence[str] = ()
    numbered_seats: Sequence[str] = ()  # Names, when people have to pick a seat by its number.
    is_large: bool = False  # Where the window has room for the large table.
    has_panel_foot: bool = False  # It needs one more row.
    is_panel_long: bool = False  # It gets all the room that there is, before news or a close-up.

    def scene(self) -> Scene:
        return Scene(self._in_room, layout.window_needed(self.rules))

    def _in_room(self, room: Room, bar: Bar) -> list[Cell]:
        has_room = room.columns >= LARGE_WINDOW[0] and room.rows >= LARGE_WINDOW[1]
        if not has_room:
            bar = bar.without("Z")
        elif self.is_large:
            from .large_table import large_table_cells  # The lab game starts sooner without it.

            large = large_table_cells(self, room, bar)
            if large:
                return large
        cells = self.cells(room.rows > 0, bar.notice) + self.around(room)
        cells += layout.bar_cells(bar, room.columns)
        column = room.columns - len(self.title)
        if room.columns < FULL_WINDOW[0] and column > width(bar.prompt):
            cells.append(Cell(column, layout.PROMPT_ROW, self.title, "label"))
        return cells

    def cells(self, has_bodies: bool = False, notice: Notice = NO_NOTICE) -> list[Cell]:
        """Those that are in the same places in every window."""
        # Someone who sat a round out and then left is on the table, but has no score.
        scores = {seat.name: Score(seat.name, 0, 0, 0, 0) for seat in self.table.seats}
        scores |= {score.name: score for score in self.scores}
        labels = shorten(list(scores), layout.SEAT_WIDTH)
        cells = layout.table_cells(self.table, labels, has_bodies)
        if self.rules.betting:
            balances = {name: self._balance(score) for name, score in scores.items()}
            cells += layout.money_cells(self.table, balances, "Units" if self.purses else "Net")
        if self.numbered_seats:
            cells += layout.seat_number_cells(self.table, self.numbered_seats)
        return cells + layout.foot_cells(self.table, self.rules, notice)

    def _balance(self, score: Score) -> str:
        """A net always has its sign, and a purse never does."""
        if score.name in self.purses:
            return compact(self.purses[score.name], layout.SEAT_WIDTH)
        return compact(float(score.net), layout.SEAT_WIDTH, "+")

    def around(self, room: Room) -> list[Cell]:
        """The cells that use whatever room is left."""
        if room.columns < FULL_WINDOW[0]:
            return []
        across = WIDE_PANEL if room.columns >= WIDE_WINDOW else PANEL_WIDTH
        if self.is_panel_long:
            across = room.columns - layout.PANEL_COLUMN
        cells = self.panel(Box(layout.PANEL_COLUMN, 0, across, layout.PROMPT_ROW))
        top = max(cell.row for cell in cells) + 2
        spare = Box(layout.PANEL_COLUMN, top, across, layout.PROMPT_ROW - top)
        if spare.height > 1:
            cells += news_cells(spare, self.news) or whose_turn_cells(self.table, spare, room)
        boxes = _closeup_boxes(room, layout.PANEL_COLUMN + across)
        if boxes and self.table.dealer.hands[0].cards:
            from .closeup import closeup_cells  # The first screen does not wait for it.

            cells += closeup_cells(self.table, room, *boxes)
        return cells


def switch_label(is_large: bool) -> str:
    """What Z does."""
    return "columns" if is_large else "large table"


def _closeup_boxes(room: Room, panel_end: int) -> tuple[Box, Box] | None:
    """For the dealer and the player: to the right of the panel, or else under the table."""
    left = panel_end + 2
    above = Box(left, 0, room.columns - left - 1, layout.PROMPT_ROW)
    if above.width >= CLOSEUP_WIDTH and room.rows:
        under_bar = layout.KEYS_ROW + 2
        below = above._replace(row=under_bar, height=room.rows - under_bar)
        half = above._replace(height=above.height // 2)
        if below.height >= half.height:
            return above, below
        return half, half._replace(row=half.height)
    below = Box(0, FULL_WINDOW[1], room.columns // 2 - 1, room.rows - FULL_WINDOW[1])
    if below.height >= CLOSEUP_HEIGHT:
        return below, below._replace(column=room.columns // 2)
    return None


def news_cells(box: Box, news: Sequence[str]) -> list[Cell]:
    """As many whole sentences as fit."""
    cells: list[Cell] = []
    for sentence in news:
        lines, row = paragraph(sentence, box.width), box.row + len(cells)
        if len(cells) + len(lines) <= box.height:
            style: Style = "plain" if cells else "gold"
            cells += line_cells(lines, row, style, box.column)
    return cells


def whose_turn_cells(
    table: ShownTable,
    box: Box,
    room: Room,
    enlarge: Callable[[str, Box, bool], list[str]] = big_name,
    has_total: bool = True,
) -> list[Cell]:
    """The name and the total of the hand in turn, in large letters."""
    for seat in (*table.seats, table.dealer):
        for hand in seat.hands:
            if hand.in_turn and room.rows:
                half = box._replace(height=box.height // 2)
                name = enlarge(seat.name or "Dealer", half, room.has_blocks)
                cells = line_cells(name, box.row, "gold", box.column)
                if has_total:
                    rest = box._replace(height=box.height - len(name))
                    total = biggest(str(hand.total or ""), rest, room.has_blocks)
                    top = box.row + min(len(name) + 1, box.height - len(total))
                    cells += line_cells(total, top, total_style(hand), box.column)
                return cells
    return []
