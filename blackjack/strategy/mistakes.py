"""A mistake is a departure from basic strategy that the exact odds of the cards do not justify."""

from typing import NamedTuple

from ..core.cards import VALUES
from ..core.casino import HALF_UNIT
from ..core.player import SPLIT, Action, View
from ..core.rules import UNIT
from .basic import basic_action
from .charts.chart import HARD, PAIR, SOFT, Row, value_name
from .odds.advice import Advice, insurance_return

ROUNDING = 1e-12


class Mistake(NamedTuple):
    situation: str  # "soft 18 against 9"
    played: str  # "stand"
    better: str
    cost: float  # For each unit bet.


def situation_of(view: View) -> str:
    hand = view.hand
    row = Row(SOFT if hand.is_soft else HARD, hand.total)
    if SPLIT in view.legal:
        row = Row(PAIR, VALUES[hand.cards[0]])
    return f"{row} against {value_name(VALUES[view.dealer_up])}"


def mistake_in(view: View, action: Action) -> Mistake | None:
    if action is (basic := basic_action(view)):
        return None
    returns = Advice.for_view(view).returns
    if returns[action] >= returns[basic] - ROUNDING:
        return None
    best = max(returns, key=returns.__getitem__)
    return Mistake(situation_of(view), action.value, best.value, returns[best] - returns[action])


def mistake_in_insurance(view: View, is_taken: bool) -> Mistake | None:
    """Basic strategy never insures."""
    if is_taken and (gain := insurance_return(view)) < 0:
        return Mistake("against an Ace", "insure", "decline", -gain * HALF_UNIT / UNIT)
    return None
