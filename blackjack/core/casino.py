"""What a casino adds to the round: bets, insurance, doubling, splitting, surrender and payouts."""

from .cards import ACE, VALUES
from .hand import Hand
from .outcome import LOSE, WIN, Outcome
from .player import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action
from .rules import BLACKJACK_PAYS, DOUBLE_ON, MAX_BET, MIN_BET, UNIT, Rules
from .seat import Seat, SeatHand
from .table import Table

HIT_OR_STAND = (HIT, STAND)
HIT_STAND_OR_DOUBLE = (HIT, STAND, DOUBLE)
HALF_UNIT = UNIT // 2  # For each unit bet: the price of insurance, and of surrender.


def take_bets(table: Table) -> None:
    for seat in table.bettors:
        table.turn = seat.hand
        view = table.view(seat.hand)
        bet = table.call(seat, seat.player.bet, view)
        if type(bet) is not int or not MIN_BET <= bet <= MAX_BET:
            raise table.illegal(seat, "bet", view, bet, f"an int from {MIN_BET} to {MAX_BET}")
        seat.bet = bet
        seat.units_bet += bet
    table.turn = None


def offer_insurance(table: Table) -> None:
    if VALUES[table.dealer.hand.cards[1]] != ACE:
        return
    for seat in table.insurers:
        table.turn = seat.hand
        view = table.view(seat.hand)
        answer = table.call(seat, seat.player.insure, view)
        if type(answer) is not bool:
            raise table.illegal(seat, "insure", view, answer, "True, False")
        if answer:
            table.insured.append(seat)


def legal_actions(hand: Hand, rules: Rules, splits: int) -> tuple[Action, ...]:
    """What may be done with a hand that is not bust. With no action, it stands unasked."""
    if hand.total.points == 21 and rules.stands_on_21:
        return ()
    if len(hand.cards) > 2:
        return HIT_OR_STAND
    first, second = hand.cards
    may_split = VALUES[first] == VALUES[second] and splits + 1 < rules.max_hands
    if hand.is_split and VALUES[first] == ACE:  # Split aces get one card each.
        return (STAND, SPLIT) if may_split and rules.resplit_aces else ()
    may_double = rules.double_after_split or not hand.is_split
    legal: tuple[Action, ...] = HIT_OR_STAND
    if may_double and hand.total.points in DOUBLE_ON[rules.double]:
        legal = HIT_STAND_OR_DOUBLE
    if may_split:
        legal += (SPLIT,)
    if rules.surrender and not hand.is_split:
        legal += (SURRENDER,)
    return legal


def play(table: Table, hand: SeatHand, action: Action) -> list[SeatHand]:
    """Double, surrender or split. Return the hands that still have to be played."""
    if action is DOUBLE:
        hand.add(next(table.shoe.cards))
        hand.bets = 2
        return []
    if action is SURRENDER:
        hand.is_surrendered = True
        return []
    halves, place = hand.split(table.rules), table.hands.index(hand)
    table.hands[place : place + 1] = halves
    hand.seat.splits += 1
    table.turn = halves[0]
    return halves


def has_live_hand(table: Table) -> bool:
    """Whether the dealer's draw can still change a result."""
    for hand in table.hands:  # noqa: SIM110 (a loop is quicker than `any`, and this is every round)
        if not (hand.total.is_bust or hand.total.is_blackjack or hand.is_surrendered):
            return True
    return False


def payout(hand: SeatHand, outcome: Outcome, rules: Rules) -> int:
    """What a hand wins or loses, in tenths of a unit."""
    stake = hand.bets * hand.seat.bet
    if outcome is LOSE:
        return stake * (-HALF_UNIT if hand.is_surrendered else -UNIT)
    if outcome is WIN:
        return stake * (BLACKJACK_PAYS[rules.blackjack_pays] if hand.total.is_blackjack else UNIT)
    return 0


def settle_insurance(table: Table) -> None:
    for seat in table.insured:
        seat.record(None, insurance_payout(table, seat))


def insurance_payout(table: Table, seat: Seat) -> int:
    """Insurance pays 2:1."""
    price = seat.bet * HALF_UNIT if seat in table.insured else 0
    return 2 * price if table.dealer.hand.total.is_blackjack else -price
