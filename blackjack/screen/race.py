"""The live ranking beside a watched table, with a small trend line for each player."""

from collections.abc import Sequence

from ..game.snapshot import Score
from ..text.width import pad, shorten
from ..text.words import compact
from .cells import Box, Cell
from .standings import ranked

BARS = "▁▂▃▄▅▆▇█"
TREND_CELLS = 6
KEPT = 64


class Leaderboard:
    def __init__(self) -> None:
        self._history: list[dict[str, float]] = [{}]
        self._every = 1

    def record(self, round_number: int, scores: Sequence[Score]) -> None:
        if round_number % self._every == 0:
            self._history.append({score.name: float(score.net) for score in scores})
        if len(self._history) > KEPT:  # Thin it out, so that it can cover a game of any length.
            self._history = self._history[::2]
            self._every *= 2

    def cells(self, box: Box, scores: Sequence[Score]) -> list[Cell]:
        """Two lines for each player while they leave room for a close-up, and otherwise one."""
        room, lines = box.width - TREND_CELLS - 7, 2 if len(scores) <= 4 else 1
        names = shorten([score.name for score in scores], room - 2)
        cells = [Cell(box.column, 0, f"{'  Player':<{room}} Trend    Net", "dim")]
        for row, (place, score) in enumerate(ranked(scores)):
            net = compact(float(score.net), 5, "+")
            line = f"{place} {pad(names[score.name], room - 2)} {self._trend(score)} {net:>5}"
            cells.append(Cell(box.column, 1 + lines * row, line, "gold" if place == 1 else "plain"))
            if lines == 2:
                counts = "  {} W {} L {} T".format(*(compact(count, 4) for count in score[1:4]))
                cells.append(Cell(box.column, 2 + 2 * row, counts, "dim"))
        return cells

    def _trend(self, score: Score) -> str:
        """The net from the first round to this one, scaled to its own highest and lowest."""
        nets = [*(past.get(score.name, 0) for past in self._history), float(score.net)]
        points = [nets[i * (len(nets) - 1) // (TREND_CELLS - 1)] for i in range(TREND_CELLS)]
        low, span = min(points), max(points) - min(points) or 1
        return "".join(BARS[round((point - low) / span * (len(BARS) - 1))] for point in points)
