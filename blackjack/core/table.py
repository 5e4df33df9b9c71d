"""The table: who sits where. Every call to a player's own code is made here."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Literal, TypeVar

from .cards import Card, card_text, cards_text
from .errors import (
    Leave,
    PlayerError,
    ProcessEnded,
    error_text,
    is_yes_or_no,
    safely,
    short_traceback,
)
from .hand import total_text
from .outcome import LOSE, TIE, WIN
from .player import Action, HandView, Player, Result, View, hidden_method, in_units, is_person
from .rules import Rules
from .seat import Seat, SeatHand
from .shoe import Shoe

Question = TypeVar("Question")
Answer = TypeVar("Answer")

# fmt: off
Happening = Literal[
    "deal",       # One of the first cards is dealt face up. It comes with the card,
    "card",       # and so does a hit, or a split hand's second card,
    "double",     # a doubled hand's last card,
    "reveal",     # the dealer's second card when it is shown,
    "draw",       # and each card that the house draws.
    "turn",       # It comes with the legal actions,
    "decision",   # this with the player's view and their action,
    "insurance",  # and this with their view and True or False.
    "hole", "peek", "split", "surrender",  # These come with None.
]
# fmt: on
# What happened, to which hand, and the detail. With named fields a round takes 14 to 30% longer.
Step = tuple[Happening, SeatHand, Any]

_build = tuple.__new__  # A named tuple's own constructor would make a round 8% slower.


class Table:
    def __init__(self, rules: Rules, seed: int, top: Sequence[Card] = (), part: int = 0) -> None:
        """`part` numbers the independent tables that one seed can give."""
        self.rules = rules
        self.seed = seed
        self.part = part
        self.shoe = Shoe(rules, self._generator("shoe"), top)
        self.surrender_against = [up for up in range(1, 11) if rules.surrenders_in_turn(up)]
        self.may_surrender = False  # In a player's turn, against this round's up card.
        self.bet_limit = rules.max_bet  # A knockout lifts it.
        self.is_settled = False
        self.round_number = 0
        # A long simulation uses one table after another. This is how many rounds the earlier ones
        # played, so that the round numbers that a player sees go on rising.
        self.rounds_before = 0
        self.rounds_settled = 0
        self.hands: list[SeatHand] = []  # Those that play against the dealer, in their order.
        self.in_order: list[SeatHand] = []  # The same, and last the hand of a player who deals.
        self.turn: SeatHand | None = None
        self.up_card: Card | None = None
        self.dealer = self.new_seat(Player(), "")  # The house, unless the rules have players deal.
        self.fixed_dealer: Seat | None = None
        self.arrange([])

    def new_seat(self, player: Player, name: str) -> Seat:
        return Seat(player, name, self._generator(f"seat {name!a}"), self.rules)

    def _generator(self, purpose: str) -> Random:
        # A text seed is hashed, so one generator tells nothing about another.
        return Random(f"{self.seed}/{self.part}/{purpose}")

    def arrange(self, seats: list[Seat]) -> None:
        """Seat these players, and work out once what each round would otherwise ask again.

        Building views for the methods that a player does not have would halve the speed.
        """
        rules = self.rules
        self.seats = seats
        self._first_hands = [seat.hand for seat in seats]
        self.bettors = [s for s in seats if rules.betting and (s.has("bet") or s.purse is not None)]
        self.insurers = [seat for seat in seats if rules.peek and seat.has("insure")]
        self.told_of_deal = [s for s in seats if s.has("new_round") or s.is_told_of_cards]
        self.told_of_result = [seat for seat in seats if seat.has("end_round")]

    def clear(self) -> None:
        """Get ready for a round."""
        self.round_number += 1
        self.shoe.gather()
        self.turn = self.up_card = None
        self.is_settled = False
        self.dealer.hand.clear()
        for seat in self.seats:
            seat.clear()
        self.hands = self.in_order = self._first_hands.copy()
        if self.rules.player_deals:
            self.dealer = self.fixed_dealer or self.seats[(self.round_number - 1) % len(self.seats)]
            self.hands.remove(self.dealer.hand)
            self.in_order = self.hands + [self.dealer.hand]

    def view(self, hand: SeatHand, legal: tuple[Action, ...] = ()) -> View:
        seat = hand.seat
        return _build(
            View,
            (
                _build(HandView, (tuple(hand.cards), hand.total, hand.is_soft, hand.is_blackjack)),
                self.up_card,
                legal,
                seat.splits,
                bytes(self.shoe.seen),
                self.rounds_before + self.round_number,
                seat is self.dealer,
                self.rules,
                seat.random,
                None if seat.purse is None else in_units(seat.purse - seat.staked),
                False,
            ),
        )

    def decide(self, seat: Seat, view: View) -> Action:
        answer = self.call(seat, seat.player.decide, view)
        if type(answer) is not Action or answer not in view.legal:
            raise self.illegal(seat, "decide", view, answer, ", ".join(map(repr, view.legal)))
        return answer

    def ask_yes_or_no(self, seat: Seat, method: str, view: View) -> bool:
        answer = self.call(seat, getattr(seat.player, method), view)
        if not is_yes_or_no(answer):
            raise self.illegal(seat, method, view, answer, "True, False")
        return bool(answer)

    def tell_of_deal(self) -> None:
        """`new_round` comes first, so that a player can clear its own hand there."""
        for seat in self.told_of_deal:
            self.call(seat, seat.player.new_round, self.view(seat.hand))
            if seat.is_told_of_cards:
                for card in seat.hand.cards:
                    self.call(seat, seat.player.card_received, card)

    def give_card(self, hand: SeatHand) -> Card:
        """One more, after the deal."""
        card = hand.add(self.shoe.draw())
        if hand.seat.is_told_of_cards:
            self.call(hand.seat, hand.seat.player.card_received, card)
        return card

    def tell_of_result(self) -> None:
        cards = tuple(self.shoe.on_table())
        for seat in self.told_of_result:
            on_hands = seat.gain_on_hands(self.dealer.hand.is_blackjack)
            overall = WIN if on_hands > 0 else LOSE if on_hands < 0 else TIE
            self.call(seat, seat.player.end_round, Result(overall, in_units(seat.gain), cards))

    def call(self, seat: Seat, method: Callable[[Question], Answer], given: Question) -> Answer:
        """Whatever a player raises is their fault, sys.exit() included, unless people want out."""
        seat.is_thinking = True
        try:
            return method(given)
        except (KeyboardInterrupt, Leave):
            raise
        except ProcessEnded as error:
            error.player, error.round_number, error.seed = seat.name, self.round_number, self.seed
            error.details = cards_line(given)
            raise
        except BaseException as error:
            if is_person(seat.player):  # Then it is the screen that has failed, not a player.
                raise
            raise self._fault(seat, given, error) from error
        finally:
            seat.is_thinking = False

    def illegal(self, seat: Seat, asked: str, view: View, answer: object, legal: str) -> Exception:
        """The fault of a player who was `asked` by that method, and gave this `answer`."""
        shown = f"{safely(repr, answer):.200}"
        problem = f"gave an illegal answer in {asked}()"
        details = f"{cards_line(view)}  answer:  {shown}\n  allowed: {legal}"
        error = PlayerError(seat.name, self.round_number, self.seed, problem, details)
        error.kind = "illegal answer"
        error.summary = f"{problem}: {shown}"
        error.method = asked
        error.answer = shown
        return error

    def _fault(self, seat: Seat, given: object, cause: BaseException) -> PlayerError:
        """The fault of a player who raised `cause`."""
        details = cards_line(given) + short_traceback(cause)
        problem = f"raised {type(cause).__name__}"
        error = PlayerError(seat.name, self.round_number, self.seed, problem, details)
        error.summary = f"raised {error_text(cause)}"
        hidden = vars(cause).get("hidden_method") or hidden_method(seat.player)
        if isinstance(cause, SystemExit):
            error.kind = "exited"
            error.problem = error.summary = "exited"
        elif isinstance(cause, TypeError) and hidden:
            error.problem = f"has self.{hidden}, which hides the method {hidden}(): rename it"
            error.summary = error.problem
        return error


def cards_line(given: object) -> str:
    """For an error: the cards that a player was looking at, if any."""
    if not isinstance(given, View) or not given.hand.cards:
        return ""
    hand = given.hand
    held = f"{cards_text(hand.cards)} ({total_text(hand.total, hand.is_soft)})"
    return f"  cards:   {held} against {card_text(given.dealer_up)}\n"
