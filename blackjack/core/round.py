"""One round, from the deal to the results. People, programs and simulations all play this one.

Each `yield` reports a step: what happened, to which hand, and with which card or decision. That is
how a screen can show a round card by card. Under the lab's rules, `casino` and `arena` add nothing.
"""

from collections.abc import Generator, Iterator

from . import arena, casino
from .hand import Hand
from .outcome import judge
from .player import HIT, STAND, Action
from .rules import DEALER_STANDS_ON, Rules
from .seat import SeatHand
from .shoe import OutOfCards
from .table import Step, Table


def play_round(table: Table) -> Iterator[Step]:
    start_round(table)
    yield from deal(table)
    yield from casino.insure_and_peek(table)
    yield from players_turns(table)
    yield from dealers_turn(table)
    settle(table)


def start_round(table: Table) -> None:
    """Take in the last round's cards, shuffle, and in a casino take the bets."""
    table.clear()
    if table.bettors:
        casino.take_bets(table)


def deal(table: Table) -> Iterator[Step]:
    """Lab rule 3: two cards each, one at a time. One of the dealer's is not exposed."""
    shoe, dealer = table.shoe, table.dealer.hand
    for hand in table.hands:
        yield "deal", hand, hand.add(shoe.draw())
    if table.rules.hole_card:
        dealer.add(shoe.draw())
        shoe.hide_last()
        yield "hole", dealer, None
    for hand in table.hands:
        yield "deal", hand, hand.add(shoe.draw())
    table.up_card = dealer.add(shoe.draw())
    yield "deal", dealer, table.up_card
    if table.told_of_deal:
        table.tell_of_deal()


def players_turns(table: Table) -> Iterator[Step]:
    """Lab rule 4: each player in turn takes cards, until they pass or go over 21."""
    try:
        for hand in arena.laps(table) if table.rules.in_laps else in_turn(table):
            action = yield from ask(table, hand)
            if action is STAND:
                hand.is_playing = False
            elif action is HIT:
                yield "card", hand, table.give_card(hand)
                hand.is_playing = not hand.is_bust
            else:
                yield casino.double_split_or_surrender(table, hand, action)
    except OutOfCards:
        pass  # With no card left anywhere, every hand stands as it is.


def in_turn(table: Table) -> Iterator[SeatHand]:
    """The hand to ask next: the same one until it has finished, and then its neighbour."""
    for hand in table.in_order:
        while hand.is_playing:
            yield hand


def ask(table: Table, hand: SeatHand) -> Generator[Step, None, Action]:
    """Ask "Another card?" once, and return the answer. A hand with no choice stands unasked."""
    table.turn = hand
    if len(hand.cards) == 1:  # Half of a split pair gets its second card first.
        yield "card", hand, table.give_card(hand)
    seat = hand.seat
    legal = casino.legal_actions(hand, table.rules, seat.splits, seat.can_pay, table.may_surrender)
    if not legal:
        return STAND
    yield "turn", hand, legal
    view = table.view(hand, legal)
    action = table.decide(seat, view)
    yield "decision", hand, (view, action)
    return action


def dealers_turn(table: Table) -> Iterator[Step]:
    """Lab rule 5: the dealer shows the hidden card, and draws to 17."""
    shoe, dealer = table.shoe, table.dealer.hand
    table.turn = dealer
    try:
        second = shoe.turn_hole() if table.rules.hole_card else dealer.add(shoe.draw())
        yield "reveal", dealer, second
        while dealer_must_draw(dealer, table.rules) and casino.house_plays_on(table):
            yield "draw", dealer, dealer.add(shoe.draw())
    except OutOfCards:
        pass


def dealer_must_draw(hand: Hand, rules: Rules) -> bool:
    if hand.total == DEALER_STANDS_ON and hand.is_soft:
        return rules.hit_soft_17
    return hand.total < DEALER_STANDS_ON


def settle(table: Table) -> None:
    """Lab rules 6 and 7: each player wins, loses or ties against the dealer."""
    table.turn = None
    table.is_settled = True
    dealer = table.dealer.hand
    for hand in table.hands:
        outcome = judge(hand, dealer)
        gain = hand.stake * casino.payout(hand, outcome, table.rules)
        hand.seat.record(outcome if hand.stake else None, gain)
        if table.rules.player_deals:
            arena.score_dealer(table, outcome, gain)
    table.rounds_settled += 1
    if table.insurers:
        casino.settle_insurance(table)
    if table.told_of_result:
        table.tell_of_result()
