"""What the arena adds to the round: a player who deals, and turns that go round in laps."""

from collections.abc import Iterator

from .outcome import LOSE, TIE, WIN, Outcome
from .seat import SeatHand
from .table import Table

OPPOSITE = {WIN: LOSE, LOSE: WIN, TIE: TIE}


def laps(table: Table) -> Iterator[SeatHand]:
    """Round and round the table, until everyone has passed or is bust."""
    while any(hand.is_playing for hand in table.in_order):
        for hand in table.in_order:
            if hand.is_playing:
                yield hand
            while len(hand.cards) == 1:  # A split does not use up the turn.
                yield hand


def score_dealer(table: Table, outcome: Outcome, gain: int) -> None:
    table.dealer.record(OPPOSITE[outcome], -gain)
