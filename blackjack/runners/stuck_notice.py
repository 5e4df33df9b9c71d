"""Telling people at a command line why nothing is happening."""

from ..players.process.parent import PATIENCE, RunningPlayer
from ..text.output import complain

TIME_TO_END = 1.0  # Seconds. Where a stuck player is ended, it has gone by then.


class StuckNotice:
    """Says once of each player that it is stuck, and remembers who was last seen to be slow."""

    def __init__(self) -> None:
        self.last: RunningPlayer | None = None
        self._named: set[str] = set()

    def __call__(self, running: RunningPlayer) -> None:
        self.last = running
        if running.seconds > PATIENCE + TIME_TO_END and running.name not in self._named:
            self._named.add(running.name)
            complain(f"{running} seems to be stuck. Ctrl-C stops.")
