"""What a casino adds to the round: bets, insurance, doubling, splitting, surrender and payouts."""

from collections.abc import Iterator

from .cards import ACE, VALUES
from .errors import as_int
from .hand import Hand
from .outcome import LOSE, WIN, Outcome
from .player import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action, is_person
from .rules import BLACKJACK_PAYS, UNIT, Rules
from .seat import SeatHand
from .table import Step, Table

HIT_OR_STAND = (HIT, STAND)
HALF_UNIT = UNIT // 2  # For each unit bet: the price of insurance, and of surrender.


def take_bets(table: Table) -> None:
    for seat in table.bettors:
        table.turn = seat.hand
        view = table.view(seat.hand)
        answer = table.call(seat, seat.player.bet, view)
        bet = as_int(answer)
        if bet is None or bet < 0:
            allowed = f"an int from 0, which only watches, to {table.bet_limit}"
            raise table.illegal(seat, "bet", view, answer, allowed)
        if seat.purse is not None and seat.purse // UNIT < min(bet, table.bet_limit):
            bet = seat.purse // UNIT
            seat.bets_over_purse += 1
        elif bet > table.bet_limit:
            bet = table.bet_limit
            seat.bets_over_limit += 1
        seat.place_bet(bet)
        if bet == 0 and is_person(seat.player):
            table.hands.remove(seat.hand)
    table.turn = None


def insure_and_peek(table: Table) -> Iterator[Step]:
    """Under an Ace or a ten, the dealer looks for a blackjack, which ends the round at once."""
    rules, dealer = table.rules, table.dealer.hand
    up = VALUES[dealer.cards[-1]]
    table.may_surrender = up in table.surrender_against
    if not rules.peek or up not in (ACE, 10):
        return
    if rules.surrenders_before_peek(up):
        yield from offer_early_surrender(table)
    if up == ACE:
        yield from offer_insurance(table)
    if rules.hole_card:
        yield "peek", dealer, None
    if dealer.is_blackjack:
        for hand in table.hands:
            hand.is_playing = False


def offer_early_surrender(table: Table) -> Iterator[Step]:
    """Players are asked to decide as usual, so that any chart or program knows how to answer."""
    for hand in table.hands:
        legal = legal_actions(hand, table.rules, 0, hand.seat.can_pay, may_surrender=True)
        if SURRENDER in legal:
            table.turn = hand
            yield "turn", hand, legal
            view = table.view(hand, legal)._replace(is_before_peek=True)
            action = table.decide(hand.seat, view)
            yield "decision", hand, (view, action)
            if action is SURRENDER:
                yield double_split_or_surrender(table, hand, action)


def offer_insurance(table: Table) -> Iterator[Step]:
    for seat in table.insurers:
        if seat.bet and not seat.hand.is_surrendered and seat.can_afford(seat.bet / 2):
            table.turn = seat.hand
            view = table.view(seat.hand)
            is_taken = table.ask_yes_or_no(seat, "insure", view)
            yield "insurance", seat.hand, (view, is_taken)
            if is_taken:
                seat.insurance = seat.bet * HALF_UNIT
                seat.pay(seat.insurance)


def legal_actions(
    hand: Hand, rules: Rules, splits: int = 0, can_pay: bool = True, may_surrender: bool = False
) -> tuple[Action, ...]:
    """What may be done with a hand that is not bust. With no action, it stands unasked.

    `splits` is how often its seat has split, and `can_pay` whether it has another bet to stake.
    """
    if hand.total == 21 and rules.stands_on_21:
        return ()
    if len(hand.cards) > 2 or not rules.betting:
        return HIT_OR_STAND
    first, second = hand.cards
    may_split = VALUES[first] == VALUES[second] and can_pay and rules.may_split(splits)
    if hand.is_split and VALUES[first] == ACE:  # Split aces are never doubled.
        again = (SPLIT,) if may_split and rules.resplit_aces else ()
        if rules.hit_split_aces:
            return HIT_OR_STAND + again
        return (STAND, *again) if again else ()
    legal: tuple[Action, ...] = HIT_OR_STAND
    if can_pay and rules.may_double(hand.total, hand.is_split):
        legal += (DOUBLE,)
    if may_split:
        legal += (SPLIT,)
    if may_surrender and not hand.is_split:
        legal += (SURRENDER,)
    return legal


def first_actions(hand: Hand, up: int, rules: Rules) -> tuple[Action, ...]:
    """What may be done with a hand that has not been split, against an up card of this value."""
    return legal_actions(hand, rules, may_surrender=rules.may_surrender(up))


def double_split_or_surrender(table: Table, hand: SeatHand, action: Action) -> Step:
    if action is SPLIT:
        table.hands.insert(table.hands.index(hand) + 1, hand.seat.split(hand))
        return "split", hand, None
    hand.is_playing = False
    if action is SURRENDER:
        hand.is_surrendered = True
        return "surrender", hand, None
    card = table.give_card(hand)
    hand.seat.double(hand)
    return "double", hand, card


def house_plays_on(table: Table) -> bool:
    """A casino's dealer draws only while that can change a result. A player has drawn already."""
    if table.rules.player_deals:
        return False
    if table.rules.dealer_always_draws:
        return True
    for hand in table.hands:
        if not (hand.is_bust or hand.is_blackjack or hand.is_surrendered):
            return True
    return False


def payout(hand: Hand, outcome: Outcome, rules: Rules) -> int:
    """What a hand wins or loses for each unit staked, in tenths of a unit."""
    if outcome is LOSE:
        return -HALF_UNIT if hand.is_surrendered else -UNIT
    if outcome is WIN:
        return BLACKJACK_PAYS[rules.blackjack_pays] if hand.is_blackjack else UNIT
    return 0


def settle_insurance(table: Table) -> None:
    for seat in table.insurers:
        seat.record(None, seat.insurance_gain(table.dealer.hand.is_blackjack))
