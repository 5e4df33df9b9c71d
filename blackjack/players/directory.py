"""The players that a program can make by name."""

import inspect
import os
from contextlib import nullcontext
from itertools import count
from pathlib import Path

from ..core.player import Player
from ..core.rules import LAB, Rules
from .builtin import ChartPlayer
from .catalogue import BETTING_PLAYERS, BUILT_IN
from .entry import Entry, Maker, maker_in, refuse_if_flawed
from .hand_ins.unzip import Unzipper
from .lookup import PLAYERS, files_in_players, look_up
from .temporary_change import in_folder, other_threads_waiting, process

_serials = count(1)
_unzipper = Unzipper()  # A player from a zip needs its files for longer than its directory lasts.


class PlayerDirectory:
    """The built-in players and those in a folder, by name.

    A file is run only when its player is wanted, so a broken one harms no other.

    >>> PlayerDirectory().create("hilo", spread=4).name
    'hilo'
    """

    def __init__(self, folder: str | os.PathLike[str] = "players") -> None:
        self._folder = Path(folder)
        self._loaded: dict[str, Path] = {}
        self._makers: dict[Path, Maker] = {}
        self._serial = next(_serials)

    @property
    def names(self) -> list[str]:
        """The built-in players, then the files. A file takes the place of a built-in namesake."""
        with process.lock:  # Another thread may be in a player's folder.
            files = [path.stem for path in files_in_players(self._folder)]
        return list(dict.fromkeys([*BUILT_IN, *files, *self._loaded]))

    def load(self, path: str | os.PathLike[str]) -> str:
        """Add a .py file or a chart from anywhere, and return its name."""
        with process.lock:
            path = Path(path).absolute()
        self._maker_of(self._look_up(path))
        self._loaded[path.stem] = path
        return path.stem

    def create(self, name: str, /, *args: object, **kwargs: object) -> Player:
        """A new player, written as on the command line, with any more arguments for it."""
        entry, plays = self._look_up(name), kwargs.get("plays")
        if not entry.file and isinstance(plays, str | os.PathLike):
            kwargs["plays"] = self.create(os.fspath(plays))
        with other_threads_waiting() if entry.file or entry.plays else nullcontext():
            return entry.make_with(self._read, *args, **kwargs)

    def describe(self, name: str) -> str:
        """The first line of the player's docstring, or of its file's."""
        entry = self._look_up(name)
        maker = self._maker_of(entry)
        text = maker.__doc__ or ""
        if not text or text.startswith(f"{maker.__name__}("):  # A dataclass makes one up.
            text = inspect.getmodule(maker).__doc__ or ""
        line = text.strip().partition("\n")[0]
        return f"{line} ({entry.source})".lstrip() if entry.file else line

    def _look_up(self, name: str | Path) -> Entry:
        return look_up(self._loaded.get(str(name), name), _unzipper, players=self._folder)

    def _read(self, path: Path, depth: int) -> Maker:
        if path.absolute() not in self._makers:
            self._makers[path.absolute()] = maker_in(path, depth, self._serial)
        return self._makers[path.absolute()]

    def _maker_of(self, entry: Entry) -> Maker:
        """With no rules to go by, a chart needs at least the rows that the lab's do."""
        refuse_if_flawed(entry)
        if not entry.path:
            return BUILT_IN[str(entry.source)]
        with other_threads_waiting(), in_folder(entry.within):
            maker = self._read(entry.path, entry.depth)
        chart_player = None if isinstance(maker, type) else maker()
        if isinstance(chart_player, ChartPlayer):
            chart_player.chart_for(LAB)
        return maker


def players_on_offer(rules: Rules) -> dict[str, str]:
    """Those that suit the rules, each with a line about it. No file is run to list it."""
    about = {
        name: (kind.__doc__ or "").partition("\n")[0]
        for name, kind in BUILT_IN.items()
        if rules.betting or not issubclass(kind, BETTING_PLAYERS)
    }
    files = files_in_players(PLAYERS)
    return about | {path.stem: "From the players folder." for path in files}
