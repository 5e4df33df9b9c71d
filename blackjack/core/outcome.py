"""Win, lose or tie, decided apart from money."""

from enum import Enum

from .hand import Hand


class Outcome(Enum):
    """How a hand ends against the dealer."""

    WIN = "W"
    LOSE = "L"
    TIE = "T"


WIN, LOSE, TIE = Outcome


def judge(player: Hand, dealer: Hand) -> Outcome:
    """Lab rules 6 and 7. A player who is bust loses, even if the dealer is bust too."""
    if player.is_bust or player.is_surrendered:
        return LOSE
    if dealer.is_bust or player.total > dealer.total:
        return WIN
    if player.total < dealer.total:
        return LOSE
    if player.is_blackjack == dealer.is_blackjack:
        return TIE
    return WIN if player.is_blackjack else LOSE
