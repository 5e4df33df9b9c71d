"""A stand-in that passes every call to a player through something that keeps an eye on it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..core.player import METHODS, Player, has_own

Minder = Callable[[Callable[[], Any]], Any]  # It runs the work, and returns the result.


class Relay(Player):
    def __init__(self, player: Player, minder: Minder) -> None:
        def relay(method: str, given: object) -> object:
            return minder(lambda: getattr(player, method)(given))

        self.name = str(player.name)
        self.relayed = player
        for method in METHODS:
            if has_own(player, method):
                setattr(self, method, partial(relay, method))
