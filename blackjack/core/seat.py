"""A player's place at the table. The hands, money and score are kept here, out of their reach."""

from random import Random

from .hand import Hand
from .outcome import LOSE, WIN, Outcome
from .player import Player, has_own
from .rules import MIN_BET, UNIT, Rules


class SeatHand(Hand):
    """A hand in a round: whose it is, and what rides on it."""

    def __init__(self, seat: "Seat") -> None:
        super().__init__(seat.rules)
        self.seat = seat
        self.stake = seat.bet  # In whole units.


class Seat:
    """Bets are in whole units, and all other money is in tenths of a unit."""

    def __init__(self, player: Player, name: str, random: Random, rules: Rules) -> None:
        self.player = player
        self.name = name
        self.random = random
        self.rules = rules
        self.is_thinking = False
        self.is_told_of_cards = self.has("card_received")
        self.wins = self.losses = self.ties = self.net = 0
        self.bets_over_limit = self.bets_over_purse = 0  # How many were cut to fit each.
        self.purse: int | None = None  # None has no limit.
        self.bet = MIN_BET
        self.can_pay = True  # For another bet, to double or to split.
        self.hand = SeatHand(self)  # A split puts others beside it.
        self.clear()

    def has(self, method: str) -> bool:
        return has_own(self.player, method)

    def clear(self) -> None:
        """Get ready for a round."""
        self.hand.clear()
        self.hand.stake = self.bet
        self.splits = self.staked = self.insurance = self.gain = 0

    def can_afford(self, units: float) -> bool:
        """Nobody stakes money that they lack."""
        return self.purse is None or self.staked + units * UNIT <= self.purse

    def pay(self, tenths: int) -> None:
        self.staked += tenths
        self.can_pay = self.can_afford(self.bet)

    def place_bet(self, units: int) -> None:
        self.bet = self.hand.stake = units
        self.pay(units * UNIT)

    def double(self, hand: SeatHand) -> None:
        hand.stake += self.bet
        self.pay(self.bet * UNIT)

    def split(self, hand: SeatHand) -> SeatHand:
        """Move a pair's second card to a new hand, with a bet of its own."""
        first, second = hand.cards
        other = SeatHand(self)
        for half, card in ((hand, first), (other, second)):
            half.clear()
            half.is_split = True
            half.add(card)
        self.splits += 1
        self.pay(self.bet * UNIT)
        return other

    def insurance_gain(self, dealer_has_blackjack: bool) -> int:
        """Insurance pays 2 to 1."""
        return 2 * self.insurance if dealer_has_blackjack else -self.insurance

    def gain_on_hands(self, dealer_has_blackjack: bool) -> int:
        """In a round that is settled, without insurance."""
        return self.gain - self.insurance_gain(dealer_has_blackjack)

    def record(self, outcome: Outcome | None, gain: int) -> None:
        """Count money, and an outcome unless it is for a side bet or a hand played for nothing."""
        if outcome is LOSE:
            self.losses += 1
        elif outcome is WIN:
            self.wins += 1
        elif outcome:
            self.ties += 1
        self.gain += gain
        self.net += gain
        if self.purse is not None:
            # Where there are no bets, a player with nothing left still plays, but owes nothing.
            self.purse = max(self.purse + gain, 0)


def distinct_name(name: str, taken: list[str]) -> str:
    """Tell repeated names apart: simple, simple#2, simple#3."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}#{number}"
    return candidate
