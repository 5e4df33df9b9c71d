"""Players by name: the built-in ones, those in a folder, and any other file."""

import difflib
import inspect
import os
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import cast

from ..core.errors import InputError, Leave
from ..core.player import METHODS, Player, real_player
from ..core.rules import LAB, MIN_BET, Rules
from ..strategy.charts.reader import CHART_SUFFIXES, read_chart
from . import betting_systems, builtin, counters
from .betting_systems import BettingSystem
from .builtin import Basic
from .counters import Counter
from .loader import describe_failure, load_class
from .spec import arguments_of, default_name, given_name, is_path, split_spec

BUILT_IN: dict[str, type[Player]] = {
    "simple": builtin.Simple,
    "cautious": builtin.Cautious,
    "random": builtin.Random,
    "basic": builtin.Basic,
    "perfect": builtin.Perfect,
    "hilo": counters.Counter,
    "hiopt1": counters.HiOpt1,
    "hiopt2": counters.HiOpt2,
    "omega2": counters.Omega2,
    "zen": counters.Zen,
    "ko": counters.KnockOut,
    "martingale": betting_systems.Martingale,
    "paroli": betting_systems.Paroli,
    "oscar": betting_systems.Oscar,
    "1326": betting_systems.OneThreeTwoSix,
    "flat": betting_systems.Flat,
    "dalembert": betting_systems.DAlembert,
    "fibonacci": betting_systems.Fibonacci,
    "labouchere": betting_systems.Labouchere,
}
_serials = count(1)
LONGEST_SPEC = 10_000
BETTING_PLAYERS = (Counter, BettingSystem)  # Without bets, these are just `basic`.


class PlayerDirectory:
    """The built-in players and those in a folder, by name.

    A file is run only when its player is wanted, so a broken one harms no other.

    >>> PlayerDirectory().create("hilo", spread=4).name
    'hilo'
    """

    def __init__(self, folder: str | os.PathLike[str] = "players", is_brief: bool = False) -> None:
        """One that `is_brief` lets the next such take the place of the modules that it runs."""
        self._serial = 0 if is_brief else next(_serials)
        found = [*sorted(Path(folder).glob("*.csv")), *sorted(Path(folder).glob("*.py"))]
        self._paths = {path.stem: path for path in found if not path.name.startswith(("_", "."))}
        self._makers: dict[Path, Callable[..., Player]] = {}

    @property
    def names(self) -> list[str]:
        """The built-in players, then the files. A file takes the place of a built-in namesake."""
        return list(BUILT_IN | self._paths)

    def is_file(self, name: str) -> bool:
        """Whether this name stands for a file, and not for a built-in player."""
        return name in self._paths

    def load(self, path: str | os.PathLike[str]) -> str:
        """Add a .py file or a chart from anywhere, and return its name."""
        path = Path(path)
        self._makers[path] = _whole(_read(path, self._serial))
        self._paths[path.stem] = path
        return path.stem

    def create(self, name: str, /, *args: object, **kwargs: object) -> Player:
        """A new player, from its name or its path, with arguments for its constructor."""
        name = os.fspath(name)
        maker, path = self._find(name)
        try:
            if isinstance(maker, type) and issubclass(maker, BettingSystem):
                plays = kwargs.get("plays")
                if not isinstance(plays, Player | None):
                    kwargs["plays"] = create_player(str(plays))
            player = maker(*args, **kwargs)
            if not has_own_name(player):
                rename(player, path.stem if path else name)
            for method in METHODS:  # Any of these may be a property, and at fault.
                getattr(player, method)
        except (KeyboardInterrupt, Leave):
            raise
        except BaseException as error:
            _check_arguments(name, maker, args, kwargs)
            raise InputError(
                describe_failure(path, error) if path else f"{name}: {error}"
            ) from error
        return player

    def takes(self, name: str, argument: str) -> bool:
        """Whether the player's constructor takes this argument."""
        parameters = inspect.signature(self._find(name)[0]).parameters
        return argument in parameters or any(p.kind is p.VAR_KEYWORD for p in parameters.values())

    def describe(self, name: str) -> str:
        """The first line of the player's docstring, or of its file's."""
        maker, path = self._find(name)
        text = _whole(maker).__doc__ or ""
        if not text or text.startswith(f"{maker.__name__}("):  # A dataclass makes one up.
            text = inspect.getmodule(maker).__doc__ or ""
        line = text.strip().partition("\n")[0]
        return f"{line} ({path})".lstrip() if path else line

    def _find(self, name: str) -> tuple[Callable[..., Player], Path | None]:
        path = Path(name) if is_path(name) else self._paths.get(name)
        if path:
            if path not in self._makers:
                self._makers[path] = _read(path, self._serial)
            return self._makers[path], path
        self.check_name(name)
        return BUILT_IN[name], None

    def check_name(self, name: str) -> None:
        """Raise InputError, with the nearest name, unless there is such a player."""
        if name in self.names:
            return
        here = [
            path.name for path in Path().glob("*.*") if path.stem == name and is_path(path.name)
        ]
        nearest = here or difflib.get_close_matches(name[:100].lower(), self.names, 1, 0)
        raise InputError(f"no player is called {name!r}: did you mean {nearest[0]}?")


def _read(path: Path, serial: int) -> Callable[..., Player]:
    if path.suffix.lower() not in CHART_SUFFIXES and not os.path.isdir(path):
        return load_class(path, serial)
    chart = read_chart(path)

    def make() -> Player:
        """Plays a strategy chart."""
        return builtin.ChartPlayer(chart)

    return make


def _whole(maker: Callable[..., Player]) -> Callable[..., Player]:
    """With no rules to go by, a chart needs at least the rows that the lab's do."""
    if not isinstance(maker, type):
        cast(builtin.ChartPlayer, maker()).chart_for(LAB)
    return maker


def _check_arguments(
    name: str, maker: Callable[..., Player], args: tuple[object, ...], kwargs: dict[str, object]
) -> None:
    signature = inspect.signature(maker)
    try:
        signature.bind(*args, **kwargs)
    except TypeError as error:
        takes = ", ".join(signature.parameters) or "no arguments"
        raise InputError(f"{name}: {error}; it takes {takes}") from None


def has_own_name(player: Player) -> bool:
    return str(player.name) != type(player).__name__


def rename(player: Player, name: str) -> None:
    object.__setattr__(player, "name", name)  # It may be a frozen dataclass.


def create_player(spec: str, within: Path | None = None) -> Player:
    """Paths and the players folder are looked for `within` a folder, by default the current one."""
    if len(spec) > LONGEST_SPEC:
        raise InputError(
            f"{spec[:40]}...: a player is written in {LONGEST_SPEC:,} characters at most"
        )
    within = within or Path()
    name, texts = split_spec(spec)
    arguments = arguments_of(spec, texts)
    directory = PlayerDirectory(within / "players", is_brief=True)
    source = str(within / name) if is_path(name) else name
    if "name" in arguments and not directory.takes(source, "name"):
        del arguments["name"]
    player = directory.create(source, **arguments)
    has_made_own = "name" in arguments and player.name != default_name(name)
    if texts and not has_made_own and (given_name(texts) or player.name == default_name(name)):
        rename(player, default_name(spec))
    return player


def create_built_in(spec: str) -> Player:
    """Even if a file has taken its name."""
    name, texts = split_spec(spec)
    return BUILT_IN[name](**arguments_of(spec, texts))


def notices_for(player: Player, rules: Rules) -> list[str]:
    """Before play, refuse a chart that lacks rows or solve a missing one. Return any notices."""
    player = real_player(player)
    notices = player.chart_for(rules).notices(rules) if isinstance(player, Basic) else []
    return [*notices, *filter(None, [why_idle(player, rules)])]


def why_idle(player: Player, rules: Rules) -> str | None:
    player = real_player(player)
    has_unit = isinstance(player, Basic) and player.unit != MIN_BET
    if (isinstance(player, BETTING_PLAYERS) or has_unit) and not rules.betting:
        aim = "counts to bet" if isinstance(player, Counter) else "is a way to bet"
        return f"{player.name} {aim}, and {rules.name} rules have no bets: add --rules casino"
    return None


def players_on_offer(rules: Rules) -> dict[str, str]:
    """Those that suit the rules, each with a line about it. No file is run to list it."""
    about, directory = {}, PlayerDirectory()
    for name in directory.names:
        if directory.is_file(name):
            about[name] = "From the players folder."
        elif rules.betting or not issubclass(BUILT_IN[name], BETTING_PLAYERS):
            about[name] = directory.describe(name)
    return about


def files_named_by(spec: str, within: Path) -> list[Path]:
    """Those that making this player would read or run. Nothing is run to find out."""
    name, texts = split_spec(spec)
    files = [path for path in (within / "players").glob("*.*") if path.stem == name]
    if is_path(name) or (name not in BUILT_IN and not files):
        files = [within / name]
    plays = arguments_of(spec, texts).get("plays")
    return files if plays is None else files + files_named_by(str(plays), Path())
