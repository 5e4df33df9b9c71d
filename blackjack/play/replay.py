"""Keeping a round's answers, and giving them again when a saved game is carried on.

The same shoe and the same answers make the same round, so that is all that a saved game needs.
"""

from collections.abc import Callable, Sequence
from typing import Any

from ..core.errors import as_int, is_yes_or_no
from ..core.player import Action, View
from .match.match import Answer

# Each of these gives an answer as it is saved, or None if it is not a legal one.
AsSaved = Callable[[Any, View], Answer | None]


def as_action(answer: Any, view: View) -> Action | None:
    return answer if type(answer) is Action and answer in view.legal else None


def as_bet(answer: Any, view: View) -> int | None:
    units = as_int(answer)
    return None if units is None or units < 0 else units


def as_yes_or_no(answer: Any, view: View) -> bool | None:
    return bool(answer) if is_yes_or_no(answer) else None


class Replay:
    def __init__(self, answers: Sequence[Answer], save: Callable[[list[Answer]], object]) -> None:
        """After each new answer, `save` is given all of the round's so far."""
        self._waiting = list(answers)
        self._given: list[Answer] = []
        self._save = save
        self.was_last_replayed = False

    @property
    def is_replaying(self) -> bool:
        return bool(self._waiting)

    def next_answer(self, as_saved: AsSaved, view: View) -> Any:
        """The saved answer to this question, or None if the player has to be asked."""
        answer = as_saved(self._waiting.pop(0), view) if self._waiting else None
        self.was_last_replayed = answer is not None
        if answer is None:
            self._waiting = []  # Any that are left do not fit this round: the file has been edited.
        else:
            self._given.append(answer)
        return answer

    def keep(self, answer: Answer) -> None:
        self._given.append(answer)
        self._save(list(self._given))
