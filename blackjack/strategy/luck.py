"""The luck of each card: what a seat is worth after it, less what it was due on average.

The chances are exact, so each card's luck averages zero whatever the players do. A result less its
luck therefore has the same mean, and far less spread. docs/luck.md has the method.
"""

from collections.abc import Iterable
from operator import mul

from ..core.cards import DECK, VALUES
from ..core.rules import UNIT
from ..core.seat import Seat, SeatHand
from ..core.table import Step, Table
from .estimates import BLACKJACK, HI_LO, ByValue, Estimates, estimates_for
from .odds.hands import counts_of

STEP, STEEPEST = 2, 8  # The true counts that have estimates of their own.


class Luck:
    """Looks on at a table, and goes only by what everyone there can see."""

    def __init__(self, table: Table, seats: Iterable[Seat]) -> None:
        self.of = dict.fromkeys(seats, 0.0)  # In units, over all rounds so far.
        self._table = table
        self._shoe = table.shoe
        self._worth = estimates_for(table.rules, 0)
        self._full_shoe = [0.0, *map(float, counts_of(table.shoe.all_cards))]
        self._shuffles = 0
        self._round = 0
        self._worths: dict[int, Estimates] = {}
        self._is_hole_known = False
        self._not_in_hole = 0  # The value that a peek has ruled out.

    def follow(self, steps: Iterable[Step]) -> None:
        """Take each step before the round goes on to the next."""
        table, shoe, of = self._table, self._shoe, self.of
        for happening, hand, card in steps:
            if type(card) is int:
                value, seat = VALUES[card], hand.seat
                if shoe.shuffles != self._shuffles:
                    self._recount(shoe.seen[:-1], is_hole_known=shoe.hole is not None)
                if self._round != table.round_number:
                    self._choose_estimates()
                is_luck = not (shoe.fixed and self._is_fixed())
                if seat is table.dealer:
                    self._see_dealers_card(happening, hand, value, is_luck)
                elif is_luck and seat in of:
                    row = self._players_row(happening, hand)
                    of[seat] += seat.bet * (row[value] - self._expect_draw(row))
                self._unseen[value] -= 1.0
                self._cards -= 1.0
            elif happening == "decision":
                self._before = card[0].hand
            elif happening == "hole":
                self._see_hole()
            elif happening == "peek":
                self._see_peek(hand)

    def _choose_estimates(self) -> None:
        """One that suits the shoe leaves less noise. It is chosen before the round's first card."""
        true_count = -sum(map(mul, self._unseen, HI_LO)) * len(DECK) / self._cards
        step = round(true_count / STEP) * STEP
        if step not in self._worths:
            self._worths[step] = estimates_for(
                self._table.rules, max(-STEEPEST, min(step, STEEPEST))
            )
        self._worth, self._round = self._worths[step], self._table.round_number

    def _players_row(self, happening: str, hand: SeatHand) -> ByValue:
        worth, cards = self._worth, hand.cards
        if happening == "deal":
            return worth.first_card if len(cards) == 1 else worth.second_card(VALUES[cards[0]])
        if len(cards) == 2:
            return worth.split_card(VALUES[cards[0]], self._up, hand.seat.splits)
        before = self._before
        return worth.next_card(before.total, before.is_soft, self._up, happening == "double")

    def _see_dealers_card(
        self, happening: str, dealer: SeatHand, value: int, is_luck: bool
    ) -> None:
        worth, of = self._worth, self.of
        if happening == "deal":
            self._up = value
            self._dealers = worth.alone[value]
            for hand in self._table.hands:
                if is_luck and hand.seat in of:
                    row = worth.up_card(VALUES[hand.cards[0]], VALUES[hand.cards[1]])
                    of[hand.seat] += hand.stake * (row[value] - self._expect_draw(row))
            return
        is_second = happening == "reveal"
        if is_second and self._is_hole_known:
            self._put_back(value)
        elif is_luck or (is_second and self._table.rules.hole_card):
            expect = self._expect_hole if is_second else self._expect_draw
            if is_second and not self._table.rules.hole_card:
                self._settle_insurance(dealer.is_blackjack - self._unseen[10] / self._cards)
            for hand in self._table.hands:
                if hand.seat in of and not (hand.is_bust or hand.is_surrendered):
                    mine = BLACKJACK if hand.is_blackjack else hand.total
                    row = worth.dealers_card(mine, *self._dealers, is_second)
                    of[hand.seat] += hand.stake * (row[value] - expect(row))
        self._dealers = dealer.total, dealer.is_soft
        self._is_hole_known, self._not_in_hole = False, 0

    def _see_hole(self) -> None:
        if self._shoe.shuffles != self._shuffles:
            self._recount(self._shoe.seen, is_hole_known=False)
        if self._shoe.fixed and self._is_fixed():
            self._learn_hole()

    def _see_peek(self, dealer: SeatHand) -> None:
        """The peek is a chance event of its own, and insurance rides on it."""
        hole = self._worth.peeked_for(self._up)
        if self._is_hole_known or not hole:
            return
        surprise = dealer.is_blackjack - self._unseen[hole] / self._cards
        for hand in self._table.hands:
            if hand.seat in self.of and not hand.is_surrendered:
                first, second = hand.cards
                going_on = self._worth.after_peek(VALUES[first], VALUES[second], self._up)
                self.of[hand.seat] += surprise * hand.stake * (hand.is_blackjack - 1 - going_on)
        self._settle_insurance(surprise)
        if dealer.is_blackjack:
            self._learn_hole()
        else:
            self._not_in_hole = hole

    def _settle_insurance(self, surprise: float) -> None:
        for seat in self._table.insurers:
            if seat.insurance and seat in self.of:
                at_stake = seat.insurance_gain(True) - seat.insurance_gain(False)
                self.of[seat] += surprise * at_stake / UNIT

    def _expect_draw(self, row: ByValue) -> float:
        total: float = sum(map(mul, self._unseen, row))
        barred = self._not_in_hole
        if not barred:
            return total / self._cards
        # The shoe is all that is unseen, less a hole card that is one of the other values.
        count = self._unseen[barred]
        return (total - (total - count * row[barred]) / (self._cards - count)) / (self._cards - 1)

    def _expect_hole(self, row: ByValue) -> float:
        count = self._unseen[self._not_in_hole]
        total: float = sum(map(mul, self._unseen, row))
        return (total - count * row[self._not_in_hole]) / (self._cards - count)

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
