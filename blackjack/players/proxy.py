"""A stand-in for a player, so that each call to it can be timed or made elsewhere."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..core.player import METHODS, Player, has_own


class PlayerProxy(Player):
    def __init__(self, player: Player, call: Callable[[Callable[[], Any]], Any]) -> None:
        """`call(work)` runs the work, and returns its result."""

        def pass_on(method: str, given: object) -> object:
            return call(lambda: getattr(player, method)(given))

        self.name = str(player.name)
        self.proxied = player
        for method in METHODS:
            if has_own(player, method):
                setattr(self, method, partial(pass_on, method))
