"""The one way from a name or a path to a player. docs/players.md gives the order."""

import difflib
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from ..core.errors import InputError
from ..core.player import Player, has_own, real_player
from ..core.rules import CASINO, LAB, Rules
from ..core.seat import distinct_name
from ..text.files import read_start
from .betting_systems import BettingSystem
from .catalogue import BUILT_IN, notices_for, why_idle
from .entry import CopyOf, Entry
from .hand_ins.entries import file_entry, handed_in_entry
from .hand_ins.unzip import Unzipper
from .hand_ins.wrong_files import is_wrong_kind, why_no_player
from .misnamed import misnamed_methods
from .process.generators import seed_text
from .process.processes import Processes
from .spec import is_path, split_plays, split_spec, tell_apart

PlayerSource = str | os.PathLike[str] | Player | Callable[[], Player]
PLAYERS = Path("players")
SEED = 1  # For a player whose figure is exact, and so is asked for with no seed.


def look_up(
    source: PlayerSource, unzipper: Unzipper, within: Path = Path(), players: Path = PLAYERS
) -> Entry:
    """No player's code is run. Paths, and the `players` folder, start from `within`."""
    if not isinstance(source, str | os.PathLike):
        return Entry("", _maker(source))
    spec = os.fspath(source)
    name, arguments = split_spec(spec)
    path = _path_for(name, within, players)
    entry = _entry_at(path, unzipper, within) if path else Entry(name, name, own_name=name)
    if not path and issubclass(BUILT_IN[name], BettingSystem):
        arguments, plays = split_plays(spec)
        entry = entry._replace(plays=look_up(plays, unzipper, within, players) if plays else None)
    if entry.flaw:
        return entry._replace(given=spec)
    entry = entry._replace(arguments=tuple(arguments), given=spec)
    default_name = entry._replace(source=entry.name).default_name
    return entry._replace(name=default_name)


def _path_for(name: str, within: Path, players: Path) -> Path | None:
    """The file, folder or zip that is meant, or None for a built-in player."""
    if is_path(name):
        # A note names the file as it was handed in, and its student may keep it in players/.
        is_here = os.path.lexists(within / name) or os.path.basename(name) != name
        if not is_here and os.path.isfile(within / players / name):
            return players / name
        return Path(name)
    found = [
        players / file.name for file in files_in_players(within / players) if file.stem == name
    ]
    if name in BUILT_IN and not found:
        return None
    if name and name not in BUILT_IN and os.path.exists(within / name):
        found.append(Path(name))
    if len(found) > 1:
        both = " or ".join(os.path.join(os.curdir, path) for path in found)
        raise InputError(f"{name} could mean {both}: give the path of one")
    if not found:
        raise InputError(
            f"no player is called {name!r}: did you mean {_nearest(name, within, players)}?"
        )
    return found[0]


def files_in_players(folder: Path) -> list[Path]:
    found = [*sorted(folder.glob("*.csv")), *sorted(folder.glob("*.py"))]
    return [path for path in found if not path.name.startswith(("_", "."))]


def _nearest(name: str, within: Path, players: Path) -> str:
    here = [path.name for path in within.glob("*.*") if path.stem == name and is_path(path.name)]
    names = [*BUILT_IN, *(path.stem for path in files_in_players(within / players))]
    return (here or difflib.get_close_matches(name[:100].lower(), names, 1, 0))[0]


def _entry_at(path: Path, unzipper: Unzipper, within: Path) -> Entry:
    whole = within / path
    if is_folder_or_zip(whole):
        return handed_in_entry(whole, unzipper)
    read_start(whole, 0)  # If it is not there, say so before anything is played.
    if is_wrong_kind(path):
        return Entry(path.stem, "", flaw=why_no_player([path]), own_name=path.name)
    return file_entry(path, within)


def is_folder_or_zip(path: str | Path) -> bool:
    return os.path.isdir(path) or str(path).lower().endswith(".zip")


def _maker(source: object) -> Callable[[], Player]:
    if isinstance(source, Player):
        return CopyOf(source)
    if not callable(source):
        raise InputError(f"{source!r} is not a player")
    return source


def named_entries(
    sources: Sequence[PlayerSource], unzipper: Unzipper, within: Path = Path()
) -> list[Entry]:
    """Files of one name in different folders go by their folders."""
    if isinstance(sources, str) or not sources:
        raise InputError("a list of one or more players is needed")
    entries = [look_up(source, unzipper, within) for source in sources]
    files = [entry.file if entry.name == entry.default_name else None for entry in entries]
    names = tell_apart([entry.name for entry in entries], files)
    return [entry._replace(name=name) for entry, name in zip(entries, names, strict=True)]


class LoadedPlayers:
    """One of each has been made, so that a bad one is refused at once and its bets are known."""

    def __init__(
        self,
        sources: Sequence[PlayerSource],
        processes: Processes | None = None,
        will_be_remade: bool = False,
    ) -> None:
        """If they `will_be_remade` for the run, the processes for that are started meanwhile."""
        self.processes = processes = processes or Processes()
        self._unzipper = Unzipper()  # What it unpacks lasts as long as it does.
        self.entries: list[Entry] = []
        self.players: list[Player] = []
        for entry in named_entries(sources, self._unzipper):
            if will_be_remade and entry.code:
                processes.start_spares(2)  # The first is for now.
            player = entry.make(processes, seed_text(SEED))
            if not isinstance(player, Player):
                raise InputError(f"{entry.source!r} gives {player!r}, which is not a Player")
            name = distinct_name(entry.name_for(player), [one.name for one in self.entries])
            keeps_nothing = real_player(player).keeps_nothing is True
            self.entries.append(entry._replace(name=name, keeps_nothing=keeps_nothing))
            self.players.append(player)

    def check_for(self, rules: Rules) -> list[str]:
        """Refuse any that cannot play by these rules, and return the notices about the rest."""
        notices = []
        for entry, player in zip(self.entries, self.players, strict=True):
            reason = why_idle(player, rules)
            if reason:
                raise InputError(reason)
            notices += notices_for(player, rules)
            notices += [f"{entry.name}: {sentence}" for sentence in misnamed_methods(entry)]
        return notices


def usual_rules(players: Sequence[Player]) -> Rules:
    """For when none are given: the casino's if anyone bets or counts, and otherwise the lab's."""
    return CASINO if any(has_own(player, "bet") for player in players) else LAB


def create_built_in(spec: str) -> Player:
    """Even if a file has taken its name."""
    name, arguments = split_spec(spec)
    return Entry(name, name, tuple(arguments), given=spec).make()


def files_named_by(spec: str, within: Path) -> list[Path]:
    """Those that making this player would read or run, even if they are not there now."""
    name, _ = split_spec(spec)
    try:
        path = _path_for(name, within, PLAYERS)
    except InputError:
        path = Path(name)
    if path:
        return [within / path]
    _, plays = split_plays(spec)
    return files_named_by(plays, within) if plays else []


def with_full_path(spec: str) -> str:
    """So that a player's file is found again from any folder."""
    name, _ = split_spec(spec)
    path = _path_for(name, Path(), PLAYERS)
    if path:
        return os.path.abspath(path) + spec[len(name) :]
    _, plays = split_plays(spec)
    return spec.replace(f"plays={plays}", f"plays={with_full_path(plays)}") if plays else spec
