"""A person is a player who is asked questions."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..core.cards import value
from ..core.casino import legal_actions
from ..core.errors import InputError
from ..core.hand import hand_of, total_text
from ..core.player import HIT, SPLIT, STAND, SURRENDER, Action, Person, View
from ..core.rules import MIN_BET
from ..screen.column import card_face
from ..screen.keys import ENTER
from ..screen.question import ACTION_OPTIONS, Option, Question, action_options, yes_or_no
from ..text.width import clip
from ..text.words import money
from .replay import Replay, as_action, as_bet, as_yes_or_no

Ask = Callable[[Question, View], Any]  # Puts a question about a view, and returns the answer.


class BetForAll:
    """After someone presses A, the rest of the people are not asked for this round's bets."""

    is_given = False
    units: int | None = None  # With None, each bets the same again.


class Human(Person):
    def __init__(
        self,
        ask: Ask,
        replay: Replay,
        last_bet: int = MIN_BET,
        for_all: BetForAll | None = None,
        smallest_bet: int | None = None,
        offers_sitting_out: bool = True,
    ) -> None:
        """A `smallest_bet` is a knockout's, where there is no limit and nobody may sit out."""
        self._ask = ask
        self._replay = replay
        self.last_bet = last_bet
        self._for_all = for_all
        self._smallest_bet = smallest_bet
        self._offers_sitting_out = offers_sitting_out

    def decide(self, view: View) -> Action:
        """The lab's Another_Card."""
        action: Action | None = self._replay.next_answer(as_action, view)
        if action is None:
            action = self._ask(_decision_question(view), view)
            self._replay.keep(action)
        return action

    def insure(self, view: View) -> bool:
        is_taken: bool | None = self._replay.next_answer(as_yes_or_no, view)
        if is_taken is None:
            text = f"the dealer shows an Ace. Insurance for {money(self.last_bet / 2)}?"
            is_taken = self._ask(yes_or_no(text, "insure", "no"), view)
            self._replay.keep(is_taken)
        return is_taken

    def bet(self, view: View) -> int:
        units: int | None = self._replay.next_answer(as_bet, view)
        if units is None:
            units = self._ask_for_bet(view)
            self._replay.keep(units)
        self.last_bet = units
        return units

    def _ask_for_bet(self, view: View) -> int:
        least = self._smallest_bet or 0
        most = view.rules.max_bet
        if view.bankroll is not None:
            most = int(view.bankroll) if self._smallest_bet else min(int(view.bankroll), most)
        if most < least:
            units: int | None = most  # All in.
        elif self._for_all and self._for_all.is_given:
            units = self._for_all.units
        else:
            units = self._ask(self._bet_question(view, least, most), view)
        if units is None:
            units = self.last_bet
        return min(max(units, least), most)

    def _bet_question(self, view: View, least: int, most: int) -> Question:
        again = min(max(self.last_bet, least), most)
        options = [Option(f"{max(least, MIN_BET)}-{most}", "bet")]
        if self._offers_sitting_out and not least:
            options.append(Option("0", "sit out"))
        options.append(Option("Enter", f"bet {again}", (ENTER,), again))
        if self._for_all:
            options.append(Option("A", "same for all"))
        purse = "" if view.bankroll is None else f"you have {money(view.bankroll)} units. "
        return Question(
            f"{purse}Your bet?", options, "number", partial(self._read_bet, least, most)
        )

    def _read_bet(self, least: int, most: int, typed: str) -> int | None:
        if not (self._for_all and typed.endswith("a")):
            return _units(typed, least, most)
        digits = typed.removesuffix("a")
        self._for_all.units = _units(digits, least, most) if digits else None
        self._for_all.is_given = True
        return self._for_all.units


def _units(typed: str, least: int, most: int) -> int:
    if not typed.isdecimal():
        raise InputError(f"'{clip(typed, 30)}' is not a bet: type a whole number.")
    if len(typed) > 20 or int(typed) > most:
        raise InputError(f"The most that you can bet is {most}.")
    if int(typed) < least:
        raise InputError(f"The smallest bet is {least}, and nobody may sit out.")
    return int(typed)


def _decision_question(view: View) -> Question:
    total = total_text(view.hand.total, view.hand.is_soft)
    if view.is_dealer:
        total += f" with your hidden {card_face(view.hand.cards[0]).strip()}"
    if view.is_before_peek:
        options = [ACTION_OPTIONS[SURRENDER], Option("N", "play on", ("n", "no", "s"), STAND)]
        return Question(f"you have {total}. Surrender before the dealer peeks?", options)
    asked = "Another card?" if HIT in view.legal else "Split again?"
    offers = action_options(view.rules)
    options = [offers[action] for action in view.legal]
    if view.rules.betting:
        refused = [action for action in Action if action not in view.legal]
        options += [Option(typed=offers[one].typed, refusal=_why_not(one, view)) for one in refused]
    return Question(f"you have {total}. {asked}", options)


def _why_not(action: Action, view: View) -> str:
    cards = view.hand.cards
    hand = hand_of(cards, view.rules, is_split=view.splits > 0)
    if action in legal_actions(hand, view.rules, view.splits, can_pay=True):
        return f"You have too little left to {action.value}."
    if len(cards) > 2:
        return f"You can {action.value} only on two cards."
    if action is SPLIT and value(cards[0]) != value(cards[1]):
        return "You can split only a pair."
    return f"The rules do not let you {action.value} now."


def addressed(question: Question, name: str) -> Question:
    return question._replace(text=f"{clip(name, 20)}, {question.text}")
