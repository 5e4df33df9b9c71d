"""Keeping a round's answers, and giving them again when a saved game is carried on.

The same shoe and the same answers make the same round, so that is all that a saved game needs.
"""

from collections.abc import Callable
from typing import Any

from ..core.errors import as_int, is_yes_or_no
from ..core.player import METHODS, Action, Player, View, has_own
from .human import Human
from .match.match import Answer


class Replay:
    def __init__(self, answers: list[Answer], keep: Callable[[int, Answer], None]) -> None:
        """`keep(number, answer)` is told of each new answer, and how many came before it."""
        self._old = list(answers)
        self._keep = keep
        self._given = 0
        self.was_last_replayed = False

    @property
    def is_replaying(self) -> bool:
        return self._given < len(self._old)

    def answer(self, ask: Callable[[], Any], as_saved: Callable[[Any], Answer | None]) -> Any:
        """The next saved answer, or else a new one. `as_saved` gives None for an illegal answer."""
        old = self._old[self._given] if self.is_replaying else None
        self.was_last_replayed = old is not None and as_saved(old) is not None
        if self.was_last_replayed:
            self._given += 1
            return old
        self._old = []  # Any that are left do not fit this round: the file has been edited.
        new = ask()
        saved = as_saved(new)
        if saved is not None:
            self._keep(self._given, saved)
            self._given += 1
        return new


class ReplayedPlayer(Player):
    """Stands in for a player for one round, so that every answer goes through the replay."""

    def __init__(self, player: Player, replay: Replay) -> None:
        self.proxied = player
        self._replay = replay
        asked = {"decide": self._decide, "bet": self._bet, "insure": self._insure}
        for method in METHODS:
            if has_own(player, method):
                setattr(self, method, asked.get(method) or getattr(player, method))

    def _decide(self, view: View) -> Any:
        def as_saved(answer: Any) -> Action | None:
            return answer if type(answer) is Action and answer in view.legal else None

        return self._replay.answer(lambda: self.proxied.decide(view), as_saved)

    def _bet(self, view: View) -> Any:
        def as_saved(answer: Any) -> int | None:
            units = as_int(answer)
            return None if units is None or units < 0 else units

        units = self._replay.answer(lambda: self.proxied.bet(view), as_saved)
        if isinstance(self.proxied, Human):
            self.proxied.last_bet = units  # It may not have been asked.
        return units

    def _insure(self, view: View) -> Any:
        def as_saved(answer: Any) -> bool | None:
            return bool(answer) if is_yes_or_no(answer) else None

        return self._replay.answer(lambda: self.proxied.insure(view), as_saved)
