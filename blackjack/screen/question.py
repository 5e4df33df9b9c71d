"""A question as a value: its words, its answers and their keys. Either console can put one."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from ..core.errors import InputError
from ..core.player import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action
from ..core.rules import Rules
from ..text.width import clip
from .keys import ENTER


class Option(NamedTuple):
    """One answer. Without a `key` it is taken but not offered."""

    key: str = ""  # As it is offered: "Y/H".
    label: str = ""  # What it does: "card".
    typed: Sequence[str] = ()  # Every key and word that gives this answer, in lower case.
    answer: Any = None
    refusal: str = ""  # Why it is no answer just now, if it is not.


class Question(NamedTuple):
    text: str
    options: Sequence[Option] = ()
    # A key answers at once. A number ends at Enter or at a letter, and text only at Enter.
    takes: Literal["key", "number", "text"] = "key"
    # Makes an answer of what was typed, if that is no option. It may raise InputError.
    read: Callable[[str], Any] | None = None
    one_line: str = ""  # If it is given, plain mode asks with this alone.
    is_pause: bool = False  # Any key will do. Text stays in view, so plain mode does not wait.

    @property
    def keys(self) -> dict[str, str]:
        """Those that are offered, each with what it does."""
        keys = {option.key: option.label for option in self.options if option.key}
        if self.takes != "text":
            keys["Q"] = "quit"
        return keys

    def option_for(self, typed: str) -> Option | None:
        for option in self.options:
            if typed in option.typed:
                return option
        return None

    def has_answer(self, answer: object) -> bool:
        return answer is not None and any(option.answer == answer for option in self.options)

    def answer_to(self, typed: str) -> Any:
        """Raise InputError, which says why, if what was typed is no answer."""
        option = self.option_for(typed)
        if option and option.refusal:
            raise InputError(option.refusal)
        if option:
            return option.answer
        if typed == ENTER:
            raise InputError("An empty line is not an answer here.")
        if not self.read:
            raise InputError(f"'{clip(typed, 30)}' is not an answer here.")
        return self.read(typed)


def pause(text: str, label: str) -> Question:
    """`label` says what a key does."""
    return Question(text, [Option("Any key", label, (ENTER,))], read=str, is_pause=True)


def yes_or_no(text: str, yes: str, no: str) -> Question:
    """`yes` and `no` say what each does."""
    options = [Option("Y", yes, ("y", "yes"), True), Option("N", no, ("n", "no"), False)]
    return Question(text, options)


ACTION_OPTIONS = {
    HIT: Option("H", "hit", ("y", "h", "yes", "hit", "card"), HIT),
    STAND: Option("S", "stand", ("n", "s", "no", "stand", "pass"), STAND),
    DOUBLE: Option("D", "double", ("d", "double"), DOUBLE),
    SPLIT: Option("P", "split", ("p", "split"), SPLIT),
    SURRENDER: Option("R", "surrender", ("r", "surrender"), SURRENDER),
}
# Where there are no bets, the question is "Another card?", and people take one or pass.
LAB_OPTIONS = ACTION_OPTIONS | {
    HIT: ACTION_OPTIONS[HIT]._replace(key="Y/H", label="card"),
    STAND: ACTION_OPTIONS[STAND]._replace(key="N/S", label="pass"),
}
LAB_WORDS = {HIT.value: "take a card", STAND.value: "pass"}


def action_options(rules: Rules) -> dict[Action, Option]:
    return ACTION_OPTIONS if rules.betting else LAB_OPTIONS


def word_at_table(rules: Rules, play: str) -> str:
    """A play such as "stand", in the words that are on this table's keys."""
    return play if rules.betting else LAB_WORDS.get(play, play)
