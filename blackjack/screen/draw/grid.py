"""A strategy chart as a grid. The codes say everything, and colour only helps the eye."""

from ...core.player import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from ...strategy.charts.chart import CODES, UP_CARDS, Chart, value_name
from ...text.width import wrap

# Black on a coloured ground, which reads the same on dark and light terminals.
GROUNDS = {HIT: 47, STAND: 43, DOUBLE: 42, SPLIT: 46, SURRENDER: 45}


def grid_lines(chart: Chart, in_colour: bool) -> list[str]:
    def painted(code: str) -> str:
        return (
            f"\x1b[30;{GROUNDS[CODES[code][0]]}m {code:<3}\x1b[0m" if in_colour else f" {code:<3}"
        )

    lines = ["Up card " + "".join(f" {value_name(up):<3}" for up in UP_CARDS).rstrip()]
    kind = chart.rows[0].kind
    for row in chart.rows:
        if row.kind != kind:
            kind = row.kind
            lines += ["", lines[0]]
        lines.append(f"{row!s:<8}{''.join(map(painted, chart.codes(row)))}".rstrip())
    used = {code for row in chart.rows for code in chart.codes(row)}
    legend = [
        f"{code} {' or else '.join(action.value for action in choice)}"
        for code, choice in CODES.items()
        if code in used
    ]
    return [*lines, "", *wrap(legend, 80)]
