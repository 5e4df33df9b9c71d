"""The luck of each card: what a seat is worth after it, less what it was due on average.

The chances are exact, so each card's luck averages zero whatever the players do. A result less its
luck therefore has the same mean, and far less spread. docs/methods.md has the method.
"""

from collections.abc import Iterable
from operator import mul

from ..core.cards import VALUES
from ..core.rules import UNIT
from ..core.seat import Seat, SeatHand
from ..core.table import Step, Table
from .estimates import BLACKJACK, Plays
from .odds.hands import counts_of
from .packed_estimates import (
    FEW_CARDS,
    PARTS,
    CardRow,
    CardRows,
    card_rows,
    weigh,
    weigh_after_shuffle,
)

NO_PLAYS: Plays = frozenset()


class Luck:
    """Looks on at a table, and goes only by what everyone there can see."""

    def __init__(self, table: Table, seats: Iterable[Seat]) -> None:
        self.of = dict.fromkeys(seats, 0.0)  # In units, over all rounds so far.
        self._table = table
        self._shoe = table.shoe
        self._common = card_rows(table.rules, NO_PLAYS)
        self._dealer = self._common.estimates.dealer
        self._own: dict[Seat, CardRows] = {}
        self._full_shoe = [0, *counts_of(table.shoe.all_cards)]
        self._just_shuffled = sum(self._full_shoe) - FEW_CARDS
        self._shuffles = 0
        self._is_hole_known = False
        self._not_in_hole = 0  # The value that a peek has ruled out.

    def expect_plays(self, seat: Seat, plays: Plays) -> None:
        """Estimates that follow a player's own plays leave less noise. Call it between rounds."""
        self._own[seat] = card_rows(self._table.rules, plays)

    def follow(self, steps: Iterable[Step]) -> None:
        """Take each step before the round goes on to the next."""
        table, shoe, of = self._table, self._shoe, self.of
        for happening, hand, detail in steps:
            if type(detail) is int:  # A card.
                value, seat = VALUES[detail], hand.seat
                if shoe.shuffles != self._shuffles:
                    self._recount(shoe.seen[:-1], is_hole_known=shoe.hole is not None)
                is_luck = not (shoe.fixed and self._is_fixed())
                if seat is not table.dealer:
                    if is_luck and seat in of:
                        row = self._players_row(happening, hand)
                        of[seat] += seat.bet * self._luck_of(value, row)
                elif happening == "deal":
                    self._see_up_card(value, is_luck)
                else:
                    self._see_dealers_card(happening == "reveal", hand, value, is_luck)
                self._unseen[value] -= 1
                self._cards -= 1
            elif happening == "decision":
                view, _ = detail
                self._before = view.hand
            elif happening == "hole":
                self._see_hole()
            elif happening == "peek":
                self._see_peek(hand)

    def _luck_of(self, value: int, row: CardRow, is_hole: bool = False) -> float:
        """The worth after a card of this value, less the average over what it might have been."""
        unseen, cards, barred = self._unseen, self._cards, self._not_in_hole
        if cards < 2:
            return 0.0
        if cards > self._just_shuffled:
            after, total = weigh_after_shuffle(row, tuple(unseen))
        else:
            after, total = weigh(row, unseen)
        if not barred:
            average = total / cards
        else:
            average = (total - unseen[barred] * after[barred]) / (cards - unseen[barred])
            if not is_hole:  # The shoe is all that is unseen, less the hole card.
                average = (total - average) / (cards - 1)
        return (after[value] - average) / (PARTS * (cards - 1))

    def _players_row(self, happening: str, hand: SeatHand) -> CardRow:
        rows, cards = self._own.get(hand.seat, self._common), hand.cards
        if happening == "deal":
            return rows.first_card() if len(cards) == 1 else rows.second_card(VALUES[cards[0]])
        if len(cards) == 2:
            return rows.split_card(VALUES[cards[0]], self._up, hand.seat.splits)
        before = self._before
        return rows.next_card(before.total, before.is_soft, self._up, happening == "double")

    def _see_up_card(self, value: int, is_luck: bool) -> None:
        self._up = value
        self._dealers = self._dealer.alone[value]
        for hand in self._table.hands:
            if is_luck and hand.seat in self.of:
                first, second = hand.cards
                row = self._own.get(hand.seat, self._common).up_card(VALUES[first], VALUES[second])
                self.of[hand.seat] += hand.stake * self._luck_of(value, row)

    def _see_dealers_card(
        self, is_second: bool, dealer: SeatHand, value: int, is_luck: bool
    ) -> None:
        is_hole = is_second and self._table.rules.hole_card
        if is_second and self._is_hole_known:
            self._put_back(value)
        elif is_luck or is_hole:
            if is_second and not is_hole:
                self._settle_insurance(dealer.is_blackjack - self._unseen[10] / self._cards)
            for hand in self._table.hands:
                if hand.seat in self.of and not (hand.is_bust or hand.is_surrendered):
                    mine = BLACKJACK if hand.is_blackjack else hand.total
                    row = self._common.dealers_card(mine, *self._dealers, is_second)
                    self.of[hand.seat] += hand.stake * self._luck_of(value, row, is_hole)
        self._dealers = dealer.total, dealer.is_soft
        self._is_hole_known, self._not_in_hole = False, 0

    def _see_peek(self, dealer: SeatHand) -> None:
        """The peek is a chance event of its own, and insurance rides on it."""
        hole = self._dealer.peeked_for(self._up)
        if self._is_hole_known or not hole:
            return
        surprise = dealer.is_blackjack - self._unseen[hole] / self._cards
        for hand in self._table.hands:
            if hand.seat in self.of and not hand.is_surrendered:
                estimates = self._own.get(hand.seat, self._common).estimates
                first, second = hand.cards
                going_on = estimates.after_peek(VALUES[first], VALUES[second], self._up)
                worth = sum(map(mul, self._unseen, going_on)) / self._cards
                beaten = 0 if hand.is_blackjack else -1
                self.of[hand.seat] += surprise * hand.stake * (beaten - worth)
        self._settle_insurance(surprise)
        if dealer.is_blackjack:
            self._learn_hole()
        else:
            self._not_in_hole = hole

    def _see_hole(self) -> None:
        if self._shoe.shuffles != self._shuffles:
            self._recount(self._shoe.seen, is_hole_known=False)
        if self._shoe.fixed and self._is_fixed():
            self._learn_hole()

    def _settle_insurance(self, surprise: float) -> None:
        for seat in self._table.insurers:
            if seat.insurance and seat in self.of:
                at_stake = seat.insurance_gain(True) - seat.insurance_gain(False)
                self.of[seat] += surprise * at_stake / UNIT

    def _is_fixed(self) -> bool:
        """Whether the last card drawn was stacked there, which is no luck at all."""
        return len(self._shoe.seen) + (self._shoe.hole is not None) <= self._shoe.fixed

    def _recount(self, seen: Iterable[int], is_hole_known: bool) -> None:
        """After a shuffle. One in mid-round means that the hole card was the only one unseen."""
        self._shuffles = self._shoe.shuffles
        self._unseen = self._full_shoe.copy()
        for card in seen:
            self._unseen[VALUES[card]] -= 1
        self._cards = sum(self._unseen)
        if is_hole_known:
            self._learn_hole()

    def _learn_hole(self) -> None:
        """Take the hole card out of the reckoning, now that it is no longer in doubt."""
        assert self._shoe.hole is not None
        self._unseen[VALUES[self._shoe.hole]] -= 1
        self._cards -= 1
        self._is_hole_known, self._not_in_hole = True, 0

    def _put_back(self, value: int) -> None:
        """The known hole card is about to be counted as seen, like any other."""
        self._unseen[value] += 1
        self._cards += 1
