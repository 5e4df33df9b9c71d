"""Hands and views made to order, for asking a player or the odds about one hand."""

from random import Random

from ..core.cards import VALUES, Card
from ..core.casino import first_actions
from ..core.errors import InputError
from ..core.hand import hand_of
from ..core.player import SURRENDER, HandView, View, hand_view
from ..core.rules import LAB, Rules, check_is_rules
from ..text.cards import Cards, read_cards
from ..text.words import plural
from .charts.chart import value_name
from .odds.hands import counts_of, full_shoe, minus


def make_hand(cards: Cards, rules: Rules = LAB) -> HandView:
    """Add up any cards, as `view.hand` does. They are ints, or text such as "A 7".

    >>> from blackjack import CASINO
    >>> make_hand("AH 7S", CASINO)
    Hand(cards=(A♥, 7♠), total=18, is_soft=True, is_blackjack=False)
    """
    check_is_rules(rules)
    return hand_view(hand_of(read_cards("the hand", cards), rules))


def make_view(cards: Cards, up: str | Card, rules: Rules = LAB, seen: Cards = ()) -> View:
    """What a player would be shown for this hand. `seen` is the other cards out of the shoe.

    >>> make_view("10 6", "K").legal
    (Action.HIT, Action.STAND)
    """
    check_is_rules(rules)
    own, gone = read_cards("the hand", cards), read_cards("the cards seen", seen)
    ups = read_cards("the up card", up if isinstance(up, str) else [up])
    if len(own) < 2 or len(ups) != 1:
        raise InputError("give two cards or more for the hand, and one up card")
    hand, shown = hand_of(own, rules), gone + own + ups
    if hand.is_bust:
        raise InputError(f"the hand is already bust, with {hand.total}")
    left = minus(full_shoe(rules.decks), counts_of(shown))
    if min(left) < 0:
        value = value_name(left.index(min(left)) + 1)
        raise InputError(f"those cards hold more {value}s than {plural(rules.decks, 'deck')}")
    legal = first_actions(hand, VALUES[ups[0]], rules)
    return View(
        hand=hand_view(hand),
        dealer_up=ups[0],
        legal=legal,
        splits=0,
        seen_bytes=bytes(shown),
        round_number=1,
        is_dealer=False,
        rules=rules,
        random=Random(0),
        is_before_peek=SURRENDER in legal and rules.surrenders_before_peek(VALUES[ups[0]]),
    )
