"""What a game tells its listeners.

These are plain classes because dataclasses would add a twentieth to the game's start-up time.
"""

from ..core.player import Player
from ..core.round import Step
from .snapshot import Score, ShownTable


class Event:
    """Later releases may add kinds of event, so ignore those that you do not know."""

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class TableChanged(Event):
    """A card has been dealt or turned, or a turn has come."""

    def __init__(self, step: Step, table: ShownTable) -> None:
        self.step = step
        self.table = table


class RoundEnded(Event):
    def __init__(self, scores: tuple[Score, ...], table: ShownTable) -> None:
        self.round_number = table.round_number
        self.scores = scores
        self.table = table


class GameEnded(Event):
    def __init__(self, scores: tuple[Score, ...]) -> None:
        self.scores = scores


class _AboutPlayer(Event):
    def __init__(self, player: Player, name: str) -> None:
        self.player = player
        self.name = name


class PlayerAdded(_AboutPlayer):
    """A player has sat down."""


class PlayerRemoved(_AboutPlayer):
    """A player has left."""


class DealerChanged(_AboutPlayer):
    """Another player deals."""


class PlayersCleared(Event):
    """Everyone has left."""
