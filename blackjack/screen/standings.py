"""Who leads: beside the table during play, and as text for the scrollback afterwards."""

from collections.abc import Collection, Mapping, Sequence

from ..game.snapshot import Score
from ..text.width import columns, pad, shorten, width
from ..text.words import compact, money, plural
from .cells import Box, Cell, Style

NAME_WIDTH = 18  # In a race chart.
# The room for a place and a name, without and with bets, that wins and losses may not take.
LEAST_NAME_WIDTH = {False: 9, True: 18}
LEAST_RACE_SPAN = 10  # So that a net of 1 gets a short bar, even if it is the largest.


def ranked(scores: Sequence[Score]) -> list[tuple[int, Score]]:
    """Each score with its place. Equal nets share one, and whoever has yet to play comes last."""
    order = sorted(scores, key=_standing)
    standings = list(map(_standing, order))
    return [(standings.index(_standing(score)) + 1, score) for score in order]


def _standing(score: Score) -> tuple[bool, float]:
    return not score.has_played, -float(score.net)


def standings_cells(
    box: Box, title: str, scores: Sequence[Score], away: Collection[str], has_bets: bool
) -> list[Cell]:
    """Each place with the net that decides it. Wins, losses and ties come too, where they fit."""
    lines = ranked(scores)
    longest_name = max(width(f"{place} {score.name}") for place, score in lines)
    figures = _figures([score for _, score in lines], gap=2)
    if width(figures[0]) + longest_name > box.width:
        figures = _figures([score for _, score in lines], gap=1)
    if box.width - width(figures[0]) < min(longest_name, LEAST_NAME_WIDTH[has_bets]):
        figures = _figures([score for _, score in lines], gap=2, has_counts=False)
    head = figures.pop(0)
    room = box.width - len(head)
    cells = [Cell(box.column, box.row, title, "dim")]
    head_row = box.row if len(title) + len(head.strip()) < box.width else box.row + 1
    cells.append(Cell(box.column + box.width - len(head.strip()), head_row, head.strip(), "dim"))
    rows = box.row + box.height - head_row - 1
    shown = list(zip(lines, figures, strict=True))
    for (place, score), text in shown[::-1]:  # Those who have left make way, the lowest first.
        if len(shown) > rows and score.name in away:
            shown.remove(((place, score), text))
    names = shorten([score.name for score in scores], room - 2 - (len(scores) > 9))
    for row, ((place, score), text) in enumerate(shown[:rows], head_row + 1):
        style = "dim" if score.name in away else place_style(place, lines)
        cells.append(Cell(box.column, row, pad(f"{place} {names[score.name]}", room) + text, style))
    return cells


def _figures(scores: Sequence[Score], gap: int, has_counts: bool = True) -> list[str]:
    """The headings, and then a line for each score, in columns."""
    rows = [["W", "L", "T", "Net"]]
    for score in scores:
        counts = [compact(count, 3) for count in (score.wins, score.losses, score.ties)]
        rows.append([*counts, compact(float(score.net), 7, "+")])
    if not has_counts:
        rows = [row[-1:] for row in rows]
    widths = [max(map(len, column)) + gap for column in zip(*rows, strict=True)]
    return ["".join(map(str.rjust, row, widths)) for row in rows]


def place_style(place: int, places: Sequence[tuple[int, Score]]) -> Style:
    """Gold is for a leader. While everyone is level, there is none."""
    has_leader = any(other > 1 for other, _ in places)
    return "gold" if place == 1 and has_leader else "plain"


def closing_score(scores: Sequence[Score], rounds: int, seed: int) -> list[str]:
    names = shorten([score.name for score in scores], 36)
    rows = [("", "Player", "Wins", "Losses", "Ties", "Net")]
    for place, (name, wins, losses, ties, net) in ranked(scores):
        rows.append((str(place), names[name], str(wins), str(losses), str(ties), money(net, "+")))
    return [f"Score after {plural(rounds, 'round')} (seed {seed})", *columns(rows)]


def race_lines(places: list[tuple[int, Score]], names: Mapping[str, str], cells: int) -> list[str]:
    """A line for each player, with a bar from zero to their net. All share one scale."""
    rows = [[str(place), names[score.name], money(score.net, "+")] for place, score in places]
    nets = [float(score.net) for _, score in places]
    lines = columns(rows)
    low, high = min(0, *nets), max(0, *nets)
    scale = max(cells - width(lines[0]) - 4, 0) / max(high - low, LEAST_RACE_SPAN)
    zero = round(-low * scale)
    for index, net in enumerate(nets):
        bar = "▇" * round(abs(net) * scale)
        lines[index] += f"  {bar:>{zero}}│" if net < 0 else f"  {'':>{zero}}│{bar}"
    return lines
