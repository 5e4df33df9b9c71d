"""A person in a `Game` of your own, asked on standard input as in plain mode."""

from typing import Any

from ..core.cards import Card, rank_and_suit
from ..core.player import Result, View
from ..play.human import Human, addressed
from ..play.replay import Replay
from ..screen.plain import PlainConsole
from ..screen.question import Question
from ..text.cards import card_names
from ..text.output import say
from ..text.width import clip
from ..text.words import money


class HumanPlayer(Human):
    """A seat that asks a person on standard input. Q, or the end of the input, ends the game."""

    def __init__(self, name: str = "P1") -> None:
        super().__init__(self._show_cards_and_ask, Replay([], save=lambda answers: None))
        self.name = name
        self._cards: list[Card] = []

    def _show_cards_and_ask(self, question: Question, view: View) -> Any:
        if view.hand.cards:
            up, held = rank_and_suit(view.dealer_up), card_names(view.hand.cards)
            say([f"The dealer shows {up}. You hold {held}."])
        console = PlainConsole(input)  # `input` also works in IDLE and in a notebook.
        return console.ask(addressed(question, self.name))

    def new_round(self, view: View) -> None:
        """Forget the cards of earlier rounds, even of one that was called off."""
        self._cards = []

    def card_received(self, card: Card) -> None:
        """Keep the card, to show it with the result."""
        self._cards.append(card)

    def end_round(self, result: Result) -> None:
        """Say how the round ended."""
        others = list(result.cards)
        for card in filter(others.__contains__, self._cards):
            others.remove(card)
        verdict = "you sat out"
        if self._cards:
            outcome = f"{result.outcome.name.lower()} ({money(result.net, '+')})"
            verdict = f"you {outcome} with {card_names(self._cards)}"
        say([f"{clip(self.name, 20)}, {verdict}."])
        say([f"The other cards were {card_names(others)}.", ""])
