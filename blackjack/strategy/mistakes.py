"""A mistake is a departure from basic strategy that the exact odds of the cards do not justify."""

from functools import lru_cache
from typing import NamedTuple

from ..core.cards import VALUES
from ..core.casino import HALF_UNIT
from ..core.player import SURRENDER, Action, View
from ..core.rules import UNIT
from .basic import basic_action
from .charts.chart import ChartCell, row_of
from .odds.advice import Advice, insurance_return
from .odds.modelled_rules import why_no_odds

ROUNDING = 1e-12
TOO_CLOSE = 0.002  # Of a bet. Plays that differ by less are as good as each other.


class Mistake(NamedTuple):
    situation: str  # "soft 18 against 9"
    played: str  # "stand"
    better: str
    cost: float  # For each unit bet.


def cell_of(view: View) -> ChartCell:
    return ChartCell(row_of(view.hand, view.legal), VALUES[view.dealer_up])


def departs_from_basic(view: View, action: Action) -> Action | None:
    """What basic strategy would have done, if that is something else."""
    basic = basic_action(view)
    both_play_on = view.is_before_peek and SURRENDER not in (action, basic)
    return None if action is basic or both_play_on else basic


def play_name(view: View, action: Action) -> str:
    return "play on" if view.is_before_peek and action is not SURRENDER else action.value


@lru_cache(1)  # The hint, the verdict and its reason all ask about one view, which is slow.
def advice_for(view: View) -> Advice:
    return Advice.for_view(view)


def returns_of(view: View) -> dict[Action, float]:
    """Before the peek, every answer but a surrender only plays on."""
    returns = advice_for(view).returns
    if view.is_before_peek:
        playing_on = max(gain for one, gain in returns.items() if one is not SURRENDER)
        returns |= {one: playing_on for one in returns if one is not SURRENDER}
    return returns


def mistake_in(view: View, action: Action) -> Mistake | None:
    basic = departs_from_basic(view, action)
    if not basic or why_no_odds(view.rules):
        return None
    returns = returns_of(view)
    if returns[action] >= returns[basic] - ROUNDING:
        return None
    best = max(returns, key=returns.__getitem__)
    better = basic if returns[best] - returns[basic] < TOO_CLOSE else best
    names = play_name(view, action), play_name(view, better)
    return Mistake(str(cell_of(view)), *names, returns[best] - returns[action])


def mistake_in_insurance(view: View, is_taken: bool) -> Mistake | None:
    """Basic strategy never insures."""
    cost = insurance_cost(view, is_taken)
    if is_taken and cost > 0:
        return Mistake("against an Ace", "insure", "decline", cost)
    return None


def insurance_cost(view: View, is_taken: bool) -> float:
    """What this answer loses beside the other, for each unit bet."""
    gain = insurance_return(view) * HALF_UNIT / UNIT
    return -gain if is_taken else gain
