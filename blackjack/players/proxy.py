"""A player in front of another, so that something can be done around each call to it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..core.player import METHODS, Player, has_own


class PlayerProxy(Player):
    def __init__(self, player: Player, call: Callable[[str, Any], Any]) -> None:
        """`call(method, given)` makes the call, and returns the answer."""
        self.name = str(player.name)
        self.proxied = player
        for method in METHODS:
            if has_own(player, method):
                setattr(self, method, partial(call, method))
