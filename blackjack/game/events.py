"""What a game tells its listeners."""

from ..core.cards import Card
from ..core.player import Action, Player, View
from ..core.snapshot import Moment, Score, ShownTable


class Event:
    """Later releases may add kinds of event, for those listeners who ask for them."""

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class TableChanged(Event):
    """A card has been dealt or turned, or a turn has come."""

    def __init__(self, step: Moment, table: ShownTable) -> None:
        self.step = step
        self.table = table


class CardDealt(Event):
    """A card has been dealt or turned. It is sent only to listeners who ask for it."""

    def __init__(self, name: str, hand: int, card: Card | None) -> None:
        self.name = name  # The house's is empty.
        self.hand = hand  # Which of the seat's hands, from 0.
        self.card = card  # None is the hole card, face down.


class DecisionMade(Event):
    """A player has decided. It is sent only to listeners who ask for it."""

    def __init__(self, name: str, view: View, action: Action) -> None:
        self.name = name
        self.view = view
        self.action = action


class RoundEnded(Event):
    """A round has been settled."""

    def __init__(self, scores: tuple[Score, ...], table: ShownTable) -> None:
        self.round_number = table.round_number
        self.scores = scores
        self.table = table


class GameEnded(Event):
    """Play has stopped."""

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
