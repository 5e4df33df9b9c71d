"""The score: beside the table during play, and as text for the scrollback afterwards."""

from collections.abc import Sequence

from ...game.snapshot import Score
from ...text.width import pad, shorten, width
from ...text.words import compact, money, plural
from .cells import Cell
from .layout import PANEL_COLUMN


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
