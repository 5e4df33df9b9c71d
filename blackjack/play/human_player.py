"""A person in a `Game` of your own, asked on standard input in the words of plain mode."""

from collections.abc import Mapping
from typing import TypeVar

from ..core.cards import Card, rank_and_suit
from ..core.errors import Leave
from ..core.player import Action, Player, Result, View
from ..core.rules import MIN_BET
from ..screen.plain import as_key, not_an_answer
from ..system.output import say
from ..text.cards import card_names
from ..text.width import clip
from ..text.words import money
from .betting import bet_keys, highest_bet, why_no_bet
from .human import YES_OR_NO, answers_to, insurance_question, question_about

Answer = TypeVar("Answer")


class HumanPlayer(Player):
    """A seat that asks a person on standard input. Q, or the end of the input, ends the game."""

    def __init__(self, name: str = "P1") -> None:
        self.name = name
        self._bet = MIN_BET
        self._cards: list[Card] = []

    def bet(self, view: View) -> int:
        """Ask for a bet. An empty line repeats the last one."""
        most = highest_bet(view)
        again = min(self._bet, most)
        purse = "" if view.bankroll is None else f"you have {money(view.bankroll)} units. "
        while True:
            typed = self._read(f"{purse}Your bet?", bet_keys(most, again))
            problem = why_no_bet(typed, most)
            if not problem:
                self._bet = int(typed or again)
                return self._bet
            say([problem])

    def card_received(self, card: Card) -> None:
        """Keep the card, to show it with the result."""
        self._cards.append(card)

    def insure(self, view: View) -> bool:
        """Ask whether to take insurance."""
        _show(view)
        return self._ask(insurance_question(self._bet), {"Y": "insure", "N": "no"}, YES_OR_NO)

    def decide(self, view: View) -> Action:
        """Show the cards, and ask what to do."""
        _show(view)
        question, offers = question_about(view)
        keys = {key: label for key, label, _ in offers.values()}
        return self._ask(question, keys, answers_to(offers))

    def end_round(self, result: Result) -> None:
        """Say how the round ended."""
        others = list(result.cards)
        for card in filter(others.__contains__, self._cards):
            others.remove(card)
        verdict = f"you {result.outcome.name.lower()} ({money(result.net, '+')})"
        say([f"{clip(self.name, 20)}, {verdict} with {card_names(self._cards)}."])
        say([f"The other cards were {card_names(others)}.", ""])
        self._cards = []

    def _ask(self, question: str, keys: Mapping[str, str], answers: Mapping[str, Answer]) -> Answer:
        while True:
            typed = self._read(question, keys)
            if typed in answers:
                return answers[typed]
            say([not_an_answer(typed)])

    def _read(self, question: str, keys: Mapping[str, str]) -> str:
        offered = "  ".join(f"{key} {label}" for key, label in {**keys, "Q": "quit"}.items())
        say([f"{clip(self.name, 20)}, {question}", offered])
        try:
            return as_key(input().strip())  # `input` also works in IDLE and in a notebook.
        except EOFError:
            raise Leave from None


def _show(view: View) -> None:
    up, held = rank_and_suit(view.dealer_up), card_names(view.hand.cards)
    say([f"The dealer shows {up}. You hold {held}."])
