"""The drill's screen: the cards, the chart beside them, and a verdict above the question."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...core.cards import Card
from ...core.rules import Rules
from ...screen.big_letters import big
from ...screen.cells import FULL_WINDOW, Bar, Cell, Room, Scene, Style, line_cells
from ...screen.large_cards import CardSize, card_cells
from ...screen.layout import FOOT_ROW, bar_cells
from ...strategy.charts.chart import UP_CARDS, Row, value_name
from ...text.rules import heading
from ...text.width import paragraph
from ...text.words import plural
from .progress import ABOUT_MASTERED

VERDICT_ROW, PROMPT_ROW, LEGEND_ROW = 16, 19, 21  # A verdict has three rows.
CHART_COLUMN, CHART_WIDTH = 41, 39
COUNT_COLUMN = 17
TRAY_ROWS, TRAY_WIDTH = 10, 12
EIGHTHS = " ▁▂▃▄▅▆▇█"
LABEL_WIDTH, CELL_WIDTH = 8, 3

ShownChart = Mapping[Row, Mapping[int, tuple[str, Style]]]  # A letter for each row and up card.


class Picture(NamedTuple):
    """What a question shows. Cards or a tray are on the left, and charts or words on the right."""

    hands: Sequence[tuple[str, Sequence[Card | None]]] = ()  # Each under its label.
    charts: Sequence[ShownChart] = ()  # One for each kind of row.
    chart_in_use: int = 0  # It is the only one shown, unless there is room for all.
    large_text: str = ""
    tray: Sequence[str] = ()
    paragraphs: Sequence[str] = ()


class DrillScreen(NamedTuple):
    title: str
    score: str
    rules: Rules
    picture: Picture
    problem: str | None = None

    def scene(self) -> Scene:
        def in_room(room: Room, bar: Bar) -> list[Cell]:
            if not room.rows:  # As text, the question says all that is needed.
                return []
            cells = [Cell(1, 0, self.title, "gold"), Cell(1, LEGEND_ROW, self.score, "bold")]
            cells += self._hand_cells(room) + self._chart_cells(room) + self._word_cells(room)
            cells += bar.notice.with_aside().cells(VERDICT_ROW)
            if self.score and not bar.notice.lines:
                cells.append(Cell(1, PROMPT_ROW - 1, ABOUT_MASTERED, "dim"))
            cells += bar_cells(bar, room.columns, PROMPT_ROW)
            if self.problem:
                return [*cells, Cell(0, FOOT_ROW, self.problem, "bad")]
            return cells + line_cells(heading(self.rules)[:2], FOOT_ROW, "dim")

        return Scene(in_room, FULL_WINDOW)

    def _hand_cells(self, room: Room) -> list[Cell]:
        size = CardSize(7, 5, 1) if len(self.picture.hands) > 1 else CardSize(15, 10, 2)
        cells, row = [], 2
        for label, cards in self.picture.hands:
            cells.append(Cell(1, row, label, "dim"))
            for index, card in enumerate(cards):
                column = 1 + index * (size.width + 1)
                cells += card_cells(card, size, column, row + 1, room.has_blocks)
            row += size.height + 2
        return cells

    def _word_cells(self, room: Room) -> list[Cell]:
        picture = self.picture
        cells = line_cells(picture.tray, 3, "bold", column=1)
        if picture.large_text:
            cells += line_cells(
                big(picture.large_text, 2, room.has_blocks), 2, "gold", COUNT_COLUMN
            )
        lines = []
        for text in picture.paragraphs:
            lines += [*paragraph(text, CHART_WIDTH - 1), ""]
        return cells + line_cells(lines[: VERDICT_ROW - 2], 2, "dim", CHART_COLUMN)

    def _chart_cells(self, room: Room) -> list[Cell]:
        if not self.picture.charts:
            return []
        charts = self.picture.charts
        if CHART_COLUMN + len(charts) * CHART_WIDTH > room.columns:
            charts = [charts[self.picture.chart_in_use]]
        cells = [
            Cell(CHART_COLUMN + LABEL_WIDTH, LEGEND_ROW, " MASTERED ", "mastered"),
            Cell(CHART_COLUMN + LABEL_WIDTH + 12, LEGEND_ROW, " learning ", "learning"),
        ]
        for index, chart in enumerate(charts):
            top = max(0, min(2, VERDICT_ROW - 1 - len(chart)))
            cells += chart_cells(chart, CHART_COLUMN + index * CHART_WIDTH, top)
        return cells


def chart_cells(chart: ShownChart, column: int, top: int) -> list[Cell]:
    ups = "".join(f"{value_name(up):>2} " for up in UP_CARDS)
    cells = [Cell(column + LABEL_WIDTH, top, ups, "dim")]
    for line, (row, letters) in enumerate(chart.items(), top + 1):
        cells.append(Cell(column, line, str(row), "dim"))
        for up, (letter, style) in letters.items():
            across = column + LABEL_WIDTH + CELL_WIDTH * UP_CARDS.index(up)
            cells.append(Cell(across, line, f" {letter} ", style))
    return cells


def tray_lines(decks_in: float, decks: int) -> list[str]:
    """The discard tray, seen from its side. Like a real one, it has no scale."""
    height = round(8 * TRAY_ROWS * decks_in / decks)
    lines = []
    for row in reversed(range(TRAY_ROWS)):
        lines.append(f"│{EIGHTHS[min(max(height - 8 * row, 0), 8)] * TRAY_WIDTH}│")
    lines[0] += f" full: {plural(decks, 'deck')}"
    return [*lines, " discard tray"]
