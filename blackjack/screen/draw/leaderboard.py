"""The live ranking beside a watched table, with a small trend line for each player."""

from collections.abc import Sequence

from ...game.snapshot import Score
from ...text.width import pad, shorten
from ...text.words import compact
from .cells import Cell
from .layout import PANEL_COLUMN
from .standings import by_net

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

    def cells(self, scores: Sequence[Score]) -> list[Cell]:
        names = shorten([score.name for score in scores], 9)
        cells = [Cell(PANEL_COLUMN, 0, "Player    Trend    Net", "bold")]
        for place, score in enumerate(by_net(scores)):
            row, net = 1 + 2 * place, compact(float(score.net), 5, "+")
            wins, losses, ties = (compact(n, 5) for n in (score.wins, score.losses, score.ties))
            line = f"{pad(names[score.name], 9)} {self._trend(score)} {net:>5}"
            cells.append(Cell(PANEL_COLUMN, row, line))
            cells.append(Cell(PANEL_COLUMN, row + 1, f" {wins} W {losses} L {ties} T"[:22], "dim"))
        return cells

    def _trend(self, score: Score) -> str:
        """The net from the first round to this one, scaled to its own highest and lowest."""
        nets = [*(past.get(score.name, 0) for past in self._history), float(score.net)]
        points = [nets[i * (len(nets) - 1) // (TREND_CELLS - 1)] for i in range(TREND_CELLS)]
        low, span = min(points), max(points) - min(points) or 1
        return "".join(BARS[round((point - low) / span * (len(BARS) - 1))] for point in points)
