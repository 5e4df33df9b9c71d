"""One round, from the deal to the results. People, programs and simulations all play this one.

Each `yield` reports a step: what happened, to which hand, and with which card or decision. That is
how a screen can show a round card by card. Under the lab's rules, `casino` and `arena` add nothing.
"""

from collections.abc import Iterator

from . import arena, casino
from .hand import Hand
from .outcome import judge
from .player import HIT, STAND
from .rules import DEALER_STANDS_ON, Rules
from .shoe import OutOfCards
from .table import Step, Table


def play_round(table: Table) -> Iterator[Step]:
    table.clear()
    if table.bettors:
        casino.take_bets(table)
    yield from deal(table)
    if table.told_of_deal:
        table.tell_of_deal()
    if table.up_card in table.threats:  # In a casino, an Ace or a ten may hide a blackjack.
        yield from casino.insure_and_peek(table)
    try:
        yield from players_turns(table)
    except OutOfCards:
        pass  # With no card left anywhere, every hand stands as it is.
    yield from dealers_turn(table)
    settle(table)
    if table.told_of_result:
        table.tell_of_result()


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


def players_turns(table: Table) -> Iterator[Step]:
    """Lab rule 4: each player in turn takes cards, until they pass or go over 21."""
    rules, may_surrender = table.rules, table.up_card in table.surrender_under
    for hand in arena.laps(table) if rules.in_laps else table.in_order:
        table.turn, seat = hand, hand.seat
        while hand.is_playing:
            if len(hand.cards) == 1:  # Half of a split pair.
                yield "card", hand, hand.add(table.shoe.draw())
            legal = casino.legal_actions(hand, rules, seat.splits, seat.can_pay, may_surrender)
            action = STAND
            if legal:
                yield "turn", hand, None
                view = table.view(hand, legal)
                action = table.decide(seat, view)
                yield "decision", hand, (view, action)
            if action is STAND:
                hand.is_playing = False
            elif action is HIT:
                yield "card", hand, hand.add(table.shoe.draw())
                hand.is_playing = not hand.is_bust
            else:
                yield casino.double_split_or_surrender(table, hand, action)
            if rules.in_laps:
                break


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
    table.turn, table.is_settled = None, True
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
