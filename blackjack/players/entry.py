"""A player as a run needs it: a name, and a way to make a fresh one in any process."""

import inspect
import pickle
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError, Leave
from ..core.player import METHODS, Player
from ..core.seat import distinct_name
from ..strategy.charts.reader import read_chart
from ..text.width import printable
from .builtin import ChartPlayer
from .catalogue import BUILT_IN
from .hand_ins.own_files import OwnFiles
from .home import call_at_home, proxy_at_home
from .loader import describe_failure, load_class
from .spec import arguments_of, given_name
from .syntax import is_python
from .temporary_change import in_folder

Maker = Callable[..., Player]


def maker_in(path: Path, depth: int = 0, serial: int = 0) -> Maker:
    """Run a .py file afresh, or read anything else as a chart."""
    if is_python(path) and not path.is_dir():
        return load_class(path, depth, serial)
    chart = read_chart(path)

    def make() -> Player:
        """Plays a strategy chart."""
        return ChartPlayer(chart)

    return make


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
    own_file: str = "."  # Where there are no `files`, it stands in for their `own_name`.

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
    def depth(self) -> int:
        """How many folders lie between the top of its author's work and its file."""
        return self.files.player.count("/") if self.files else 0

    @property
    def played(self) -> list[Path]:
        return [self.files.root / name for name in self.files.played] if self.files else []

    @property
    def stand_in_notice(self) -> str | None:
        """If a file in the players folder has taken a built-in player's name."""
        name = self.given.partition(":")[0]
        if name not in BUILT_IN or not self.file:
            return None
        return f"{name} is the file players/{self.file.name} here, and not the built-in player."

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
        return self._replace(source=Path(player.name), within=player.parent, files=files)

    def with_candidates(self, candidates: Sequence[OwnFiles]) -> "Entry":
        several = tuple(candidates) if len(candidates) > 1 else ()
        return self.with_files(_most_likely(candidates)[0])._replace(candidates=several)

    def one_for_each_file(self) -> list["Entry"]:
        alone = self._replace(candidates=())
        return [alone.with_files(files) for files in self.candidates] or [self]

    @property
    def own_name(self) -> str:
        """How its author names it on a command line, in their own folder."""
        name = self.files.own_name if self.files else self.own_file
        return ":".join(filter(None, [name, ",".join(self.arguments)]))

    def name_for(self, player: Player) -> str:
        is_default = not callable(self.source) and player.name == self.default_name
        return self.label if is_default or self.shown_as else str(player.name)

    def make(self) -> Player:
        """A player that runs at home, and shares nothing with any other: its file is run again."""
        plays = {"plays": self.plays.make()} if self.plays else {}
        return proxy_at_home(self.make_with(maker_in, **plays))

    def make_with(
        self, read: Callable[[Path, int], Maker], /, *args: object, **kwargs: object
    ) -> Player:
        """The player itself, given a way to read a file, and more arguments for the constructor."""
        refuse_if_flawed(self)
        if callable(self.source):
            return call_at_home(self.source, self.source)
        if self.plays and "plays" not in kwargs:
            kwargs["plays"] = self.plays.make_with(maker_in)
        kwargs = arguments_of(self.given, self.arguments) | kwargs
        with in_folder(self.within) if self.path else nullcontext():
            player, is_named = construct(
                self._bare_name, self.path, lambda path: read(path, self.depth), args, kwargs
            )
        is_overruled = given_name(self.arguments) and "name" not in kwargs
        if is_overruled or not is_named:
            object.__setattr__(player, "name", self.default_name)  # It may be a frozen dataclass.
        return player


def construct(
    name: str,
    path: Path | None,
    read: Callable[[Path], Maker],
    args: tuple[object, ...],
    kwargs: dict[str, object],
) -> tuple[Player, bool]:
    """Return the player, and whether it has a name of its own. The watchdog looks for this call."""
    maker = read(path) if path else BUILT_IN[name]
    if "name" in kwargs and not _takes_name(maker):
        del kwargs["name"]
    try:
        player = call_at_home(maker, partial(maker, *args, **kwargs))
        for method in METHODS:  # Any of these may be a property, and at fault.
            getattr(player, method)
        return player, str(player.name) not in (type(player).__name__, name)
    except (KeyboardInterrupt, Leave):
        raise
    except BaseException as error:
        _check_arguments(name, maker, args, kwargs)
        raise InputError(describe_failure(path, error) if path else f"{name}: {error}") from error


def _takes_name(maker: Maker) -> bool:
    parameters = inspect.signature(maker).parameters
    return "name" in parameters or any(one.kind is one.VAR_KEYWORD for one in parameters.values())


def _check_arguments(
    name: str, maker: Maker, args: tuple[object, ...], kwargs: dict[str, object]
) -> None:
    signature = inspect.signature(maker)
    try:
        signature.bind(*args, **kwargs)
    except TypeError as error:
        takes = ", ".join(signature.parameters) or "no arguments"
        raise InputError(f"{name}: {error}; it takes {takes}") from None


def stand_in_notices(entries: Iterable[Entry]) -> list[str]:
    return list(dict.fromkeys(filter(None, (entry.stand_in_notice for entry in entries))))


def with_distinct_names(entries: Iterable[Entry]) -> list[Entry]:
    distinct: list[Entry] = []
    for entry in entries:
        name = distinct_name(printable(entry.name) or "?", [one.name for one in distinct])
        distinct.append(entry._replace(name=name))
    return distinct


def _most_likely(candidates: Sequence[OwnFiles]) -> list[OwnFiles]:
    """Without playing them: those of the first group that seem to be players, and are no bases."""
    likely = [one for one in candidates if one.is_likely] or list(candidates)
    first = [one for one in likely if one.group == likely[0].group]
    return [one for one in first if not one.is_base] or first


def refuse_if_flawed(entry: Entry) -> None:
    """A tournament plays each of several files in turn. Anything else needs to be told which."""
    flaw, rivals = entry.flaw, _most_likely(entry.candidates)
    if len(rivals) > 1:
        names = ", ".join(one.full_name for one in rivals)
        suffix = Path(rivals[0].player).suffix
        flaw = f"it has several players ({names}): give the path of one, or call it player{suffix}"
    if flaw:
        raise InputError(f"{entry.given or entry.name}: {flaw}")


def check_portable(entries: list[Entry]) -> None:
    for entry in entries:
        try:
            pickle.dumps(entry)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            cure = "give its file's path, or use jobs=1"
            raise InputError(f"{entry.name} cannot be sent to a process: {cure}") from error
