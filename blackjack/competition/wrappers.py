"""Inside an entry's process: whether it only passes on a built-in player's answers.

It does if it made that player, and got exactly that player's result in every round. A student who
typed in the best chart made none.
"""

import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from operator import eq
from typing import Any

from ..core.player import Player, real_player
from ..players.builtin import MADE, Basic, BuiltIn, ChartPlayer
from ..players.catalogue import BUILT_IN, is_wholly_built_in
from ..players.entry import Entry
from ..players.process import child
from ..players.process.status import CALL_START

MOST_KEPT = 8  # A player may make a new one for every decision.
NAMES = {kind: name for name, kind in BUILT_IN.items()}


class BuiltInsMade:
    """Make it before the entry is loaded."""

    def __init__(self, entry: Entry) -> None:
        self._made: list[Player] = []
        self._unused: list[Player] = []
        self._is_python = bool(entry.code and not entry.plays)
        if self._is_python:
            sys.addaudithook(self._note)

    def _note(self, event: str, args: tuple[Any, ...]) -> None:
        is_entrys_doing = event == MADE and child.status.numbers[CALL_START]
        if is_entrys_doing and len(self._made) < MOST_KEPT:
            self._made.append(args[0])

    def keep_before_play(self, player: Player) -> None:
        """A counter or a betting system changes as it plays, so we copy them while they are new."""
        if self._is_python and isinstance(real_player(player), BuiltIn):
            self._made.append(real_player(player))  # Its `__init__` may not have called ours.
        self._take_copies()

    def _take_copies(self) -> None:
        for player in self._made:
            if isinstance(player, ChartPlayer):  # A chart is its author's own work.
                continue
            if is_wholly_built_in(player):
                with suppress(TypeError):  # The entry has given it something that has no copy.
                    self._unused.append(deepcopy(player))
            elif type(player) not in NAMES:
                self._unused.append(next(kind for kind in type(player).__mro__ if kind in NAMES)())
            if isinstance(player, Basic):
                self._unused.append(Basic())  # Its plays may be passed on without its bets.
        self._made.clear()

    def wrapped(self, gains: Sequence[int], gains_of: Callable[[Player], Iterable[int]]) -> str:
        """The name of the one whose gains on the same cards are the entry's, if there is any."""
        self._take_copies()
        for player in self._unused:
            if all(map(eq, gains, gains_of(player))):
                return NAMES[type(player)]
        return ""
