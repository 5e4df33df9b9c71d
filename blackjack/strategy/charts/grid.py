"""A strategy chart as a grid. The codes say everything, and colour only helps the eye."""

from itertools import groupby, zip_longest

from ...core.player import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from ...text.width import WIDTH, wrap
from .chart import CODES, PAIR, UP_CARDS, Chart, value_name

# Black on a coloured ground, which reads the same on dark and light terminals.
GROUNDS = {HIT: 47, STAND: 43, DOUBLE: 42, SPLIT: 46, SURRENDER: 45}


def grid_lines(chart: Chart, in_colour: bool) -> list[str]:
    """Equal totals share a line and the pairs go beside them, so that it all fits one screen."""

    def painted(code: str) -> str:
        return f"\x1b[30;{GROUNDS[CODES[code][0]]}m{code:<3}\x1b[0m" if in_colour else f"{code:<3}"

    ups = "".join(f"{value_name(up):<3}" for up in UP_CARDS)
    totals, pairs = [f"{'Up card':<11}{ups}"], [f"{'':<9}{ups}"]
    for (kind, codes), rows in groupby(chart.rows, lambda row: (row.kind, chart.codes(row))):
        first, *others = rows
        cells = "".join(map(painted, codes))
        if kind == PAIR:
            pairs += [f" {row!s:<8}{cells}" for row in (first, *others)]
        else:
            label = f"{first}-{others[-1].number}" if others else str(first)
            totals.append(f"{label:<11}{cells}")
    both = zip_longest(totals, pairs if pairs[1:] else [])
    lines = [((left or " " * len(totals[0])) + (right or "")).rstrip() for left, right in both]
    used = {code for row in chart.rows for code in chart.codes(row)}
    legend = [
        f"{code} {' or else '.join(action.value for action in choice)}"
        for code, choice in CODES.items()
        if code in used
    ]
    return [*lines, "", *wrap(legend, WIDTH)]
