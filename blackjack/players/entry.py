"""Players as a run needs them: a name, and a way to make a fresh one in any process."""

import os
import pickle
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError
from ..core.player import Player
from ..core.rules import Rules
from ..core.seat import distinct_name
from .directory import BUILT_IN, rename
from .spec import create_player, notices_for, tell_apart, why_idle

PlayerSource = str | os.PathLike[str] | Player | Callable[[], Player]


class Entry(NamedTuple):
    name: str
    source: str | Callable[[], Player]  # As on a command line, or a function that makes one.
    within: Path | None = None  # Where its path starts from, if not in the current folder.
    is_imported: bool = False  # So if it turns out to have no player in it, it is a helper.
    is_reference: bool = False  # A built-in player that a tournament shows for comparison.
    flaw: str = ""  # Why it cannot even be tried.

    def make(self) -> Player:
        if not isinstance(self.source, str):
            return self.source()
        if not self.is_reference:
            return create_player(self.source, self.within)
        player = BUILT_IN[self.source]()  # Even if a file has taken its name.
        rename(player, self.source)
        return player


def enter(sources: Sequence[PlayerSource], rules: Rules) -> tuple[list[Entry], list[str]]:
    """Return the entries, and any notices on how their charts were read."""
    if isinstance(sources, str) or not sources:
        raise InputError("a list of one or more players is needed")
    unnamed = [Entry("", _source(source), Path.cwd()) for source in sources]
    samples = [_sample(entry, rules) for entry in unnamed]  # So that a bad one is refused at once.
    specs = [entry.source if isinstance(entry.source, str) else "" for entry in unnamed]
    names = tell_apart(specs, [str(player.name) for player in samples])
    entries: list[Entry] = []
    for entry, name in zip(unnamed, names, strict=True):
        entries.append(entry._replace(name=distinct_name(name, [one.name for one in entries])))
    return entries, [notice for player in samples for notice in notices_for(player, rules)]


def check_portable(entries: list[Entry]) -> None:
    for entry in entries:
        try:
            pickle.dumps(entry)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            cure = "give its file's path, or use jobs=1"
            raise InputError(f"{entry.name} cannot be sent to a process: {cure}") from error


def _sample(entry: Entry, rules: Rules) -> Player:
    player = entry.make()
    if not isinstance(player, Player):
        raise InputError(f"{entry.source!r} gives {player!r}, which is not a Player")
    reason = why_idle(player, rules)
    if reason:
        raise InputError(reason)
    return player


def _source(source: PlayerSource) -> str | Callable[[], Player]:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    if isinstance(source, Player):
        return partial(deepcopy, source)
    if not callable(source):
        raise InputError(f"{source!r} is not a player")
    return source
