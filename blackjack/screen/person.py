"""A person is a player whose `decide` reads a key."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar

from ..core.hand import total_text
from ..core.player import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action, Player, Result, View
from ..core.rules import MAX_BET, MIN_BET
from ..text.width import clip
from ..text.words import money
from .console.keys import ENTER
from .draw.column import card_face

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


class Asker(Protocol):
    """What a person needs of the host."""

    def ask(
        self, prompt: str, keys: list[str], answers: Mapping[str, Answer], hint: Sequence[str] = ()
    ) -> Answer: ...

    def advise(self, prompt: str, view: View) -> Sequence[str]: ...


class Person(Player):
    def __init__(self, name: str, host: Asker) -> None:
        self.name = name
        self.units: int | Fraction = STARTING_UNITS
        self._host = host
        self._bet = MIN_BET

    def _say(self, words: str) -> str:
        return f"{clip(self.name, 20)}, {words}"

    def decide(self, view: View) -> Action:
        legal = view.legal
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
            hint = hint or self._host.advise(prompt, view)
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
        self._bet = self._host.ask(prompt, [*keys, f"Enter bet {again}"], answers)
        return self._bet

    def insure(self, view: View) -> bool:
        price = self._bet / 2
        prompt = self._say(f"the dealer shows an Ace. Insurance for {money(price)}?")
        return self._host.ask(prompt, ["Y insure", "N no"], YES_OR_NO)

    def end_round(self, result: Result) -> None:
        self.units += result.net

    def stays(self) -> bool:
        """Whether this person can bet again, if need be after a fresh start."""
        if self.units < MIN_BET:
            prompt = self._say(f"you are broke. Start afresh with {STARTING_UNITS} units?")
            if self._host.ask(prompt, ["Y fresh start", "N leave the table"], YES_OR_NO):
                self.units = STARTING_UNITS
        return self.units >= MIN_BET
