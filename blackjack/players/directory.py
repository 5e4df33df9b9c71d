"""The players that a program can make by name."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

from ..core.player import Player
from ..core.rules import LAB, Rules
from .builtin import ChartPlayer
from .catalogue import BETTING_PLAYERS, BUILT_IN
from .construction import summary_of
from .entry import Entry, refuse_if_flawed
from .hand_ins.unzip import Unzipper
from .lookup import PLAYERS, files_in_players, is_folder_or_zip, look_up
from .process import instances
from .process.generators import seed_for_inner_player
from .process.loading import PlayerCode, enter
from .process.processes import Processes
from .process.stand_in import LoadedFile, check_arguments
from .spec import split_spec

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
        self._running: WeakValueDictionary[Path, LoadedFile] = WeakValueDictionary()

    @property
    def names(self) -> list[str]:
        """The built-in players, then the files. A file takes the place of a built-in namesake."""
        files = [path.stem for path in files_in_players(self._folder)]
        return list(dict.fromkeys([*BUILT_IN, *files, *self._loaded]))

    def load(self, path: str | os.PathLike[str]) -> str:
        """Add a .py file or a chart from anywhere, and return its name."""
        path = Path(path).absolute()
        entry = self._look_up(path)
        if entry.code:
            self._file_of(entry, entry.code).load(instances.describe)
        else:
            _check_chart(entry)
        self._loaded[path.stem] = path
        return path.stem

    def create(self, name: str, /, *args: object, **kwargs: object) -> Player:
        """A new player, written as on the command line, with any more arguments for it.

        For a Python file it is a stand-in, and the player itself is in a process of its own.
        """
        entry = self._look_up(name)
        if entry.file and entry.code:
            check_arguments(name, args, kwargs)
            make = partial(instances.construct, entry.construction(*args, **kwargs))
            return self._file_of(entry, entry.code).new_stand_in(make)
        plays = kwargs.get("plays", entry.plays.given if entry.plays else None)
        if isinstance(plays, str | os.PathLike):
            kwargs["plays"] = self.create(os.fspath(plays))
        return entry.construction(*args, **kwargs).make(entry.maker())

    def _look_up(self, name: str | Path) -> Entry:
        entry = look_up(self._loaded.get(str(name), name), _unzipper, players=self._folder)
        refuse_if_flawed(entry)
        return entry

    def _file_of(self, entry: Entry, code: PlayerCode) -> LoadedFile:
        """Instances of one file share a process."""
        named, _ = split_spec(entry.given)
        key = Path(named).resolve() if is_folder_or_zip(named) else code.file  # A zip's is new.
        file = self._running.get(key)
        if not (file and file.process.is_usable):
            name = code.file.stem
            file = LoadedFile(code, Processes().start(name), seed_for_inner_player(name))
            self._running[key] = file
        return file

    def __getstate__(self) -> dict[str, object]:
        """A copy, as for a worker, starts processes of its own."""
        return {"_folder": self._folder, "_loaded": self._loaded}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, _running=WeakValueDictionary())


def describe(name: str, copy: Callable[[Entry], Entry] = lambda entry: entry) -> str:
    """A line about a player. A Python file's `copy` is run, so this must be a process for it."""
    entry = look_up(name, _unzipper)
    refuse_if_flawed(entry)
    if not entry.path:
        return summary_of(entry.maker())
    if entry.code:
        code = copy(entry).code
        assert code
        enter(code._replace(shown=entry.path))
        summary = instances.describe()
    else:
        _check_chart(entry)
        summary = summary_of(entry.maker())
    return f"{summary} ({entry.path})".lstrip()


def _check_chart(entry: Entry) -> None:
    """With no rules to go by, a chart needs at least the rows that the lab's do."""
    player = entry.maker()()
    if isinstance(player, ChartPlayer):
        player.chart_for(LAB)


def players_on_offer(rules: Rules) -> dict[str, str]:
    """Those that suit the rules, each with a line about it. No file is run to list it."""
    about = {
        name: (kind.__doc__ or "").partition("\n")[0]
        for name, kind in BUILT_IN.items()
        if rules.betting or not issubclass(kind, BETTING_PLAYERS)
    }
    files = files_in_players(PLAYERS)
    return about | {path.stem: "From the players folder." for path in files}
