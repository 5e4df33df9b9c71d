"""A player's home is the folder that its file is in. Its modules and its data are found there.

It is at home while it is loaded or made, and while a command or a function of ours plays it. In a
program's own `Game` it is an ordinary object, in the program's folder.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ..core.player import Player, real_player
from ..text.missing_file import explain_missing_file
from .betting_systems import BettingSystem
from .own_modules import OwnModules
from .proxy import PlayerProxy
from .temporary_change import TemporaryChange, enter_folder

Answer = TypeVar("Answer")


class Home:
    """One for each loading of a file."""

    def __init__(self, file: Path, depth: int) -> None:
        self._folder = str(file.parent)
        self.modules = OwnModules(file, depth)

    def enter(self, change: TemporaryChange) -> None:
        enter_folder(self._folder, change)
        self.modules.use(change)

    def call(self, work: Callable[..., Answer], *args: object) -> Answer:
        with TemporaryChange() as change:
            self.enter(change)
            try:
                return work(*args)
            except Exception as error:
                explain_missing_file(error)
                raise


def home_of(maker: object) -> Home | None:
    """The loader gives one to a class from a file. Built-in players and charts need none."""
    return getattr(maker, "__home__", None)


def call_at_home(owner: object, work: Callable[..., Answer], *args: object) -> Answer:
    """The `owner` is a player or its class."""
    home = home_of(owner)
    return home.call(work, *args) if home else work(*args)


def proxy_at_home(player: Player) -> Player:
    """What our own commands play with. The player itself is left as its author made it."""
    home = home_of(player)
    return PlayerProxy(player, home.call) if home else player


def stay_at_home(player: Player, play: Callable[[Player], Answer]) -> Answer:
    """Call `play(player)` in the player's home, which spares each call the time of going there."""
    player = real_player(player)
    if isinstance(player, BettingSystem) and player.plays:
        return call_at_home(real_player(player.plays), play, player)
    return call_at_home(player, play, player)
