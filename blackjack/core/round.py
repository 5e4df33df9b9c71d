"""One round, from the deal to the results. People, programs and simulations all play this one.

The round is a generator. It yields after each card so that a screen can show it, and what it
yields says what has just happened. Under the lab's rules, every call to `casino` is either skipped
or trivial: the legal actions are hit and stand, and a hand wins or loses one unit.

The four parts share one function because nested generators slow a simulation down.
"""

from collections.abc import Iterator
from typing import Literal

from . import casino
from .hand import Total
from .outcome import LOSE, TIE, WIN, judge
from .player import HIT, STAND, Result, in_units
from .rules import Rules
from .shoe import OutOfCards
from .table import Table

Step = Literal["deal", "turn", "card", "dealer"]

OPPOSITE = {WIN: LOSE, LOSE: WIN, TIE: TIE}


def play_round(table: Table) -> Iterator[Step]:
    table.clear()
    rules, shoe, dealer = table.rules, table.shoe, table.dealer.hand
    if table.bettors:
        casino.take_bets(table)

    # 1. The deal: a card to each player and then the dealer, twice. The dealer's first is hidden.
    for hand in table.hands:
        hand.add(next(shoe.cards))
        yield "deal"
    dealer.add(shoe.draw_hole())
    yield "deal"
    for hand in table.hands:
        hand.add(next(shoe.cards))
        yield "deal"
    dealer.add(next(shoe.cards))
    yield "deal"
    if table.told_of_deal:
        tell_of_deal(table)
    if table.insurers:
        casino.offer_insurance(table)

    # 2. Each player in turn takes cards until they pass or bust.
    waiting = [*table.hands, dealer] if rules.player_deals else table.hands.copy()
    if rules.peek and dealer.total.is_blackjack:
        waiting.clear()
    try:
        while waiting:
            hand = table.turn = waiting.pop(0)
            if hand.is_split and len(hand.cards) == 1:
                hand.add(next(shoe.cards))
                yield "card"
            if legal := casino.legal_actions(hand, rules, hand.seat.splits):
                yield "turn"
                action = table.decide(hand, legal)
                if action is HIT:
                    hand.add(next(shoe.cards))
                    if not hand.total.is_bust:
                        waiting.insert(len(waiting) if rules.in_laps else 0, hand)
                    yield "card"
                elif action is not STAND:
                    waiting[:0] = casino.play(table, hand, action)
                    yield "card"
    except OutOfCards:
        pass  # With no card left anywhere, every hand stands as it is.

    # 3. The dealer turns the hole card and draws to 17. A player who deals has drawn already.
    table.turn = dealer
    shoe.turn_hole()
    yield "dealer"
    try:
        if not rules.player_deals and (rules.dealer_always_draws or casino.has_live_hand(table)):
            while dealer_must_draw(dealer.total, rules):
                dealer.add(next(shoe.cards))
                yield "dealer"
    except OutOfCards:
        pass
    table.turn = None

    # 4. Each player wins, loses or ties.
    settle(table)


def dealer_must_draw(total: Total, rules: Rules) -> bool:
    return total.points < 17 or (total.points == 17 and total.is_soft and rules.hit_soft_17)


def settle(table: Table) -> None:
    """Score every hand before any player is told, so that a fault cannot lose a result."""
    rules, dealer = table.rules, table.dealer.hand
    for hand in table.hands:
        outcome = judge(hand, dealer)
        gain = casino.payout(hand, outcome, rules)
        hand.seat.record(outcome, gain)
        if rules.player_deals:
            dealer.seat.record(OPPOSITE[outcome], -gain)
    if table.insured:
        casino.settle_insurance(table)
    if table.told_of_result:
        tell_of_result(table)


def tell_of_deal(table: Table) -> None:
    for seat in table.told_of_deal:
        table.call(seat, seat.player.new_round, table.view(seat.hand))


def tell_of_result(table: Table) -> None:
    cards = tuple(table.shoe.on_table)
    for seat in table.told_of_result:
        on_hands = seat.gain - casino.insurance_payout(table, seat)
        overall = WIN if on_hands > 0 else LOSE if on_hands < 0 else TIE
        table.call(seat, seat.player.end_round, Result(overall, in_units(seat.gain), cards))
