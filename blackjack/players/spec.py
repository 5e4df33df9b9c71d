"""A player as it is written on a command line: `careful.py:limit=13,bold=True`."""

import ast
import os
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from warnings import catch_warnings, simplefilter

from ..core.errors import InputError
from ..core.player import Player, real_player
from ..core.rules import MIN_BET, Rules
from ..text.width import printable
from .betting_systems import BettingSystem
from .builtin import Basic
from .counters import Counter
from .directory import BUILT_IN, PLAYER_SUFFIXES, PlayerDirectory, is_path, rename

BETTING_PLAYERS = (Counter, BettingSystem)  # Without bets, these are just `basic`.
LONGEST_SPEC = 10_000
_ARGUMENT = re.compile(r"[:,](?=[A-Za-z_]\w*=)")


def create_player(spec: str, within: Path | None = None) -> Player:
    """Paths and the players folder are looked for `within` a folder, by default the current one."""
    if len(spec) > LONGEST_SPEC:
        raise InputError(
            f"{spec[:40]}...: a player is written in {LONGEST_SPEC:,} characters at most"
        )
    within = within or Path()
    name, texts = split_spec(spec)
    arguments = _arguments(spec, texts)
    directory = PlayerDirectory(within / "players", is_brief=True)
    source = str(within / name) if is_path(name) else name
    if "name" in arguments and not directory.takes(source, "name"):
        del arguments["name"]
    player = directory.create(source, **arguments)
    has_made_own = "name" in arguments and player.name != default_name(name)
    if texts and not has_made_own and (_given_name(texts) or player.name == default_name(name)):
        rename(player, default_name(spec))
    return player


def create_built_in(spec: str) -> Player:
    """Even if a file has taken its name."""
    name, texts = split_spec(spec)
    return BUILT_IN[name](**_arguments(spec, texts))


def _arguments(spec: str, texts: list[str]) -> dict[str, object]:
    arguments: dict[str, object] = {}
    for text in texts:
        key, _, value = text.partition("=")
        if key in arguments:
            raise InputError(f"{spec}: {key} is given twice")
        arguments[key] = _literal(value)
    return arguments


def _given_name(texts: list[str]) -> str | None:
    name = next((text[len("name=") :] for text in texts if text.startswith("name=")), None)
    if name is not None and not printable(name).strip():
        raise InputError("name= needs a name to show")
    return name


def default_name(spec: str) -> str:
    name, texts = split_spec(spec)
    if is_path(name):
        name = Path(name).stem
    if texts:
        name += ":" + ",".join(texts)
    return _given_name(texts) or name


def tell_apart(specs: Sequence[str], names: Sequence[str]) -> list[str]:
    """Files of one name in different folders go by their folders: one/player.py is `one`."""
    paths = [Path(os.path.abspath(split_spec(spec)[0])) for spec in specs]
    folders_by_name = defaultdict(set)
    for name, path in zip(names, paths, strict=True):
        folders_by_name[name].add(path.parent)
    return [
        path.parent.name + name.removeprefix(path.stem)
        if len(folders_by_name[name]) > 1
        and is_path(split_spec(spec)[0])
        and name == default_name(spec)
        else name
        for spec, name, path in zip(specs, names, paths, strict=True)
    ]


def split_spec(spec: str) -> tuple[str, list[str]]:
    # Only a colon before `word=` starts the arguments, so C:\players\a.py is just a path.
    if os.path.isfile(spec):
        return spec, []
    start = re.search(r":(?=[A-Za-z_]\w*=)", spec)
    if start:
        return spec[: start.start()], _ARGUMENT.split(spec[start.end() :])
    if ":" in spec[2:] and not os.path.exists(spec) and not spec.endswith(PLAYER_SUFFIXES):
        raise InputError(f"{spec}: write arguments as name=value, like careful.py:limit=13")
    return spec, []


def _literal(text: str) -> object:
    """A number, True, a list and so on if it reads as one, and otherwise the text itself."""
    try:
        with catch_warnings():
            simplefilter("ignore")
            return ast.literal_eval({"true": "True", "false": "False"}.get(text, text))
    except (ValueError, SyntaxError, TypeError, OverflowError, RecursionError, MemoryError):
        return text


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
