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
from ...text.files import read_start
from ...text.width import printable
from ..directory import BUILT_IN, PlayerDirectory, create_player, notices_for, rename, why_idle
from ..proxy import PlayerProxy
from ..spec import default_name, is_path, split_spec, tell_apart
from .copies import copy_into, own_names
from .find_player import (
    contents,
    files_in,
    find_player,
    fingerprint,
    work_fingerprint,
    working_folder,
)
from .unzip import Unzipper
from .wrong_files import is_wrong_kind, why_no_player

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
    student: str | None = None  # Where a course site's names say who it is.
    student_id: str | None = None
    shown_as: str = ""
    own_file: str = "."  # How its author names it on a command line, in their own folder.
    root: Path | None = None  # That folder, as it is here.
    work: str = ""  # Entries whose files are identical have the same.

    @property
    def label(self) -> str:
        return self.shown_as or self.name

    @property
    def stand_in_notice(self) -> str | None:
        """If a file in the players folder has taken a built-in player's name."""
        name = split_spec(self.given)[0]
        if name not in BUILT_IN or not self.file or self.source != self.given:
            return None
        return f"{name} is the file players/{self.file.name} here, and not the built-in player."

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
        return self.label if is_default or self.student else str(player.name)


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
    if is_wrong_kind(path) and os.path.isfile(path):
        return Entry(path.stem, "", given=spec, flaw=why_no_player([path]), own_file=path.name)
    if not is_path(name):
        directory.check_name(name)
    else:
        read_start(path, 0)  # If it is not there, say so before anything is played.
    entry = Entry(default_name(spec), spec, within.absolute(), given=spec, own_file=spec)
    file = entry.file
    if not file:
        return entry
    # Such a file runs in the current folder, unless only its own has the data that it names.
    folder = working_folder(file, [Path.cwd(), file.parent])
    entry = entry._replace(folder=None if folder == Path.cwd() else folder)
    return _with_file(entry, file)._replace(own_file=file.name + spec[len(name) :])


def file_entry(path: Path) -> Entry:
    """The entry that is one file in a class's folder."""
    home = path.parent.absolute()
    return _with_file(Entry(path.stem, path.name, home, home), path)


def _with_file(entry: Entry, file: Path) -> Entry:
    digest = fingerprint([file])
    return entry._replace(sha256=digest, work=digest or "", own_file=file.name, root=file.parent)


def handed_in_entry(
    path: Path, unzipper: Unzipper, name: str = "", oldest_first: Sequence[str] = ()
) -> Entry:
    """The entry that is one student's folder or zip."""
    path = Path(os.path.abspath(path))
    entry = Entry(name or (path.name if path.is_dir() else path.stem), "")
    unzipper.start_entry()
    try:
        entry = entry._replace(own_file=_as_a_whole(path))
        latest = _with_latest_copies(path, unzipper)
        player, root, files = find_player(latest, entry.name, unzipper, oldest_first)
    except InputError as error:
        return entry._replace(flaw=str(error))
    entry = entry._replace(sha256=fingerprint(files, root), work=work_fingerprint(files), root=root)
    if player.is_dir():
        return entry._replace(source=str(player))
    if root == path:
        entry = entry._replace(own_file=player.relative_to(root).as_posix())
    folder = working_folder(player, [up for up in player.parents if up.is_relative_to(root)])
    return entry._replace(source=str(player.relative_to(folder)), within=folder, folder=folder)


def _as_a_whole(path: Path) -> str:
    """How its student would name all of a folder or a zip."""
    inside = contents(path) if path.is_dir() else [path]
    if len(inside) == 1 and (is_wrong_kind(inside[0]) or inside[0].suffix.lower() == ".zip"):
        return inside[0].name
    return "."


def _with_latest_copies(path: Path, unzipper: Unzipper) -> Path:
    """The folder itself, or else a copy in which player (1).py has replaced player.py."""
    files = files_in(path) if path.is_dir() else []
    renamed = own_names([file for file in files if file.parent == path])
    if not renamed:
        return path
    folder = unzipper.new_folder()
    copy_into(folder, {one: str(one.relative_to(path)) for one in files if one not in renamed})
    copy_into(folder, renamed)
    return folder


def stand_in_notices(entries: Iterable[Entry]) -> list[str]:
    return list(dict.fromkeys(filter(None, (entry.stand_in_notice for entry in entries))))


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
