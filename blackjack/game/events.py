"""What a game tells its listeners."""

from dataclasses import dataclass

from ..core.player import Player
from ..core.round import Step
from .snapshot import Score, ShownTable


class Event:
    """Later releases may add kinds of event, so ignore those that you do not know."""


@dataclass(frozen=True)
class TableChanged(Event):
    """A card has been dealt or turned, or a turn has come."""

    step: Step
    table: ShownTable


@dataclass(frozen=True)
class RoundEnded(Event):
    round_number: int
    scores: tuple[Score, ...]
    table: ShownTable


@dataclass(frozen=True)
class GameEnded(Event):
    scores: tuple[Score, ...]


@dataclass(frozen=True)
class _AboutPlayer(Event):
    player: Player
    name: str


class PlayerAdded(_AboutPlayer):
    """A player has sat down."""


class PlayerRemoved(_AboutPlayer):
    """A player has left."""


class DealerChanged(_AboutPlayer):
    """Another player deals."""


class PlayersCleared(Event):
    """Everyone has left."""
