"""Win, lose or tie, decided apart from money."""

from enum import Enum

from .hand import Hand


class Outcome(Enum):
    WIN = "W"
    LOSE = "L"
    TIE = "T"


WIN, LOSE, TIE = Outcome


def judge(hand: Hand, dealers_hand: Hand) -> Outcome:
    player, dealer = hand.total, dealers_hand.total
    if player.is_bust or hand.is_surrendered:
        return LOSE
    if dealer.is_bust or player.points > dealer.points:
        return WIN
    if player.points < dealer.points:
        return LOSE
    if player.is_blackjack == dealer.is_blackjack:
        return TIE
    return WIN if player.is_blackjack else LOSE
