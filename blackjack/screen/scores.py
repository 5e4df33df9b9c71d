"""The score: beside the table during play, and as text for the scrollback afterwards."""

from collections.abc import Sequence

from ..core.text import money, pad, plural, shorten, width
from ..game.snapshot import Score
from .cells import Cell
from .layout import PANEL_COLUMN


def compact(number: float, cells: int, sign: str = "") -> str:
    """A number that keeps within its cells by rounding, to thousands if need be."""
    forms = (money(number, sign), f"{number:{sign}.0f}", f"{number / 1e3:{sign}.0f}k")
    return next((form for form in forms if len(form) <= cells), f"{number / 1e6:{sign}.0f}M")


def score_cells(scores: Sequence[Score], round_number: int) -> list[Cell]:
    names = shorten([score.name for score in scores], 9)
    cells = [Cell(PANEL_COLUMN, 0, f"{'Score':<9}   W   L   T", "bold")]
    for row, score in enumerate(scores, 1):
        counts = "".join(f"{compact(n, 3):>4}" for n in (score.wins, score.losses, score.ties))
        cells.append(Cell(PANEL_COLUMN, row, pad(names[score.name], 9) + counts))
    cells.append(Cell(PANEL_COLUMN, len(scores) + 2, f"Round {round_number}", "dim"))
    return cells


def by_net(scores: Sequence[Score]) -> list[Score]:
    return sorted(scores, key=lambda score: -score.net)


def standings(scores: Sequence[Score], rounds: int, seed: int) -> list[str]:
    names = shorten([score.name for score in scores], 40)
    room = max(map(width, ["Player", *names.values()]))
    rows = [("Player", "Wins", "Losses", "Ties", "Net")]
    for name, wins, losses, ties, net in scores:
        rows.append((names[name], str(wins), str(losses), str(ties), money(net, "+")))
    lines = [pad(name, room) + "".join(f" {n:>8}" for n in numbers) for name, *numbers in rows]
    return [f"Score after {plural(rounds, 'round')} (seed {seed})", *lines]
