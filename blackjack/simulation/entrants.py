"""Players as a run needs them: a name, and a way to make a fresh one in any process."""

import os
import pickle
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..core.errors import InputError
from ..core.player import Player
from ..core.rules import Rules
from ..core.seat import distinct_name
from ..players.spec import check_chart, create_player, tell_apart, why_idle

PlayerSource = str | os.PathLike[str] | Player | Callable[[], Player]


@dataclass(frozen=True)
class Entrant:
    name: str
    make: Callable[[], Player]


def enter(sources: Sequence[PlayerSource], rules: Rules) -> list[Entrant]:
    if isinstance(sources, str) or not sources:
        raise InputError("a list of one or more players is needed")
    makers = list(map(_maker, sources))
    specs = [
        os.fspath(source) if isinstance(source, str | os.PathLike) else "" for source in sources
    ]
    names: list[str] = []
    for name in tell_apart(specs, [_checked_name(make, rules) for make in makers]):
        names.append(distinct_name(name, names))
    return list(map(Entrant, names, makers))


def check_portable(entrants: list[Entrant]) -> None:
    for entrant in entrants:
        try:
            pickle.dumps(entrant)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            cure = "give its file's path, or use jobs=1"
            raise InputError(f"{entrant.name} cannot be sent to a process: {cure}") from error


def _checked_name(make: Callable[[], Player], rules: Rules) -> str:
    player = make()  # So that a bad one is refused at once.
    if not isinstance(player, Player):
        raise InputError(f"{make!r} gives {player!r}, which is not a Player")
    check_chart(player, rules)
    if reason := why_idle(player, rules):
        raise InputError(reason)
    return str(player.name)


def _maker(source: PlayerSource) -> Callable[[], Player]:
    if isinstance(source, str | os.PathLike):
        return partial(create_player, os.fspath(source), Path.cwd())
    if isinstance(source, Player):
        return partial(deepcopy, source)
    if not callable(source):
        raise InputError(f"{source!r} is not a player")
    return source
