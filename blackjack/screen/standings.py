"""Who leads: beside the table during play, and as text for the scrollback afterwards."""

from collections.abc import Mapping, Sequence

from ..core.standings import Standing
from ..text.width import columns, pad, shorten, width, wrap
from ..text.words import compact, money, plural
from .cells import Box, Cell, Style, line_cells

NAME_WIDTH = 18  # In a race chart.
# The room for a place and a name, without and with bets, that wins and losses may not take.
LEAST_NAME_WIDTH = {False: 9, True: 18}
LEAST_RACE_SPAN = 10  # So that a net of 1 gets a short bar, even if it is the largest.
MOST_STARS = 3
MISSED = "†"
ABOUT_MISSED = f"{MISSED} missed a round, and so came in with no more than the last player had."


def standings_cells(
    box: Box, title: str, standings: Sequence[Standing], has_bets: bool, foot: Sequence[str] = ()
) -> list[Cell]:
    """Each place with the figure that decides it, and wins, losses and ties where they fit.

    The phrases of the `foot` go under them.
    """
    head, *figures = _figures_that_fit(standings, box.width, has_bets)
    heading = head.strip()
    head_row = box.row if len(title) + len(heading) < box.width else box.row + 1
    cells = [Cell(box.column, box.row, title, "dim")]
    cells.append(Cell(box.column + box.width - len(heading), head_row, heading, "dim"))
    foot_lines = wrap(foot, box.width)
    rows = box.row + box.height - head_row - 1 - len(foot_lines)
    shown = list(zip(standings, figures, strict=True))
    for standing, text in shown[::-1]:  # Those who have left make way, the lowest first.
        if len(shown) > rows and standing.is_away:
            shown.remove((standing, text))
    del shown[rows:]
    room = box.width - len(head)
    names = names_with_stars(standings, room - 2 - (len(standings) > 9))
    for row, (standing, text) in enumerate(shown, head_row + 1):
        is_gone = standing.is_away or standing.out_in_round
        style = "dim" if is_gone else place_style(standing, standings)
        who = pad(f"{standing.place} {names[standing.score.name]}", room)
        cells.append(Cell(box.column, row, who + text, style))
    foot_row = head_row + 1 + len(shown)
    cells += line_cells(foot_lines, foot_row, "bold", box.column)
    legend = wrap(short_legend(standings), box.width, "  ")[: rows - len(shown)]
    return cells + line_cells(legend, foot_row + len(foot_lines), "dim", box.column)


def short_legend(standings: Sequence[Standing]) -> list[str]:
    """What the signs in these standings mean, for a panel."""
    legend = []
    if has_latecomer(standings):
        legend.append(f"{MISSED} missed a round")
    if any(one.matches_won for one in standings):
        legend.append("★ won a match")
    return legend


def has_latecomer(standings: Sequence[Standing]) -> bool:
    return any(one.has_missed_a_round for one in standings)


def _marked(figure: str, standing: Standing, standings: Sequence[Standing]) -> str:
    """Missing a round may have cut the figure. The others get a space, to keep them in line."""
    if standing.has_missed_a_round:
        return figure + MISSED
    return f"{figure} " if has_latecomer(standings) else figure


def _stars(standing: Standing) -> str:
    """One for each match won."""
    if standing.matches_won > MOST_STARS:
        return f" ★{standing.matches_won}"
    return f" {'★' * standing.matches_won}".rstrip()


def names_with_stars(standings: Sequence[Standing], cells: int) -> dict[str, str]:
    room = cells - max(len(_stars(standing)) for standing in standings)
    names = shorten([standing.score.name for standing in standings], max(room, 3))
    return {one.score.name: names[one.score.name] + _stars(one) for one in standings}


def _figures_that_fit(standings: Sequence[Standing], across: int, has_bets: bool) -> list[str]:
    longest_name = max(width(f"{one.place} {one.score.name}{_stars(one)}") for one in standings)
    least_name = min(longest_name, LEAST_NAME_WIDTH[has_bets])
    for gap, name_width in ((2, longest_name), (1, least_name)):
        figures = _figures(standings, gap, has_counts=True)
        if len(figures[0]) + name_width <= across:
            return figures
    return _figures(standings, gap=2, has_counts=False)


def _figures(standings: Sequence[Standing], gap: int, has_counts: bool) -> list[str]:
    """The headings, and then a line for each standing, in columns."""
    rows = [["W", "L", "T", "Net" if standings[0].purse is None else "Units"]]
    for standing in standings:
        score = standing.score
        counts = [compact(count, 3) for count in (score.wins, score.losses, score.ties)]
        rows.append([*counts, _marked(_deciding_figure(standing), standing, standings)])
    if not has_counts:
        rows = [row[-1:] for row in rows]
    widths = [max(map(len, column)) + gap for column in zip(*rows, strict=True)]
    return ["".join(map(str.rjust, row, widths)) for row in rows]


def _deciding_figure(standing: Standing) -> str:
    if standing.has_given_up:
        return "left"
    if standing.purse is None:
        return compact(float(standing.score.net), 7, "+")
    return "out" if standing.out_in_round else compact(standing.purse, 7)


def place_style(standing: Standing, standings: Sequence[Standing]) -> Style:
    """Gold is for a leader. While everyone is level, there is none."""
    has_leader = any(other.place > 1 for other in standings)
    return "gold" if standing.place == 1 and has_leader else "plain"


def closing_score(
    standings: Sequence[Standing],
    rounds: int,
    seed: int | None,
    more_columns: Mapping[str, Sequence[str]] | None = None,
) -> list[str]:
    """`more_columns` has a figure for each standing, under each of its headings."""
    if not rounds:
        return []
    names = shorten([one.score.name for one in standings], 20 if more_columns else 36)
    rows = [["", "Player", "Wins", "Losses", "Ties", "Net"]]
    for standing in standings:
        name, wins, losses, ties, net = standing.score
        counts = map(str, (wins, losses, ties))
        figure = _marked(money(net, "+"), standing, standings)
        rows.append([str(standing.place), names[name], *counts, figure])
    for heading, figures in (more_columns or {}).items():
        for row, figure in zip(rows, [heading, *figures], strict=True):
            row.append(figure)
    title = f"Score after {plural(rounds, 'round')}"
    if seed is not None:
        title += f" (seed {seed})"
    lines = [title, *columns(rows)]
    if has_latecomer(standings):
        lines.append(ABOUT_MISSED)
    return lines


def race_lines(standings: Sequence[Standing], names: Mapping[str, str], cells: int) -> list[str]:
    """A line for each player, with a bar from zero to their net. All share one scale."""
    rows = []
    for one in standings:
        figure = _marked(money(one.score.net, "+"), one, standings)
        rows.append([str(one.place), names[one.score.name], figure])
    if any(one.has_given_up for one in standings):
        for row, one in zip(rows, standings, strict=True):
            row.append("left" if one.has_given_up else "")
    nets = [float(one.score.net) for one in standings]
    lines = columns(rows)
    lines = [pad(line, max(map(width, lines))) for line in lines]
    low, high = min(0, *nets), max(0, *nets)
    scale = max(cells - width(lines[0]) - 4, 0) / max(high - low, LEAST_RACE_SPAN)
    zero = round(-low * scale)
    for index, net in enumerate(nets):
        bar = "▇" * round(abs(net) * scale)
        lines[index] += f"  {bar:>{zero}}│" if net < 0 else f"  {'':>{zero}}│{bar}"
    return lines


def knockout_lines(standings: Sequence[Standing], names: Mapping[str, str]) -> list[str]:
    rows = []
    for one in standings:
        fate = f"{'left with ' if one.is_away else ''}{money(one.purse or 0)} units"
        if one.out_in_round:
            fate = f"out in round {one.out_in_round}"
        rows.append([str(one.place), names[one.score.name], _marked(fate, one, standings)])
    return columns(rows)
