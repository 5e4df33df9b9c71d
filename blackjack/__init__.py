"""Blackjack for the terminal, and a framework for computer players. See docs/players.md.

The names in `__all__` are the public interface. Each is imported when it is first used, so the
game at the table starts without loading the framework.
"""

__version__ = "1.0.0"

TYPE_CHECKING = False  # Type checkers take this as true, and `typing` need not be imported.
if TYPE_CHECKING:
    from .core.cards import value as value
    from .core.errors import InputError as InputError
    from .core.errors import PlayerError as PlayerError
    from .core.outcome import Outcome as Outcome
    from .core.player import Action as Action
    from .core.player import Player as Player
    from .core.player import Result as Result
    from .core.player import View as View
    from .core.rules import ARENA as ARENA
    from .core.rules import CASINO as CASINO
    from .core.rules import LAB as LAB
    from .core.rules import Rules as Rules
    from .game.events import DealerChanged as DealerChanged
    from .game.events import GameEnded as GameEnded
    from .game.events import PlayerAdded as PlayerAdded
    from .game.events import PlayerRemoved as PlayerRemoved
    from .game.events import PlayersCleared as PlayersCleared
    from .game.events import RoundEnded as RoundEnded
    from .game.events import TableChanged as TableChanged
    from .game.game import Game as Game
    from .players.directory import PlayerDirectory as PlayerDirectory
    from .simulation.run import simulate as simulate
    from .strategy.counting import running_count as running_count
    from .strategy.counting import true_count as true_count

_NAMES_BY_MODULE = {
    "core.cards": "value",
    "core.errors": "InputError PlayerError",
    "core.outcome": "Outcome",
    "core.player": "Action Player Result View",
    "core.rules": "ARENA CASINO LAB Rules",
    "game.events": "DealerChanged GameEnded PlayerAdded PlayerRemoved PlayersCleared RoundEnded "
    "TableChanged",
    "game.game": "Game",
    "players.directory": "PlayerDirectory",
    "simulation.run": "simulate",
    "strategy.counting": "running_count true_count",
}
_HOMES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in _HOMES:
            raise AttributeError(f"module 'blackjack' has no attribute {name!r}")
        globals()[name] = found = getattr(import_module(f"blackjack.{_HOMES[name]}"), name)
        return found
