"""The table: who sits where, and the only door to the players' own code."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NoReturn, TypeVar

from .cards import Card
from .errors import Leave, PlayerError
from .faults import describe_error, describe_view
from .player import Action, HandView, Player, View
from .rules import Rules
from .seat import Seat, SeatHand
from .shoe import Shoe

Question = TypeVar("Question")
Answer = TypeVar("Answer")

_build = tuple.__new__  # Makes a named tuple in half the time of its own constructor.


class Table:
    def __init__(self, rules: Rules, seed: int, top: Sequence[Card] = (), part: int = 0) -> None:
        """`part` numbers the independent tables that one seed can give."""
        self.rules = rules
        self.seed = seed
        self._part = part
        self.shoe = Shoe(rules, self._generator("shoe"), top)
        self.round_number = 0
        self.hands: list[SeatHand] = []  # Those that play against the dealer, in their order.
        self.turn: SeatHand | None = None
        self.insured: list[Seat] = []
        self.dealer = self.new_seat(Player(), "")  # The house, unless the rules have players deal.
        self.fixed_dealer: Seat | None = None
        self.arrange([])

    def new_seat(self, player: Player, name: str) -> Seat:
        seat = Seat(player, name, self._generator(f"seat {name!a}"), self.rules)
        if seat.has("card_received"):
            seat.watch_cards(partial(self.call, seat, player.card_received), self.rules)
        return seat

    def _generator(self, purpose: str) -> Random:
        # A text seed is hashed, so one generator tells nothing about another.
        return Random(f"{self.seed}/{self._part}/{purpose}")

    def arrange(self, seats: list[Seat]) -> None:
        """Seat these players, and work out once what each round would otherwise ask again."""
        self.seats = seats
        self.bettors = [seat for seat in seats if self.rules.betting and seat.has("bet")]
        self.insurers = [seat for seat in seats if self.rules.peek and seat.has("insure")]
        self.told_of_deal = [seat for seat in seats if seat.has("new_round")]
        self.told_of_result = [seat for seat in seats if seat.has("end_round")]
        self._dealt_hands = [seat.hand for seat in seats]

    def clear(self) -> None:
        """Get ready for a round."""
        self.round_number += 1
        self.shoe.gather()
        self.hands = self._dealt_hands.copy()
        self.insured = []
        self.turn = None
        if self.rules.player_deals:
            self.dealer = self.fixed_dealer or self.seats[(self.round_number - 1) % len(self.seats)]
            self.hands.remove(self.dealer.hand)
        for seat in self.seats:
            seat.hand.clear()
            seat.splits = seat.gain = 0
        self.dealer.hand.clear()

    @property
    def is_settled(self) -> bool:
        return bool(self.dealer.hand.cards) and self.shoe.hole is None and self.turn is None

    def view(self, hand: SeatHand, legal: tuple[Action, ...] = ()) -> View:
        seat, total, dealer_cards = hand.seat, hand.total, self.dealer.hand.cards
        own = (tuple(hand.cards), total.points, total.is_soft, total.is_blackjack)
        return _build(
            View,
            (
                _build(HandView, own),
                dealer_cards[1] if dealer_cards else None,
                legal,
                seat.splits,
                b"" + self.shoe.seen,  # The quickest copy there is.
                self.round_number,
                seat is self.dealer,
                self.rules,
                seat.random,
            ),
        )

    def decide(self, hand: SeatHand, legal: tuple[Action, ...]) -> Action:
        seat, view = hand.seat, self.view(hand, legal)
        seat.is_thinking = True
        try:  # As in `call`, which would cost a simulation a thirtieth of its speed.
            answer = seat.player.decide(view)
        except BaseException as error:
            self._blame(seat, error, view)
        seat.is_thinking = False
        for action in legal:
            if answer is action:
                return action
        raise self.illegal(seat, "decide", view, answer, ", ".join(map(repr, legal)))

    def call(self, seat: Seat, method: Callable[[Question], Answer], given: Question) -> Answer:
        seat.is_thinking = True
        try:
            return method(given)
        except BaseException as error:
            self._blame(seat, error, given)
        finally:
            seat.is_thinking = False

    def _blame(self, seat: Seat, error: BaseException, given: object) -> NoReturn:
        """Whatever a player raises is their fault, sys.exit() included, unless people want out."""
        seat.is_thinking = False
        if isinstance(error, KeyboardInterrupt | Leave):
            raise error
        problem, traceback = describe_error(error)
        cards = describe_view(given) if isinstance(given, View) else ""
        raise self._fault(seat, problem, cards + traceback) from error

    def illegal(self, seat: Seat, asked: str, view: View, answer: object, legal: str) -> Exception:
        details = f"{describe_view(view)}  answer:  {answer!r:.200}\n  allowed: {legal}"
        return self._fault(seat, f"gave an illegal answer in {asked}()", details)

    def _fault(self, seat: Seat, problem: str, details: str) -> PlayerError:
        return PlayerError(seat.name, self.round_number, self.seed, problem, details)
