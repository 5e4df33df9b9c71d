"""Who leads: beside the table during play, and as text for the scrollback afterwards."""

from collections.abc import Collection, Mapping, Sequence

from ..game.snapshot import Score
from ..text.width import columns, pad, shorten, width
from ..text.words import compact, money, plural
from .cells import Box, Cell, Style

NAME_WIDTH = 18  # In a race chart.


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
    """A narrow box has room for the counts or the net: it gets the one that decides the places."""
    columns = {"W": [s.wins for s in scores], "L": [s.losses for s in scores]}
    columns["T"] = [score.ties for score in scores]
    digits = 3 + (max(map(max, columns.values())) > 99)

    def figures(counts: Sequence[str], net: str) -> str:
        text = ""
        if box.width >= 30 or not has_bets:
            text += "".join(count.rjust(digits) for count in counts)
        if has_bets:
            text += net.rjust(7)
        return text

    head = figures("WLT", "Net")
    room = box.width - len(head)
    title = title if len(title) < room + digits - 1 else title.removeprefix("Round ")
    cells = [Cell(box.column, box.row, title + head.strip().rjust(box.width - len(title)), "dim")]
    lines = ranked(scores)
    for line in lines[::-1]:  # Where not all fit, those who have left make way, the lowest first.
        if len(lines) >= box.height and line[1].name in away:
            lines.remove(line)
    names = shorten([score.name for score in scores], room - 2 - (len(scores) > 9))
    del lines[box.height - 1 :]
    has_leader = any(place > 1 for place, _ in lines)
    for row, (place, score) in enumerate(lines, box.row + 1):
        counts = [compact(count, 3) for count in score[1:4]]
        text = pad(f"{place} {names[score.name]}", room)
        style: Style = "gold" if place == 1 and has_leader else "plain"
        text += figures(counts, compact(float(score.net), 6, "+"))
        cells.append(Cell(box.column, row, text, "dim" if score.name in away else style))
    return cells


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
    scale = max(cells - width(lines[0]) - 4, 0) / (high - low or 1)
    zero = round(-low * scale)
    for index, net in enumerate(nets):
        bar = "▇" * round(abs(net) * scale)
        lines[index] += f"  {bar:>{zero}}│" if net < 0 else f"  {'':>{zero}}│{bar}"
    return lines
