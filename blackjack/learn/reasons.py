"""Why one play is better than another, in one sentence, with figures from the exact odds."""

from ..core.cards import ACE, VALUES
from ..core.player import DOUBLE, SPLIT, STAND, SURRENDER, Action, View
from ..core.rules import DEALER_STANDS_ON
from ..strategy.basic import basic_action
from ..strategy.mistakes import advice_for, insurance_cost, play_name, returns_of
from ..strategy.odds.advice import unseen

CLOSE = 0.01  # Of a bet. Below this, no one or two figures explain the difference.
OFTEN = 1 / 3  # A dealer who busts more often than this shows a weak card.

CLOSE_PLAYS = "These two plays are close, so just remember this one."
COUNT_OVERRULES = "The count overrules basic strategy here."
COUNT_CHANGES_NOTHING = "Basic strategy holds at this count."
OWN_STRATEGY = "That is your own strategy's play, and it overrules the odds here."
EXCEPTION = "The chart goes by the total, and these very cards are an exception to it."


def reason_for(view: View, better: Action, played: Action) -> str:
    """It fits one line of the screen, so that the coach has room for it."""
    returns = returns_of(view)
    is_basic = play_name(view, better) == play_name(view, basic_action(view))
    if not is_basic and returns[better] < max(returns.values()):
        return OWN_STRATEGY
    if abs(returns[better] - returns[played]) < CLOSE:
        return CLOSE_PLAYS
    if returns[better] < returns[played]:
        return EXCEPTION
    if played is SURRENDER:
        playing_on = _gains(returns[better]).replace("loses", "loses only")
        return f"Surrender always loses 50 in every 100 bet, and playing on {playing_on}."
    if better is SURRENDER:
        playing_on = f"To {play_name(view, played)} {_gains(returns[played])}"
        return f"{playing_on} in every 100 bet, and surrender loses only 50."
    if better is SPLIT:
        return _why_split(view, returns, played)
    if played is SPLIT:
        return _why_not_split(view, returns[better], returns[SPLIT])
    if better is DOUBLE:
        return _why_double(view)
    if better is STAND:
        return _why_stand(view)
    return _why_hit(view) if played is STAND else _why_not_double(view)


def _why_stand(view: View) -> str:
    advice, total = advice_for(view), view.hand.total
    if view.hand.is_soft:
        higher, lower = advice.higher_and_lower_chances
        worse = f"A card makes soft {total} worse {lower:.0%} of the time"
        return f"{worse}, and better only {higher:.0%}."
    if total >= DEALER_STANDS_ON:
        return f"A card busts you {advice.bust_chance:.0%} of the time, so keep your {total}."
    bust, dealer = advice.bust_chance, advice.dealer_bust_chance
    if 1 - bust < dealer:  # Otherwise these two figures alone would seem to favour a card.
        return f"A card busts you {bust:.0%} of the time, and {_dealer_busts(view)}."
    win, _ = advice.chances_with_one_card
    waiting = f"Waiting for the dealer to bust wins {dealer:.0%}"
    return f"{waiting}, and risking a card wins only {win:.0%}."


def _why_hit(view: View) -> str:
    advice, total = advice_for(view), view.hand.total
    safe = f"No card can bust {'a soft hand' if view.hand.is_soft else 'you'}"
    if total > DEALER_STANDS_ON:
        _, lose = advice.chances_if_standing
        loses = f"stopping on {total} loses {lose:.0%} of the time."
        return f"{safe}, and {loses}" if view.hand.is_soft else loses.capitalize()
    dealer = f"{advice.dealer_bust_chance:.0%}"
    if not advice.bust_chance:
        return f"{safe}, and {total} wins only if the dealer busts ({dealer})."
    if advice.dealer_bust_chance > OFTEN:
        bust = f"A card busts you just {advice.bust_chance:.0%} of the time"
        return f"{bust}, and {total} wins only if the dealer busts."
    return f"Your {total} wins only if the dealer busts, which is just {dealer} of the time."


def _why_double(view: View) -> str:
    win, lose = advice_for(view).chances_with_one_card
    if win - lose < CLOSE:  # Then the gain comes from taking a card, and not from the bet.
        return _why_hit(view)
    if view.hand.is_soft:
        chances = f"with one card you win {win:.0%} and lose {lose:.0%}"
        return f"A soft hand cannot bust: {chances}, so bet more."
    return f"With one more card you win {win:.0%} of the time and lose {lose:.0%}, so bet more."


def _why_not_double(view: View) -> str:
    advice = advice_for(view)
    win, lose = advice.chances_with_one_card
    if round(100 * win) < round(100 * lose):
        return f"With only one more card you lose {lose:.0%} and win {win:.0%}, so do not bet more."
    again = advice.second_card_chance
    return f"A double gets only one card, and {again:.0%} of the time you would want another."


def _why_split(view: View, returns: dict[Action, float], played: Action) -> str:
    value, apart = VALUES[view.hand.cards[0]], returns[SPLIT]
    instead = f"to {played.value} {_gains(returns[played])}"
    figures = f"to split {_gains(apart)} per 100 bet, and {instead}."
    if value == ACE:
        return f"Each Ace starts well: {figures}"
    if value == 8:
        return f"Break up a weak 16: {figures}"
    if advice_for(view).dealer_bust_chance > OFTEN and apart > 0:
        return f"Splitting gets a second bet in, and {_dealer_busts(view)}."
    return f"They do better apart: {figures}"


def _why_not_split(view: View, together: float, apart: float) -> str:
    if together < 0:
        losses = f"{-100 * apart:.0f} in every 100 bet, instead of {-100 * together:.0f}"
        return f"A second bet only adds to your loss: {losses}."
    whole = f"Kept whole, your {view.hand.total} {_gains(together)} in every 100 bet"
    return f"{whole}, but a split {_gains(apart)}."


def insurance_reason(view: View, is_right_to: bool) -> str:
    cost = insurance_cost(view, is_taken=not is_right_to)
    if cost < 0:
        return OWN_STRATEGY
    if cost < CLOSE:
        return CLOSE_PLAYS
    cards = unseen(view)
    tens = f"{'' if is_right_to else 'only '}{cards[-1] / sum(cards):.0%}"
    return f"Insurance needs a hidden ten over 33% of the time, and the chance is {tens}."


def _dealer_busts(view: View) -> str:
    value, chance = VALUES[view.dealer_up], advice_for(view).dealer_bust_chance
    return f"the dealer's {'Ace' if value == ACE else value} busts {chance:.0%} of the time"


def _gains(gain: float) -> str:
    """Such as "loses 12", out of 100."""
    return f"{'gains' if gain >= 0 else 'loses'} {abs(100 * gain):.0f}"
