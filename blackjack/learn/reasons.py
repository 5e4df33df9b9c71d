"""Why one play is better than another: a cause to remember, and what each play wins or loses.

A cause alone, such as "the dealer's 4 often busts", is as true of the next hand on the chart,
where the other play may be right. Only the two plays' own figures tell the hands apart.
"""

from collections.abc import Callable

from ..core.cards import ACE, VALUES
from ..core.player import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action, View
from ..core.rules import DEALER_STANDS_ON
from ..strategy.basic import basic_action
from ..strategy.mistakes import TOO_CLOSE, advice_for, insurance_cost, play_name, returns_of
from ..strategy.odds.advice import unseen
from ..text.width import WIDTH

CLOSE = 0.01  # Of a bet. Below this, no one cause explains the difference.
OFTEN = 1 / 3  # A dealer who busts more often than this shows a weak card.
ROOM = WIDTH - len("  ")  # A reason is one indented line, under the verdict.

CLOSE_PLAYS = "These two plays are almost equal, so just remember this one."
COUNT_OVERRULES = "The count overrules basic strategy here."
COUNT_CHANGES_NOTHING = "Basic strategy holds at this count."
OWN_STRATEGY = "That is your own strategy's play, and it overrules the odds here."
EXCEPTION = "The chart goes by the total, and these very cards are an exception to it."

DOING = {
    "hit": "hitting",
    "take a card": "taking a card",
    "stand": "standing",
    "pass": "passing",
    "double": "doubling",
    "split": "splitting",
    "surrender": "surrender",
    "play on": "playing on",
}


def is_clearly_better(view: View, better: Action, played: Action) -> bool:
    returns = returns_of(view)
    return returns[better] - returns[played] >= CLOSE


def reason_for(view: View, better: Action, played: Action, word: Callable[[str], str] = str) -> str:
    """One line. `word` may put each play in other words."""
    returns = returns_of(view)
    cost = returns[better] - returns[played]
    is_basic = play_name(view, better) == play_name(view, basic_action(view))
    if not is_basic and returns[better] < max(returns.values()):
        return OWN_STRATEGY
    if cost <= -CLOSE:
        return EXCEPTION
    if cost < TOO_CLOSE:
        return CLOSE_PLAYS
    if is_clearly_better(view, better, played):
        cause, decimals = _cause(view, better, played), 0
    else:
        cause, decimals = "It is close", 1
    first, second = (DOING[word(play_name(view, action))] for action in (better, played))
    figures = _compared(first, returns[better], second, returns[played], decimals)
    reason = f"{cause}: {figures}."
    if cause and len(reason) <= ROOM:
        return reason
    return f"On average, {figures}."


def _compared(first: str, gain: float, second: str, other_gain: float, decimals: int) -> str:
    """Such as "hitting loses 41% of a bet, standing 48%"."""
    percent, other = round(100 * gain, decimals), round(100 * other_gain, decimals)
    share, other_share = f"{abs(percent):.{decimals}f}%", f"{abs(other):.{decimals}f}%"
    if percent < 0:
        return f"{first} loses {share} of a bet, {second} {other_share}"
    if percent == 0:
        return f"{first} breaks even, {second} loses {other_share} of a bet"
    if other < 0:
        return f"{first} gains {share} of a bet, {second} loses {other_share}"
    if other == 0:
        return f"{first} gains {share} of a bet, {second} nothing"
    return f"{first} gains {share} of a bet, {second} {other_share}"


def _cause(view: View, better: Action, played: Action) -> str:
    """A few words, or none where the figures say it all."""
    if better is SURRENDER:
        return "Cut your losses"
    if played is SURRENDER:
        return "It is worth playing"
    if better is SPLIT:
        return _why_split(view)
    if played in (DOUBLE, SPLIT):
        return _why_not_bet_more(view, better, played)
    if better is DOUBLE:
        return _why_double(view)
    if better is STAND:
        return _why_stand(view)
    return _why_hit(view)


def _why_stand(view: View) -> str:
    advice, total = advice_for(view), view.hand.total
    if view.hand.is_soft and returns_of(view)[STAND] > 0:
        return f"Your {total} is already ahead"
    if view.hand.is_soft:
        return f"Few cards improve your {total}"
    if total < DEALER_STANDS_ON and advice.dealer_bust_chance > OFTEN:
        return f"{_up_card(view)} often busts"
    return f"Most cards bust {total}" if advice.bust_chance > 1 / 2 else ""


def _why_hit(view: View) -> str:
    advice, total = advice_for(view), view.hand.total
    if total > DEALER_STANDS_ON and returns_of(view)[STAND] < 0:
        return f"Your {total} is behind here"
    if not advice.bust_chance:
        return "No card busts you"
    if advice.dealer_bust_chance <= OFTEN:
        return f"{_up_card(view)} seldom busts"
    return f"Most cards are safe on {total}" if advice.bust_chance < 1 / 2 else ""


def _why_double(view: View) -> str:
    if returns_of(view)[DOUBLE] <= 0:
        return ""
    if view.hand.is_soft and advice_for(view).dealer_bust_chance > OFTEN:
        return f"{_up_card(view)} often busts"
    return "It pays to bet more here"


def _why_split(view: View) -> str:
    value = VALUES[view.hand.cards[0]]
    if value == ACE and view.rules.soft_aces:
        return "Each Ace starts well"
    if value == 8:
        return "Break up a weak 16"
    if advice_for(view).dealer_bust_chance > OFTEN and returns_of(view)[SPLIT] > 0:
        return f"{_up_card(view)} often busts"
    return "They do better apart"


def _why_not_bet_more(view: View, better: Action, played: Action) -> str:
    """What was `played` was a double or a split."""
    advice, returns = advice_for(view), returns_of(view)
    cost = returns[better] - returns[played]
    if advice.late_blackjack_chance > cost / 2:  # That alone makes up most of the difference.
        return "A dealer blackjack takes both bets"
    if played is SPLIT and returns[better] > 0:
        return f"Your {view.hand.total} is better whole"
    if played is DOUBLE and advice.bust_chance > 1 / 2:
        return f"Most cards bust {view.hand.total}"
    if returns[better] < 0:
        return "A second bet adds to your loss"
    if better is HIT:
        return "You may need more cards"
    return _why_stand(view)


def insurance_reason(view: View, is_right_to: bool) -> str:
    cost = insurance_cost(view, is_taken=not is_right_to)
    if cost < 0:
        return OWN_STRATEGY
    if cost < CLOSE:
        return CLOSE_PLAYS
    cards = unseen(view)
    tens = f"{'' if is_right_to else 'only '}{cards[-1] / sum(cards):.0%}"
    return f"Insurance needs a hidden ten over 33% of the time, and the chance is {tens}."


def _up_card(view: View) -> str:
    value = VALUES[view.dealer_up]
    return f"The dealer's {'Ace' if value == ACE else value}"
