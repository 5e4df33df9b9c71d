"""The live ranking of a watched game: a race chart, or in a narrow space a list."""

from collections.abc import Sequence
from functools import cache, partial

from ..core.snapshot import Score
from ..core.standings import ranked
from ..screen.cells import Box, Cell
from ..screen.standings import NAME_WIDTH, place_style, race_lines
from ..text.width import pad, shorten
from ..text.words import compact

BARS = "▁▂▃▄▅▆▇█"
TREND_CELLS = 6
KEPT = 64
LEAST_CHART_WIDTH = 28


class Race:
    def __init__(self, names: Sequence[str]) -> None:
        self._labels = cache(partial(shorten, names))
        self._history: list[dict[str, float]] = [{}]
        self._every = 1

    def record(self, round_number: int, scores: Sequence[Score]) -> None:
        if round_number % self._every == 0:
            self._history.append({score.name: float(score.net) for score in scores})
        if len(self._history) > KEPT:  # Thin it out, so that it can cover a game of any length.
            self._history = self._history[::2]
            self._every *= 2

    def cells(self, box: Box, scores: Sequence[Score]) -> list[Cell]:
        if box.width >= LEAST_CHART_WIDTH:
            return self._chart_cells(box, scores)
        return self._list_cells(box, scores)

    def _list_cells(self, box: Box, scores: Sequence[Score]) -> list[Cell]:
        """Two lines for each player while there are few, and otherwise one."""
        room, lines = box.width - TREND_CELLS - 7, 2 if len(scores) <= 4 else 1
        digits = len(str(len(scores)))
        names = self._labels(room - 1 - digits)
        cells = [Cell(box.column, 0, f"{'  Player':<{room}} Trend    Net", "dim")]
        shown = [(one.place, one.score) for one in ranked(scores)]
        if len(shown) >= box.height:
            del shown[box.height - 2 :]
            cells.append(
                Cell(box.column, box.height - 1, f"and {len(scores) - len(shown)} more", "dim")
            )
        trends = self._trends([score for _, score in shown])
        for row, (place, score) in enumerate(shown):
            who = pad(f"{place:>{digits}} {names[score.name]}", room)
            line = f"{who} {trends[row]} {compact(float(score.net), 5, '+'):>5}"
            cells.append(Cell(box.column, 1 + lines * row, line, "gold" if place == 1 else "plain"))
            if lines == 2:
                counts = "  {} W {} L {} T".format(*(compact(count, 4) for count in score[1:4]))
                cells.append(Cell(box.column, 2 + 2 * row, counts, "dim"))
        return cells

    def _trends(self, scores: Sequence[Score]) -> list[str]:
        """Each net from the first round to this one. All share one scale."""
        rows = []
        for score in scores:
            nets = [*(past.get(score.name, 0) for past in self._history), float(score.net)]
            rows.append(
                [nets[i * (len(nets) - 1) // (TREND_CELLS - 1)] for i in range(TREND_CELLS)]
            )
        low = min(map(min, rows), default=0)
        step = (max(map(max, rows), default=0) - low or 1) / (len(BARS) - 1)
        return ["".join(BARS[round((net - low) / step)] for net in row) for row in rows]

    def _chart_cells(self, box: Box, scores: Sequence[Score]) -> list[Cell]:
        places = ranked(scores)
        shown = places if len(places) < box.height else places[: box.height - 2]
        lines = race_lines(shown, self._labels(min(box.width // 3, NAME_WIDTH)), box.width)
        cells = [Cell(box.column, box.row, "The race: each player's net", "dim")]
        for row, (line, standing) in enumerate(zip(lines, shown, strict=True), box.row + 1):
            cells.append(Cell(box.column, row, line, place_style(standing, places)))
        if len(shown) < len(places):
            more = f"and {len(places) - len(shown)} more"
            cells.append(Cell(box.column, box.row + box.height - 1, more, "dim"))
        return cells
