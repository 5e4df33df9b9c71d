"""A whole scene: the lab's table, the question, and whatever else the window has room for."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..core.rules import Rules
from ..game.snapshot import Score, ShownTable
from ..text.width import paragraph, shorten, width
from ..text.words import compact
from . import layout
from .cells import FULL_WINDOW, Bar, Box, Cell, Notice, Room, Scene, Style
from .closeup import large_closeup, whose_turn_cells

NO_NOTICE = Notice()
WIDE_WINDOW = 140  # From here the panel can spare room for longer names.
PANEL_WIDTH, WIDE_PANEL = 22, 34


class TableScene(NamedTuple):
    table: ShownTable
    rules: Rules
    scores: Sequence[Score]
    panel: Callable[[Box], list[Cell]]  # It may use the box's top nine rows, or all if need be.
    title: str = ""  # Such as "Round 4 of 10", for a window that has no room for the panel.
    purses: Mapping[str, float] = {}  # A seat without one shows its net.
    news: Sequence[str] = ()
    numbered_seats: Sequence[str] = ()  # Names, when people have to pick a seat by its number.
    closeup: Callable[[ShownTable, Room, int], list[Cell]] = large_closeup

    def scene(self) -> Scene:
        def in_room(room: Room, bar: Bar) -> list[Cell]:
            cells = self.cells(room.rows > 0, bar.notice) + self.around(room)
            cells += layout.bar_cells(bar, room.columns)
            column = room.columns - len(self.title)
            if room.columns < FULL_WINDOW[0] and column > width(bar.prompt):
                cells.append(Cell(column, layout.PROMPT_ROW, self.title, "label"))
            return cells

        return Scene(in_room, layout.window_needed(self.rules))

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
        if score.name in self.purses:
            return compact(self.purses[score.name], layout.SEAT_WIDTH)
        if not self.purses:
            return compact(float(score.net), layout.SEAT_WIDTH, "+")
        label = f"net{float(score.net):+.0f}"  # Beside purses, a bot's figure must say what it is.
        return label if len(label) <= layout.SEAT_WIDTH else "bot"

    def around(self, room: Room) -> list[Cell]:
        """The cells that use whatever room is left."""
        if room.columns < FULL_WINDOW[0]:
            return []
        across = WIDE_PANEL if room.columns >= WIDE_WINDOW else PANEL_WIDTH
        cells = self.panel(Box(layout.PANEL_COLUMN, 0, across, layout.PROMPT_ROW))
        top = max(cell.row for cell in cells) + 2
        spare = Box(layout.PANEL_COLUMN, top, across, layout.PROMPT_ROW - top)
        if spare.height > 1:
            cells += _news_cells(spare, self.news) or whose_turn_cells(self.table, spare, room)
        return cells + self.closeup(self.table, room, layout.PANEL_COLUMN + across)


def _news_cells(box: Box, news: Sequence[str]) -> list[Cell]:
    """As many whole sentences as fit."""
    cells: list[Cell] = []
    for sentence in news:
        lines, row = paragraph(sentence, box.width), box.row + len(cells)
        if len(cells) + len(lines) <= box.height:
            style: Style = "plain" if cells else "gold"
            cells += [Cell(box.column, row + n, line, style) for n, line in enumerate(lines)]
    return cells
