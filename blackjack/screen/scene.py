"""A whole scene: the lab's table, the question, and whatever else the window has room for."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..core.rules import Rules
from ..game.snapshot import Score, ShownTable
from ..text.width import paragraph, shorten, width
from ..text.words import compact
from . import layout
from .cells import FULL_WINDOW, Box, Cell, Room, Scene, Style
from .closeup import large_closeup, small_closeup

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
    foot: Sequence[str] = ()  # A hint or a notice, in place of the rules.

    def cells(self) -> list[Cell]:
        labels = shorten([score.name for score in self.scores], layout.SEAT_WIDTH)
        cells = layout.table_cells(self.table, labels)
        if self.rules.betting:
            balances = {s.name: compact(float(s.net), layout.SEAT_WIDTH, "+") for s in self.scores}
            balances |= {name: compact(n, layout.SEAT_WIDTH) for name, n in self.purses.items()}
            cells += layout.money_cells(self.table, balances)
        return cells + layout.foot_cells(self.table, self.rules, self.foot)

    def scene(self, prompt: str, keys: Mapping[str, str]) -> Scene:
        cells = self.cells() + layout.prompt_cells(prompt, keys)
        needs = layout.window_needed(self.rules)
        return Scene(cells, lambda room: self._around(room, prompt), needs)

    def _around(self, room: Room, prompt: str) -> list[Cell]:
        cells = layout.bar_cells(room.columns)
        if room.columns < FULL_WINDOW[0]:
            column = room.columns - len(self.title)
            if column > width(prompt):
                cells.append(Cell(column, layout.PROMPT_ROW, self.title, "label"))
            return cells
        across = WIDE_PANEL if room.columns >= WIDE_WINDOW else PANEL_WIDTH
        panel = self.panel(Box(layout.PANEL_COLUMN, 0, across, layout.PROMPT_ROW))
        top = max(cell.row for cell in panel) + 2
        spare = Box(layout.PANEL_COLUMN, top, across, layout.PROMPT_ROW - top)
        large = large_closeup(self.table, room, layout.PANEL_COLUMN + across)
        cells += panel + _news_cells(spare, self.news) + (large or [])
        if large is None and not self.news:
            cells += small_closeup(self.table, spare, room)
        return cells


def _news_cells(box: Box, news: Sequence[str]) -> list[Cell]:
    """As many whole sentences as fit."""
    cells: list[Cell] = []
    for sentence in news:
        lines, row = paragraph(sentence, box.width), box.row + len(cells)
        if len(cells) + len(lines) <= box.height:
            style: Style = "plain" if cells else "gold"
            cells += [Cell(box.column, row + n, line, style) for n, line in enumerate(lines)]
    return cells
