"""The exact return of a chart, or of a player that plays by one."""

import os
from collections.abc import Callable
from pathlib import Path

from ..core.rules import Rules
from ..strategy.basic import basic_chart
from ..strategy.charts.chart import Chart
from ..strategy.charts.reader import read_chart
from ..strategy.exact import ChartReturn, score_chart
from ..strategy.odds.modelled_rules import check_has_odds
from .builtin import ChartPlayer
from .find_chart import chart_played_by
from .hand_ins.entry import PlayerSource, enter
from .hand_ins.unzip import Unzipper
from .spec import split_spec


def chart_return(rules: Rules, chart: PlayerSource | None = None) -> ChartReturn:
    """The return from a full shoe of a chart's file, a player, or by default basic strategy.

    >>> from blackjack import LAB
    >>> round(chart_return(LAB).return_per_round, 4)
    -0.0526
    """
    return score_chart(chart_of(chart, rules), rules)


def chart_of(
    source: PlayerSource | None,
    rules: Rules,
    on_progress: Callable[[int, int], None] = lambda done, of: None,
) -> Chart:
    check_has_odds(rules)
    if source is None or source == "basic":
        return basic_chart(rules)
    if isinstance(source, str | os.PathLike):
        file = _chart_file(os.fspath(source))
        if file:
            return read_chart(file).under(rules)
    unzipper = Unzipper()  # What it unpacks lasts as long as it does.
    (entry,), _ = enter([source], rules, unzipper)
    player = entry.make()
    if type(player) is ChartPlayer:
        return player.chart_for(rules)
    return chart_played_by(player, entry.name, rules, on_progress)


def _chart_file(spec: str) -> Path | None:
    """Any file is taken for a chart, unless it is a program. So is a name in the players folder."""
    path = Path(split_spec(spec)[0])
    if path.suffix:
        return None if path.suffix.lower() in (".py", ".zip") or os.path.isdir(path) else path
    return next(filter(os.path.isfile, [Path(f"players/{path}.csv"), path]), None)
