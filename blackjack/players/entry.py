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
from .spec import create_player, notices_for, tell_apart, why_idle

PlayerSource = str | os.PathLike[str] | Player | Callable[[], Player]


@dataclass(frozen=True)
class Entrant:
    name: str
    make: Callable[[], Player]
    notices: list[str]  # On how its chart was read.


def enter(sources: Sequence[PlayerSource], rules: Rules) -> list[Entrant]:
    if isinstance(sources, str) or not sources:
        raise InputError("a list of one or more players is needed")
    makers = list(map(_maker, sources))
    specs = [
        os.fspath(source) if isinstance(source, str | os.PathLike) else "" for source in sources
    ]
    samples = [_sample(make, rules) for make in makers]  # So that a bad one is refused at once.
    entrants: list[Entrant] = []
    names = tell_apart(specs, [str(player.name) for player in samples])
    for name, make, player in zip(names, makers, samples, strict=True):
        name = distinct_name(name, [entrant.name for entrant in entrants])
        entrants.append(Entrant(name, make, notices_for(player, rules)))
    return entrants


def check_portable(entrants: list[Entrant]) -> None:
    for entrant in entrants:
        try:
            pickle.dumps(entrant)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            cure = "give its file's path, or use jobs=1"
            raise InputError(f"{entrant.name} cannot be sent to a process: {cure}") from error


def _sample(make: Callable[[], Player], rules: Rules) -> Player:
    player = make()
    if not isinstance(player, Player):
        raise InputError(f"{make!r} gives {player!r}, which is not a Player")
    if reason := why_idle(player, rules):
        raise InputError(reason)
    return player


def _maker(source: PlayerSource) -> Callable[[], Player]:
    if isinstance(source, str | os.PathLike):
        return partial(create_player, os.fspath(source), Path.cwd())
    if isinstance(source, Player):
        return partial(deepcopy, source)
    if not callable(source):
        raise InputError(f"{source!r} is not a player")
    return source
