"""A person is a player whose `decide` reads a key."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar

from ..core.player import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action, Player, Result, View
from ..core.rules import MAX_BET, MIN_BET
from ..core.text import clip, money, total_text
from .column import card_face
from .keys import ENTER

if TYPE_CHECKING:
    from fractions import Fraction

Answer = TypeVar("Answer")

STARTING_UNITS = 100
YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}
# For each action: how it is offered, then its keys and the words that plain mode takes as well.
ACTIONS = {
    HIT: ("Y/H card", "y h yes hit card"),
    STAND: ("N/S pass", "n s no stand pass"),
    DOUBLE: ("D double", "d double"),
    SPLIT: ("P split", "p split"),
    SURRENDER: ("R surrender", "r surrender"),
}


class Host(Protocol):
    def ask(
        self, prompt: str, keys: list[str], answers: Mapping[str, Answer], hint: Sequence[str] = ()
    ) -> Answer: ...

    def advise(self, prompt: str, view: View) -> Sequence[str]: ...


class Person(Player):
    def __init__(self, name: str, host: Host) -> None:
        self.name = name
        self.units: int | Fraction = STARTING_UNITS
        self._host = host
        self._bet = MIN_BET
        self._staked = 0.0  # Halves at the finest, which a float holds exactly.

    def _say(self, words: str) -> str:
        return f"{clip(self.name, 20)}, {words}"

    def decide(self, view: View) -> Action:
        costly = () if self._can_stake(self._bet) else (DOUBLE, SPLIT)
        legal = tuple(action for action in view.legal if action not in costly)
        if legal == (STAND,):
            return STAND
        total = total_text(view.hand.total, view.hand.is_soft)
        if view.is_dealer:
            total += f" with your hidden {card_face(view.hand.cards[0]).strip()}"
        question = "Another card?" if HIT in legal else "Split again?"
        prompt = self._say(f"you have {total}. {question}")
        keys = [ACTIONS[action][0] for action in legal] + ["O odds"]
        answers: dict[str, Action | None] = {"o": None, "odds": None}
        answers |= {word: action for action in legal for word in ACTIONS[action][1].split()}
        hint: Sequence[str] = ()
        while (action := self._host.ask(prompt, keys, answers, hint)) is None:
            hint = hint or self._host.advise(prompt, view._replace(legal=legal))
        if action in (DOUBLE, SPLIT):
            self._staked += self._bet
        return action

    def bet(self, view: View) -> int:
        most = min(int(self.units), MAX_BET)
        again = min(self._bet, most)
        answers = {str(units): units for units in range(MIN_BET, most + 1)} | {ENTER: again}
        keys = [f"1-{min(most, 9)} bet" if most > 1 else "1 bet"]
        if most >= 10:
            answers["0"] = 10
            keys.append("0 bet 10")
        prompt = self._say(f"you have {money(self.units)} units. Your bet?")
        self._staked = self._bet = self._host.ask(prompt, [*keys, f"Enter bet {again}"], answers)
        return self._bet

    def insure(self, view: View) -> bool:
        price = self._bet / 2
        if not self._can_stake(price):
            return False
        prompt = self._say(f"the dealer shows an Ace. Insurance for {money(price)}?")
        is_insured = self._host.ask(prompt, ["Y insure", "N no"], YES_OR_NO)
        self._staked += price if is_insured else 0
        return is_insured

    def end_round(self, result: Result) -> None:
        self.units += result.net

    def stays(self) -> bool:
        """Whether this person can bet again, if need be after a fresh start."""
        if self.units < MIN_BET:
            prompt = self._say(f"you are broke. Start afresh with {STARTING_UNITS} units?")
            if self._host.ask(prompt, ["Y fresh start", "N leave the table"], YES_OR_NO):
                self.units = STARTING_UNITS
        return self.units >= MIN_BET

    def _can_stake(self, more: float) -> bool:
        return self._staked + more <= self.units
