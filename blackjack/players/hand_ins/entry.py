"""A player as a run needs it: a name, and a way to make a fresh one in any process."""

import os
import pickle
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ...core.errors import InputError
from ...core.player import Player
from ...core.rules import Rules
from ...core.seat import distinct_name
from ...system.files import read_start
from ...text.width import printable
from ..directory import BUILT_IN, PlayerDirectory, is_path, rename
from ..proxy import PlayerProxy
from ..spec import create_player, default_name, notices_for, split_spec, tell_apart, why_idle
from .find_player import find_player, fingerprint, working_folder
from .unzip import Unzipper

PlayerSource = str | os.PathLike[str] | Player | Callable[[], Player]


class Entry(NamedTuple):
    name: str
    source: str | Callable[[], Player]  # As on a command line, or a function that makes one.
    within: Path | None = None  # Where its path starts from, if not in the current folder.
    folder: Path | None = None  # Where it runs, if it needs a folder of its own.
    given: str = ""  # How to name it on a command line, if that can be done.
    sha256: str | None = None
    is_imported: bool = False  # So if it turns out to have no player in it, it is a helper.
    is_reference: bool = False  # A built-in player that a tournament shows for comparison.
    flaw: str = ""  # Why it cannot even be tried.

    @property
    def file(self) -> Path | None:
        """The file that its player is in. A built-in player has none."""
        if not isinstance(self.source, str) or self.is_reference or self.flaw:
            return None
        name = split_spec(self.source)[0]
        within = self.within or Path()
        if is_path(name):
            return within / name
        known = (within / "players" / f"{name}{suffix}" for suffix in (".py", ".csv"))
        return next(filter(os.path.isfile, known), None)

    def make(self) -> Player:
        if self.folder and self.folder != Path.cwd():
            in_folder = partial(_in_folder, self.folder)
            return PlayerProxy(in_folder(self._create), in_folder)
        return self._create()

    def _create(self) -> Player:
        if not isinstance(self.source, str):
            return self.source()
        if not self.is_reference:
            return create_player(self.source, None if self.within == Path.cwd() else self.within)
        player = BUILT_IN[self.source]()  # Even if a file has taken its name.
        rename(player, self.source)
        return player

    def name_for(self, player: Player) -> str:
        """The player's own name, if it has chosen one."""
        is_default = isinstance(self.source, str) and player.name == default_name(self.source)
        return self.name if is_default else str(player.name)


def _in_folder(folder: Path, work: Callable[[], Any]) -> Any:
    before = os.getcwd()
    os.chdir(folder)
    try:
        return work()
    finally:
        os.chdir(before)


def is_folder_or_zip(path: str) -> bool:
    return os.path.isdir(path) or path.lower().endswith(".zip")


def named_entries(specs: Sequence[str], unzipper: Unzipper, within: Path = Path()) -> list[Entry]:
    """Each spec is a player's name, a file, a folder or a zip, with any arguments."""
    entries = [_named_entry(spec, unzipper, within) for spec in specs]
    names = tell_apart(specs, [entry.name for entry in entries])
    return [entry._replace(name=name) for entry, name in zip(entries, names, strict=True)]


def _named_entry(spec: str, unzipper: Unzipper, within: Path) -> Entry:
    name, arguments = split_spec(spec)
    path, directory = within / name, PlayerDirectory(within / "players")
    if name not in directory.names and is_folder_or_zip(os.path.join(within, name)):
        entry = handed_in_entry(path, unzipper)
        if not arguments or entry.flaw:
            return entry._replace(given=spec)
        ending = spec[len(name) :]
        label = default_name(entry.name + ending)
        return entry._replace(name=label, source=f"{entry.source}{ending}", given=spec)
    if not is_path(name):
        directory.check_name(name)
    else:
        read_start(path, 0)  # If it is not there, say so before anything is played.
    entry = Entry(default_name(spec), spec, within.absolute(), given=spec)
    if not entry.file:
        return entry
    # Such a file runs in the current folder, unless only its own has the data that it names.
    folder = working_folder(entry.file, [Path.cwd(), entry.file.parent])
    own_folder = None if folder == Path.cwd() else folder
    return entry._replace(folder=own_folder, sha256=fingerprint([entry.file]))


def handed_in_entry(path: Path, unzipper: Unzipper, name: str = "") -> Entry:
    """The entry that is one student's folder or zip."""
    path = Path(os.path.abspath(path))
    name = name or (path.name if path.is_dir() else path.stem)
    unzipper.start_entry()
    try:
        player, root, files = find_player(path, name, unzipper)
    except InputError as error:
        return Entry(name, "", flaw=str(error))
    if player.is_dir():
        return Entry(name, str(player), sha256=fingerprint(files, root))
    folder = working_folder(player, [up for up in player.parents if up.is_relative_to(root)])
    source = str(player.relative_to(folder))
    return Entry(name, source, folder, folder, sha256=fingerprint(files, root))


def with_distinct_names(entries: Iterable[Entry]) -> list[Entry]:
    distinct: list[Entry] = []
    for entry in entries:
        name = distinct_name(printable(entry.name) or "?", [one.name for one in distinct])
        distinct.append(entry._replace(name=name))
    return distinct


def enter(
    sources: Sequence[PlayerSource], rules: Rules, unzipper: Unzipper
) -> tuple[list[Entry], list[str]]:
    """Return the entries, and any notices on how their charts were read."""
    if isinstance(sources, str) or not sources:
        raise InputError("a list of one or more players is needed")
    specs = [os.fspath(source) for source in sources if isinstance(source, str | os.PathLike)]
    named = iter(named_entries(specs, unzipper))
    entries: list[Entry] = []
    notices = []
    for source in sources:
        entry = next(named) if isinstance(source, str | os.PathLike) else Entry("", _maker(source))
        player = _sample(entry, rules)  # So that a bad one is refused at once.
        name = distinct_name(entry.name_for(player), [one.name for one in entries])
        entries.append(entry._replace(name=name))
        notices += notices_for(player, rules)
    return entries, notices


def refuse_if_flawed(entry: Entry) -> None:
    if entry.flaw:
        raise InputError(f"{entry.given or entry.name}: {entry.flaw}")


def check_portable(entries: list[Entry]) -> None:
    for entry in entries:
        try:
            pickle.dumps(entry)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            cure = "give its file's path, or use jobs=1"
            raise InputError(f"{entry.name} cannot be sent to a process: {cure}") from error


def _sample(entry: Entry, rules: Rules) -> Player:
    refuse_if_flawed(entry)
    player = entry.make()
    if not isinstance(player, Player):
        raise InputError(f"{entry.source!r} gives {player!r}, which is not a Player")
    reason = why_idle(player, rules)
    if reason:
        raise InputError(reason)
    return player


def _maker(source: object) -> Callable[[], Player]:
    if isinstance(source, Player):
        return partial(deepcopy, source)
    if not callable(source):
        raise InputError(f"{source!r} is not a player")
    return source
