"""The players that come with the game. The first line of each docstring is its listing."""

from ..core.cards import VALUES
from ..core.hand import hand_of
from ..core.player import HIT, STAND, Action, Player, View, real_player
from ..core.round import dealer_must_draw
from ..core.rules import Rules
from ..strategy.basic import basic_chart
from ..strategy.charts.chart import Chart
from ..strategy.odds.advice import Advice, insurance_return
from ..strategy.odds.tree import why_no_odds


class Simple(Player):
    """Takes a card below 17."""

    def decide(self, view: View) -> Action:
        return HIT if view.hand.total < 17 else STAND


class Cautious(Player):
    """Stands on any 12 or more, so it never busts."""

    def decide(self, view: View) -> Action:
        return HIT if view.hand.total < 12 else STAND


class Random(Player):
    """Picks any legal action at random."""

    def decide(self, view: View) -> Action:
        return view.random.choice(view.legal)


class Basic(Player):
    """Plays the best chart for the rules in force."""

    _rules: Rules | None = None

    def chart_for(self, rules: Rules) -> Chart:
        return basic_chart(rules)

    def decide(self, view: View) -> Action:
        if view.rules is not self._rules:
            self._chart, self._rules = self.chart_for(view.rules), view.rules
        if view.is_dealer:
            hand = hand_of(view.hand.cards, view.rules)
            return HIT if dealer_must_draw(hand, view.rules) else STAND
        return self._chart.choose(view.hand, VALUES[view.dealer_up], view.legal)


class ChartPlayer(Basic):
    """Plays a strategy chart."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart

    def chart_for(self, rules: Rules) -> Chart:
        return self.chart.under(rules)


class Perfect(Basic):
    """Follows the exact odds, slowly. The arena has none: there it is basic."""

    def decide(self, view: View) -> Action:
        return super().decide(view) if why_no_odds(view.rules) else Advice.for_view(view).best

    def insure(self, view: View) -> bool:
        return insurance_return(view) > 0


def may_make_rare_mistakes(player: Player) -> bool:
    """Whether a run might miss a costly mistake. Our own players make none that is rare."""
    kind = type(real_player(player))
    return kind is ChartPlayer or kind.__module__.rpartition(".")[0] != __package__
