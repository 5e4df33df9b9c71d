"""What the commands that run players' own code have in common."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ..cli import complain
from ..core.player import Player
from ..core.rules import Rules
from ..players.spec import create_player, notices_for, tell_apart
from .aside import lend_streams
from .minder import BotMinder
from .relay import Relay
from .watchdog import Sighting


class StuckNotice:
    """Says once of each player that it is stuck, and remembers who was last seen running."""

    def __init__(self) -> None:
        self.last: Sighting | None = None
        self._named: set[str] = set()

    def __call__(self, sighting: Sighting) -> None:
        self.last = sighting
        if sighting.is_stuck and sighting.name not in self._named:
            self._named.add(sighting.name)
            complain(f"{sighting} seems to be stuck. Ctrl-C stops.")


class Bots:
    """Makes the computer players for a table, each under the minder's eye."""

    def __init__(self, rules: Rules, folder: str = "") -> None:
        lend_streams()
        self._rules = rules
        self._within = Path(folder) if folder and folder != os.getcwd() else None
        self.minder = BotMinder(StuckNotice())

    def make(self, spec: str) -> Player:
        player = self.minder(partial(create_player, spec, self._within))
        for notice in notices_for(player, self._rules):
            complain(notice)
        return Relay(player, self.minder)

    def make_all(self, specs: Sequence[str]) -> list[tuple[str, Player]]:
        """Each with the name that it is to go by."""
        players = list(map(self.make, specs))
        names = tell_apart(specs, [player.name for player in players])
        return list(zip(names, players, strict=True))
