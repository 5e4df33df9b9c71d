"""The players that come with the game. The first line of each docstring is its listing."""

import sys

from ..core.cards import VALUES
from ..core.errors import whole_number
from ..core.hand import hand_of
from ..core.player import HIT, STAND, Action, Player, View, has_own
from ..core.round import dealer_must_draw
from ..core.rules import HIGHEST_LIMIT, MIN_BET, Rules
from ..strategy.basic import basic_chart
from ..strategy.charts.chart import Chart
from ..strategy.odds.advice import Advice, insurance_return
from ..strategy.odds.modelled_rules import why_no_odds

MADE = "blackjack.built_in_player"


class BuiltIn(Player):
    def __init__(self) -> None:
        sys.audit(MADE, self)  # So that a tournament can tell an entry that only wraps one.


class Simple(BuiltIn):
    """Takes a card below 17."""

    keeps_nothing = True

    def decide(self, view: View) -> Action:
        return HIT if view.hand.total < 17 else STAND


class Cautious(BuiltIn):
    """Stands on any 12 or more, so it never busts."""

    keeps_nothing = True

    def decide(self, view: View) -> Action:
        return HIT if view.hand.total < 12 else STAND


class Random(BuiltIn):
    """Picks any legal action at random."""

    keeps_nothing = True

    def decide(self, view: View) -> Action:
        return view.random.choice(view.legal)


class Basic(BuiltIn):
    """Plays the best chart for the rules in force."""

    keeps_nothing = True
    _rules: Rules | None = None
    unit = MIN_BET

    def __init__(self, unit: int = MIN_BET) -> None:
        super().__init__()
        self.unit = whole_number("unit", unit, MIN_BET, HIGHEST_LIMIT)
        if self.unit != MIN_BET and not has_own(self, "bet"):
            # Having no `bet` of its own spares the usual player a sixth of each round's time.
            vars(self)["bet"] = self._bet_unit

    def _bet_unit(self, view: View) -> int:
        return self.unit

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
    """Follows the exact odds, slowly. In the arena it plays as basic."""

    def decide(self, view: View) -> Action:
        return super().decide(view) if why_no_odds(view.rules) else Advice.for_view(view).best

    def insure(self, view: View) -> bool:
        return insurance_return(view) > 0
