"""The table: who sits where, who holds what, and the only door to the players' own code."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from .cards import Card
from .errors import Leave, PlayerError
from .faults import describe_error, describe_view
from .hand import Hand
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
        self.seats: list[Seat] = []
        self.round_number = 0

        self.dealer: Seat | None = None  # A player who deals; None is the house.
        self.fixed_dealer: Seat | None = None
        self.opponents: list[Seat] = []  # Everyone who plays against the dealer.
        self.dealer_hand = Hand(rules)
        self.hole_is_turned = False
        self.turn: Hand | None = None

    def new_seat(self, player: Player, name: str) -> Seat:
        return Seat(player, name, self._generator(f"seat {name!a}"))

    def _generator(self, purpose: str) -> Random:
        # A text seed is hashed, so one generator tells nothing about another.
        return Random(f"{self.seed}/{self._part}/{purpose}")

    def clear(self) -> list[SeatHand]:
        """Get ready for a round. Return the empty hands of the players, in their order of play."""
        self.round_number += 1
        self.shoe.gather()
        self.hole_is_turned = False
        self.turn = None
        hands = []
        for seat in self.seats:
            hand = SeatHand(self.rules, seat)
            hands.append(hand)
            seat.hands = [hand]
            seat.gain = 0
            seat.is_insured = False
        if self.rules.player_deals:
            self.dealer = self.fixed_dealer or self.seats[(self.round_number - 1) % len(self.seats)]
            self.opponents = [seat for seat in self.seats if seat is not self.dealer]
            self.dealer_hand = self.dealer.hands[0]
            hands.sort(key=lambda hand: hand is self.dealer_hand)
        else:
            self.opponents = self.seats
            self.dealer_hand = Hand(self.rules)
        return hands

    def give_card(self, hand: SeatHand) -> None:
        card = self.shoe.draw()
        hand.add(card)
        if hand.seat.has_card_received:
            self.call(hand.seat, hand.seat.player.card_received, card)

    def give_dealer_card(self, face_down: bool = False) -> None:
        card = self.shoe.draw_hole() if face_down else self.shoe.draw()
        self.dealer_hand.add(card)
        if self.dealer and self.dealer.has_card_received:
            self.call(self.dealer, self.dealer.player.card_received, card)

    def turn_hole(self) -> None:
        self.shoe.turn_hole()
        self.hole_is_turned = True

    def view(self, hand: SeatHand, legal: tuple[Action, ...] = ()) -> View:
        seat, dealer_cards = hand.seat, self.dealer_hand.cards
        return _build(
            View,
            (
                _build(HandView, (hand.cards, hand.total, hand.is_soft, hand.is_blackjack)),
                dealer_cards[1] if dealer_cards else None,
                legal,
                len(seat.hands) - 1,
                bytes(self.shoe.seen),
                self.shoe.cards_left,
                self.round_number,
                seat is self.dealer,
                self.rules,
                seat.random,
            ),
        )

    def decide(self, hand: SeatHand, legal: tuple[Action, ...]) -> Action:
        view = self.view(hand, legal)
        action = self.call(hand.seat, hand.seat.player.decide, view)
        if type(action) is not Action or action not in legal:
            raise self.illegal(hand.seat, "decide", view, action, ", ".join(map(repr, legal)))
        return action

    def call(self, seat: Seat, method: Callable[[Question], Answer], given: Question) -> Answer:
        seat.is_thinking = True
        try:
            return method(given)
        except (KeyboardInterrupt, Leave):
            raise
        except BaseException as error:  # sys.exit() is a fault too.
            problem, traceback = describe_error(error)
            cards = describe_view(given) if isinstance(given, View) else ""
            raise self._fault(seat, problem, cards + traceback) from error
        finally:
            seat.is_thinking = False

    def illegal(self, seat: Seat, asked: str, view: View, answer: object, legal: str) -> Exception:
        details = f"{describe_view(view)}  answer:  {answer!r:.200}\n  allowed: {legal}"
        return self._fault(seat, f"gave an illegal answer in {asked}()", details)

    def _fault(self, seat: Seat, problem: str, details: str) -> PlayerError:
        return PlayerError(seat.name, self.round_number, self.seed, problem, details)
