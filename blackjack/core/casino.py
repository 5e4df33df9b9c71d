"""What a casino adds to the round: bets, insurance, doubling, splitting, surrender and payouts."""

from .cards import ACE, VALUES
from .hand import Hand
from .outcome import LOSE, WIN
from .player import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action
from .rules import BLACKJACK_PAYS, DOUBLE_ON, MAX_BET, MIN_BET, UNIT, Rules
from .seat import Seat, SeatHand
from .table import Table

HIT_OR_STAND = (HIT, STAND)
HALF_UNIT = UNIT // 2  # For each unit bet: the price of insurance, and of surrender.


def take_bets(table: Table) -> None:
    for seat in table.opponents:
        if seat.has_bet:
            table.turn = seat.hands[0]
            view = table.view(seat.hands[0])
            bet = table.call(seat, seat.player.bet, view)
            if type(bet) is not int or not MIN_BET <= bet <= MAX_BET:
                raise table.illegal(seat, "bet", view, bet, f"an int from {MIN_BET} to {MAX_BET}")
            seat.bet = bet
    table.turn = None


def peek(table: Table) -> bool:
    """Offer insurance under an Ace, then say whether a dealer's blackjack ends the round."""
    if VALUES[table.dealer_hand.cards[1]] == ACE:
        for seat in table.opponents:
            table.turn = seat.hands[0]
            view = table.view(seat.hands[0])
            answer = table.call(seat, seat.player.insure, view)
            if type(answer) is not bool:
                raise table.illegal(seat, "insure", view, answer, "True, False")
            seat.is_insured = answer
    return table.dealer_hand.is_blackjack


def legal_actions(hand: Hand, rules: Rules, hands_held: int) -> tuple[Action, ...]:
    """What may be done with a hand that is not bust. With no action, it stands unasked."""
    if hand.total == 21 and rules.stands_on_21:
        return ()
    if len(hand.cards) > 2:
        return HIT_OR_STAND
    first, second = hand.cards
    may_split = VALUES[first] == VALUES[second] and hands_held < rules.max_hands
    if hand.is_split and VALUES[first] == ACE:  # Split aces get one card each.
        return (STAND, SPLIT) if may_split and rules.resplit_aces else ()
    legal: tuple[Action, ...] = HIT_OR_STAND
    if hand.total in DOUBLE_ON[rules.double] and (rules.double_after_split or not hand.is_split):
        legal += (DOUBLE,)
    if may_split:
        legal += (SPLIT,)
    if rules.surrender and not hand.is_split:
        legal += (SURRENDER,)
    return legal


def play(table: Table, hand: SeatHand, action: Action) -> list[SeatHand]:
    """Double, surrender or split. Return the hands that still have to be played."""
    if action is DOUBLE:
        table.give_card(hand)
        hand.is_doubled = True
        return []
    if action is SURRENDER:
        hand.is_surrendered = True
        hand.outcome = LOSE
        return []
    halves = [SeatHand(table.rules, hand.seat) for _ in hand.cards]
    for half, card in zip(halves, hand.cards, strict=True):
        half.is_split = True
        half.add(card)
    place = hand.seat.hands.index(hand)
    hand.seat.hands[place : place + 1] = halves
    table.turn = halves[0]
    return halves


def has_live_hand(table: Table) -> bool:
    """Whether the dealer's draw can still change a result."""
    for seat in table.opponents:
        for hand in seat.hands:
            if hand.outcome is None and not hand.is_blackjack:
                return True
    return False


def payout(hand: SeatHand, rules: Rules) -> int:
    """What a judged hand wins or loses, in tenths of a unit."""
    if hand.outcome is WIN:
        return hand.stake * (BLACKJACK_PAYS[rules.blackjack_pays] if hand.is_blackjack else UNIT)
    if hand.outcome is LOSE:
        return -hand.stake * (HALF_UNIT if hand.is_surrendered else UNIT)
    return 0


def insurance_payout(table: Table, seat: Seat) -> int:
    """Insurance pays 2:1."""
    stake = seat.bet * HALF_UNIT if seat.is_insured else 0
    return 2 * stake if table.dealer_hand.is_blackjack else -stake
