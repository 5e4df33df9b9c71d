"""The exact return of a chart, or of a player that plays by one."""

from collections.abc import Callable

from ..core.player import real_player
from ..core.rules import Rules, check_is_rules
from ..strategy.basic import basic_chart
from ..strategy.charts.chart import Chart
from ..strategy.exact import ChartReturn, score_chart
from ..strategy.odds.modelled_rules import check_has_odds
from .builtin import Basic, ChartPlayer
from .find_chart import chart_played_by
from .home import stay_at_home
from .lookup import LoadedPlayers, PlayerSource


def chart_return(rules: Rules, chart: PlayerSource | None = None) -> ChartReturn:
    """The return from a full shoe of a chart's file, a player, or by default basic strategy.

    >>> from blackjack import LAB
    >>> round(chart_return(LAB).return_per_round, 4)
    -0.0526
    """
    check_is_rules(rules)
    loaded = None if chart is None else LoadedPlayers([chart])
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
    return stay_at_home(player, lambda own: chart_played_by(own, entry.name, rules, on_progress))
