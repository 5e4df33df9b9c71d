"""One round, from the deal to the results. People, programs and simulations all play this one.

The round is a generator. It yields after each card so that a screen can show it, and what it
yields says what has just happened. Under the lab's rules, every call to `casino` is either skipped
or trivial: the legal actions are hit and stand, and a hand wins or loses one unit.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from . import casino
from .hand import Hand
from .outcome import LOSE, TIE, WIN, judge
from .player import HIT, STAND, HandView, Result, in_units
from .rules import Rules
from .seat import SeatHand
from .shoe import OutOfCards
from .table import Table

Step = Literal["start", "deal", "turn", "card", "dealer"]

OPPOSITE = {WIN: LOSE, LOSE: WIN, TIE: TIE}


def play_round(table: Table) -> Iterator[Step]:
    hands = table.clear()
    yield "start"
    if table.rules.betting:
        casino.take_bets(table)
    yield from deal(table, hands)
    if not (table.rules.peek and casino.peek(table)):
        with suppress(OutOfCards):  # With no card left anywhere, hands stand as they are.
            yield from players_turns(table, hands)
    yield from dealers_turn(table)
    settle(table)


def deal(table: Table, hands: list[SeatHand]) -> Iterator[Step]:
    """One card to each player and then to the dealer, twice. The dealer's first is hidden."""
    for face_down in (True, False):
        for seat in table.opponents:
            table.give_card(seat.hands[0])
            yield "deal"
        table.give_dealer_card(face_down)
        yield "deal"
    for hand in hands:
        if hand.seat.has_new_round:
            table.call(hand.seat, hand.seat.player.new_round, table.view(hand))


def players_turns(table: Table, hands: list[SeatHand]) -> Iterator[Step]:
    """Ask each player for as long as they want cards and are not bust."""
    rules = table.rules
    waiting = deque(hands)
    while waiting:
        hand = table.turn = waiting.popleft()
        if len(hand.cards) == 1:  # Half of a split pair.
            table.give_card(hand)
            yield "card"
        legal = casino.legal_actions(hand, rules, len(hand.seat.hands))
        if not legal:
            continue
        yield "turn"
        action = table.decide(hand, legal)
        if action is STAND:
            continue
        if action is HIT:
            table.give_card(hand)
            unfinished = [hand]
        else:
            unfinished = casino.play(table, hand, action)
        if hand.is_bust:
            hand.outcome = LOSE
        elif rules.in_laps:
            waiting.extend(unfinished)
        else:
            waiting.extendleft(reversed(unfinished))
        yield "card"


def dealers_turn(table: Table) -> Iterator[Step]:
    """Turn the hole card and draw to 17. A player who deals has drawn already, as they chose."""
    rules, hand = table.rules, table.dealer_hand
    table.turn = hand
    table.turn_hole()
    yield "dealer"
    if not table.dealer and (rules.dealer_always_draws or casino.has_live_hand(table)):
        with suppress(OutOfCards):
            while dealer_must_draw(hand, rules):
                table.give_dealer_card()
                yield "dealer"
    table.turn = None


def dealer_must_draw(hand: Hand | HandView, rules: Rules) -> bool:
    return hand.total < 17 or (hand.total == 17 and hand.is_soft and rules.hit_soft_17)


def settle(table: Table) -> None:
    """Score every hand, and only then tell the players, so that a fault cannot lose a result."""
    for seat in table.opponents:
        for hand in seat.hands:
            outcome = hand.outcome = hand.outcome or judge(hand, table.dealer_hand)
            gain = casino.payout(hand, table.rules)
            seat.record(outcome, gain)
            if table.dealer:
                table.dealer.record(OPPOSITE[outcome], -gain)
        if seat.is_insured:
            seat.pay(casino.insurance_payout(table, seat))
    for seat in table.seats:
        if seat.has_end_round:
            on_hands = seat.gain - casino.insurance_payout(table, seat)
            overall = WIN if on_hands > 0 else LOSE if on_hands < 0 else TIE
            result = Result(overall, in_units(seat.gain), tuple(table.shoe.on_table))
            table.call(seat, seat.player.end_round, result)
