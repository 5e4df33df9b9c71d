"""The exact return of a chart, or of a player that plays by one."""

from collections.abc import Callable

from ..core.player import Player, real_player
from ..core.rules import Rules, check_is_rules
from ..strategy.basic import basic_chart
from ..strategy.charts.chart import Chart
from ..strategy.exact import ChartReturn, score_chart
from ..strategy.odds.modelled_rules import check_has_odds
from .builtin import Basic, ChartPlayer
from .find_chart import chart_played_by
from .lookup import LoadedPlayers, PlayerSource
from .process.child import TimedPlayer, report_progress
from .process.processes import Processes
from .process.stand_in import instance_behind


def chart_return(rules: Rules, chart: PlayerSource | None = None) -> ChartReturn:
    """The return from a full shoe of a chart's file, a player, or by default basic strategy.

    >>> from blackjack import LAB
    >>> round(chart_return(LAB).return_per_round, 4)
    -0.0526
    """
    check_is_rules(rules)
    with Processes() as processes:
        loaded = None if chart is None else LoadedPlayers([chart], processes)
        return score_chart(chart_of(loaded, rules), rules)


def chart_of(
    loaded: LoadedPlayers | None,
    rules: Rules,
    on_progress: Callable[[int, int], None] = lambda done, of: None,
) -> Chart:
    check_has_odds(rules)
    if loaded is None:
        return basic_chart(rules)
    loaded.check_for(rules)
    (entry,), (player,) = loaded.entries, loaded.players
    real = real_player(player)
    if isinstance(real, Basic) and type(real) in (Basic, ChartPlayer):
        return real.chart_for(rules)
    instance = instance_behind(player)
    if not instance:
        return chart_played_by(player, entry.name, rules, on_progress)
    work = instance.work(_find_chart, entry.name, rules)
    chart: Chart = instance.file.process.run(work, on_progress=on_progress)
    return chart


def _find_chart(player: Player, name: str, rules: Rules) -> Chart:
    """In the player's own process."""
    return chart_played_by(TimedPlayer(player), name, rules, report_progress)
