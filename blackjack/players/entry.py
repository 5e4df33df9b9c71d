"""A player as a run needs it: a name, and a way to make a fresh one in any process."""

import pickle
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError
from ..core.player import Player
from ..core.seat import distinct_name
from ..strategy.charts.reader import read_chart
from ..text.width import printable
from .builtin import ChartPlayer
from .catalogue import BUILT_IN
from .construction import Construction, Maker
from .hand_ins.own_files import OwnFiles
from .player_classes import missing_module
from .process import instances
from .process.loading import PlayerCode, enter
from .process.parent import PlayerProcess
from .process.processes import Processes
from .process.stand_in import Instance, LoadedFile, instance_behind
from .spec import arguments_of, given_name
from .syntax import is_python


@dataclass(frozen=True, eq=False)
class CopyOf:
    """Makes copies of an instance that a program has given us."""

    original: Player

    def __call__(self) -> Player:
        return deepcopy(self.original)


class Entry(NamedTuple):
    name: str
    source: str | Path | Maker  # A built-in player's name, a file, or what makes a player.
    arguments: tuple[str, ...] = ()  # As they were written: "limit=13".
    plays: "Entry | None" = None  # Who plays a betting system's hands.
    within: Path = Path()  # Where the path starts from, so that a message has it as it was typed.
    files: OwnFiles | None = None
    candidates: tuple[OwnFiles, ...] = ()  # One for each file that may be its player, if several.
    given: str = ""  # How to name it on a command line, if that can be done.
    flaw: str = ""  # Why it cannot even be tried.
    keeps_nothing: bool = False  # It is known only once a player has been made.
    is_reference: bool = False  # A built-in player that a tournament shows for comparison.
    shown_as: str = ""  # Its student's name, where that is known.
    own_name: str = "."  # How its author names it on a command line, in their own folder.

    @property
    def label(self) -> str:
        return self.shown_as or self.name

    @property
    def file(self) -> Path | None:
        """The file that its player is in. A built-in player has none."""
        return self.within / self.path if self.path else None

    @property
    def path(self) -> Path | None:
        return self.source if isinstance(self.source, Path) else None

    @property
    def code(self) -> PlayerCode | None:
        """The Python file that it is, or that plays its hands."""
        if self.plays:
            return self.plays.code
        if not (self.path and self.file and is_python(self.file)) or self.file.is_dir():
            return None
        depth = self.files.player.count("/") if self.files else 0
        return PlayerCode(self.file.resolve(), depth, self.path)

    @property
    def _original(self) -> Instance | None:
        """If it is a copy of a stand-in."""
        return instance_behind(self.source.original) if isinstance(self.source, CopyOf) else None

    @property
    def has_own_process(self) -> bool:
        return bool(self.code or self._original)

    @property
    def originals_process(self) -> PlayerProcess | None:
        """A copy is made beside its original, since they share a class and its modules."""
        return self._original.file.process if self._original else None

    @property
    def played(self) -> list[Path]:
        return [self.files.root / name for name in self.files.played] if self.files else []

    @property
    def notices(self) -> list[str]:
        """Where the file that plays may not be the one that was meant."""
        notices = []
        name = self.given.partition(":")[0]
        if name in BUILT_IN and self.file:
            file = f"players/{self.file.name}"
            notices.append(f"{name} is the file {file} here, and not the built-in player.")
        for files in self.candidates[1:]:
            module = missing_module(files.root / files.player, files.root)
            if module:
                reason = f"it needs the module {module}"
                notices.append(f"{printable(files.full_name)} is passed over, because {reason}.")
        return notices

    @property
    def _bare_name(self) -> str:
        return self.source.stem if isinstance(self.source, Path) else str(self.source)

    @property
    def default_name(self) -> str:
        """What its player is called, unless it has a name of its own."""
        written = ":".join(filter(None, [self._bare_name, ",".join(self.arguments)]))
        return given_name(self.arguments) or written

    def with_files(self, files: OwnFiles) -> "Entry":
        player = files.root / files.player
        return self._replace(
            source=Path(player.name), within=player.parent, files=files, own_name=files.own_name
        )

    def with_candidates(self, candidates: Sequence[OwnFiles]) -> "Entry":
        several = tuple(candidates) if len(candidates) > 1 else ()
        return self.with_files(candidates[0])._replace(candidates=several)

    def one_for_each_file(self) -> list["Entry"]:
        alone = self._replace(candidates=())
        return [alone.with_files(files) for files in self.candidates] or [self]

    @property
    def all_files(self) -> tuple[OwnFiles, ...]:
        """One for each file that may be its player, even if there is only one."""
        return self.candidates or ((self.files,) if self.files else ())

    @property
    def rival_files(self) -> list[OwnFiles]:
        """Its first group of player files. Only playing can tell which of them counts."""
        return [files for files in self.all_files if files.group == self.all_files[0].group]

    def name_for(self, player: Player) -> str:
        is_default = not callable(self.source) and player.name == self.default_name
        return self.label if is_default or self.shown_as else str(player.name)

    def seed_among_rivals(self, seed: str, times_made: Counter[Path | None]) -> str:
        """Two players from one file must not make the same random choices. This one is counted."""
        file = self.code.file if self.code else None
        times_made[file] += 1
        return seed if times_made[file] == 1 else f"{seed}/{times_made[file]}"

    def make(self, processes: Processes | None = None, seed: str | None = None) -> Player:
        """A player that shares nothing with any other. A Python file gets a new process."""
        refuse_if_flawed(self)
        if callable(self.source):
            return self.source()
        if self.plays:
            plays = self.plays._replace(name=self.label).make(processes, seed)
            return self.construction(plays=plays).make(self.maker())
        if self.code:
            process = (processes or Processes()).start(self.label)
            file = LoadedFile(self.code, process, seed)
            return file.new_stand_in(partial(instances.construct, self.construction()))
        return self.construction().make(self.maker())

    def for_own_process(self) -> "Entry":
        """The entry to send there with long work. In that process, it is an ordinary object."""
        make = self._original.work(deepcopy) if self._original else self._make_here
        return Entry(self.name, partial(instances.made_for_table, make))

    def make_in_own_process(self) -> Player:
        """This process must be one of ours, and it is the player's from now on."""
        return instances.made_for_table(self._make_here)

    def _make_here(self) -> Player:
        refuse_if_flawed(self)
        if self.plays:
            return self.construction(plays=self.plays._make_here()).make(self.maker())
        if self.code:
            enter(self.code)
            return instances.construct(self.construction(), afresh=True)
        return self.construction().make(self.maker())

    def construction(self, /, *args: object, **kwargs: object) -> Construction:
        """With any more arguments for its constructor."""
        kwargs = arguments_of(self.given, self.arguments) | kwargs
        is_name_given = bool(given_name(self.arguments))
        return Construction(self._bare_name, self.default_name, is_name_given, args, kwargs)

    def maker(self) -> Maker:
        """Of a built-in player or a chart."""
        if not self.path:
            return BUILT_IN[self._bare_name]
        chart = read_chart(self.path, self.within)

        def make() -> Player:
            """Plays a strategy chart."""
            return ChartPlayer(chart)

        return make


def file_notices(entries: Iterable[Entry]) -> list[str]:
    return list(dict.fromkeys(notice for entry in entries for notice in entry.notices))


def with_distinct_names(entries: Iterable[Entry]) -> list[Entry]:
    distinct: list[Entry] = []
    for entry in entries:
        name = distinct_name(printable(entry.name) or "?", [one.name for one in distinct])
        distinct.append(entry._replace(name=name))
    return distinct


def refuse_if_flawed(entry: Entry) -> None:
    """A tournament plays each of several files in turn. Anything else needs to be told which."""
    flaw, rivals = entry.flaw, entry.rival_files
    if len(rivals) > 1:
        names = ", ".join(one.full_name for one in rivals)
        suffix = Path(rivals[0].player).suffix
        flaw = f"it has several players ({names}): give the path of one, or call it player{suffix}"
    if flaw:
        raise InputError(f"{entry.given or entry.name}: {flaw}")


def check_portable(entries: list[Entry]) -> None:
    for entry in entries:
        try:
            if not entry.has_own_process:
                pickle.dumps(entry)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            cure = "give its file's path, or use jobs=1"
            raise InputError(f"{entry.name} cannot be sent to a process: {cure}") from error
