"""Win, lose or tie, decided apart from money."""

from enum import Enum

from .hand import Hand


class Outcome(Enum):
    WIN = "W"
    LOSE = "L"
    TIE = "T"


WIN, LOSE, TIE = Outcome


def judge(hand: Hand, dealer: Hand) -> Outcome:
    if hand.is_bust:
        return LOSE
    if dealer.is_bust:
        return WIN
    if hand.total != dealer.total:
        return WIN if hand.total > dealer.total else LOSE
    if hand.is_blackjack != dealer.is_blackjack:
        return WIN if hand.is_blackjack else LOSE
    return TIE
