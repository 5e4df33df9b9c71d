"""A player's place at the table. The hands and the score are kept here, out of their reach."""

from random import Random

from .hand import Hand
from .outcome import LOSE, WIN, Outcome
from .player import Player
from .rules import MIN_BET, Rules


class Seat:
    def __init__(self, player: Player, name: str, random: Random) -> None:
        self.player = player
        self.name = name
        self.random = random
        self.wins = self.losses = self.ties = 0
        self.net = 0  # Over all rounds, in tenths of a unit.
        self.is_thinking = False

        # This round:
        self.hands: list[SeatHand] = []
        self.bet = MIN_BET
        self.is_insured = False
        self.gain = 0

        # Most players keep most defaults, and a call that is skipped needs no view built for it.
        self.has_bet = _overrides(player, "bet")
        self.has_new_round = _overrides(player, "new_round")
        self.has_card_received = _overrides(player, "card_received")
        self.has_end_round = _overrides(player, "end_round")

    def record(self, outcome: Outcome, gain: int) -> None:
        if outcome is WIN:
            self.wins += 1
        elif outcome is LOSE:
            self.losses += 1
        else:
            self.ties += 1
        self.pay(gain)

    def pay(self, gain: int) -> None:
        self.gain += gain
        self.net += gain


class SeatHand(Hand):
    """A hand that a seat is playing."""

    is_doubled = False
    is_surrendered = False
    outcome: Outcome | None = None

    def __init__(self, rules: Rules, seat: Seat) -> None:
        self.rules = rules
        self.seat = seat

    @property
    def stake(self) -> int:
        return self.seat.bet * 2 if self.is_doubled else self.seat.bet


def _overrides(player: Player, method: str) -> bool:
    return getattr(getattr(player, method), "__func__", None) is not getattr(Player, method)


def distinct_name(name: str, taken: list[str]) -> str:
    """Tell repeated names apart: simple, simple#2, simple#3."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}#{number}"
    return candidate
