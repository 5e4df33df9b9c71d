"""A player's place at the table. The hands and the score are kept here, out of their reach."""

from collections.abc import Callable
from random import Random

from .cards import Card
from .hand import Hand
from .outcome import LOSE, WIN, Outcome
from .player import Player
from .rules import MIN_BET, Rules


class Seat:
    def __init__(self, player: Player, name: str, random: Random, rules: Rules) -> None:
        self.player = player
        self.name = name
        self.random = random
        self.wins = self.losses = self.ties = 0
        self.net = 0  # Over all rounds, in tenths of a unit.
        self.units_bet = 0  # Over all rounds, if the player is asked to bet.
        self.is_thinking = False

        # This round:
        self.hand = SeatHand(rules, self)  # As dealt. A split puts two others in its place.
        self.splits = 0
        self.bet = MIN_BET
        self.gain = 0

    def has(self, method: str) -> bool:
        """Whether the player has their own. A default needs no call, and no view built for it."""
        own = getattr(self.player, method)
        return getattr(own, "__func__", None) is not getattr(Player, method)

    def watch_cards(self, on_card: Callable[[Card], None], rules: Rules) -> None:
        self.on_card = on_card
        self.hand = WatchedHand(rules, self)

    def record(self, outcome: Outcome | None, gain: int) -> None:
        """Count a hand's outcome and its money, or with no outcome a side bet's."""
        self.gain += gain
        self.net += gain
        if outcome is LOSE:
            self.losses += 1
        elif outcome is WIN:
            self.wins += 1
        elif outcome:
            self.ties += 1


class SeatHand(Hand):
    __slots__ = ("seat",)

    def __init__(self, rules: Rules, seat: Seat, is_split: bool = False) -> None:
        super().__init__(rules, is_split)
        self.seat = seat

    def split(self, rules: Rules) -> list["SeatHand"]:
        halves = [type(self)(rules, self.seat, is_split=True) for _ in self.cards]
        for half, card in zip(halves, self.cards, strict=True):
            Hand.add(half, card)  # It is not a new card, so nobody is told.
        return halves


class WatchedHand(SeatHand):
    """The hand of a player who wants to hear of each card. Other hands do not even check."""

    def add(self, card: Card) -> None:
        super().add(card)
        self.seat.on_card(card)


def distinct_name(name: str, taken: list[str]) -> str:
    """Tell repeated names apart: simple, simple#2, simple#3."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}#{number}"
    return candidate
