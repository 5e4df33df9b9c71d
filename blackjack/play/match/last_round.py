"""A round that is over, so that a game that is carried on shows the table as it was left."""

from collections.abc import Collection
from typing import NamedTuple

from ...core.cards import Card
from ...core.player import Person, Player
from ...core.seat import Seat, SeatHand
from ...core.table import Table


class PlayedHand(NamedTuple):
    cards: list[Card]
    stake: int
    is_surrendered: bool


class PlayedSeat(NamedTuple):
    name: str
    bet: int
    insurance: int
    gain: int
    hands: list[PlayedHand]  # There are none for the arena's dealer, or for someone who sat out.


class LastRound(NamedTuple):
    dealer: str  # The house's name is empty.
    dealers_cards: list[Card]
    seats: list[PlayedSeat]
    discards: int  # As the shoe counts them.


def last_round(table: Table) -> LastRound:
    seats = []
    for seat in table.seats:
        own = [hand for hand in table.hands if hand.seat is seat]
        hands = [PlayedHand(list(hand.cards), hand.stake, hand.is_surrendered) for hand in own]
        seats.append(PlayedSeat(seat.name, seat.bet, seat.insurance, seat.gain, hands))
    return LastRound(table.dealer.name, list(table.dealer.hand.cards), seats, table.shoe.discards)


def restore_round(table: Table, last: LastRound, bots: Collection[str]) -> None:
    """Lay the cards out again on a new table. Nobody is asked anything."""
    seats = []
    for played in last.seats:
        seat = table.new_seat(Player() if played.name in bots else Person(), played.name)
        seat.bet = played.bet
        seat.insurance = played.insurance
        seat.gain = played.gain
        table.hands += [_hand(seat, hand, len(played.hands) > 1) for hand in played.hands]
        if seat.name == last.dealer:
            table.dealer = seat
        seats.append(seat)
    table.arrange(seats)
    for card in last.dealers_cards:
        table.dealer.hand.add(card)
    table.shoe.discards = last.discards
    table.is_settled = True


def _hand(seat: Seat, played: PlayedHand, is_split: bool) -> SeatHand:
    hand = SeatHand(seat)
    hand.is_split = is_split
    hand.stake = played.stake
    hand.is_surrendered = played.is_surrendered
    for card in played.cards:
        hand.add(card)
    return hand
