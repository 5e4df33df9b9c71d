"""A player as it is written on a command line: `careful.py:limit=13,bold=True`."""

import ast
import os
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from warnings import catch_warnings, simplefilter

from ..core.errors import InputError
from ..strategy.charts.reader import CHART_SUFFIXES
from ..text.width import printable

PLAYER_SUFFIXES = (".py", ".zip", *CHART_SUFFIXES)
LONGEST_SPEC = 10_000
SYSTEMS_OWN = ("unit", "insure", "name")  # The arguments of a betting system, besides `plays`.
_ARGUMENT = re.compile(r"[:,](?=[A-Za-z_]\w*=)")


def is_path(name: str) -> bool:
    return name.lower().endswith(PLAYER_SUFFIXES) or os.path.basename(name) != name


def arguments_of(spec: str, texts: Sequence[str]) -> dict[str, object]:
    arguments: dict[str, object] = {}
    for text in texts:
        key, _, value = text.partition("=")
        if key in arguments:
            raise InputError(f"{spec}: {key} is given twice")
        arguments[key] = _literal(value)
    return arguments


def given_name(texts: Sequence[str]) -> str | None:
    name = next((text[len("name=") :] for text in texts if text.startswith("name=")), None)
    if name is not None and not printable(name).strip():
        raise InputError("name= needs a name to show")
    return name


def tell_apart(names: Sequence[str], files: Sequence[Path | None]) -> list[str]:
    """Files of one name in different folders go by their folders: one/player.py is `one`."""
    paths = [Path(os.path.abspath(file)) if file else None for file in files]
    folders_by_name = defaultdict(set)
    for name, path in zip(names, paths, strict=True):
        folders_by_name[name].add(path and path.parent)
    return [
        path.parent.name + name.removeprefix(path.stem)
        if path and len(folders_by_name[name]) > 1 and name.startswith(path.stem)
        else name
        for name, path in zip(names, paths, strict=True)
    ]


def split_plays(spec: str) -> tuple[list[str], str]:
    """A betting system's arguments, and the player that `plays=` names with its own.

    After that player's colon, a comma goes back to the system only for an argument that it takes.
    """
    arguments: list[str] = []
    plays, is_in_plays = "", False
    for sign, text in re.findall(r"([:,])([A-Za-z_]\w*=.*?)(?=[:,][A-Za-z_]\w*=|$)", spec, re.S):
        key, _, value = text.partition("=")
        is_systems = sign == "," and (key in SYSTEMS_OWN or not split_spec(plays)[1])
        if is_in_plays and not is_systems:
            plays += sign + text
            arguments[-1] += sign + text
            continue
        arguments.append(text)
        is_in_plays = key == "plays"
        if is_in_plays:
            plays = value
    return arguments, plays


def split_spec(spec: str) -> tuple[str, list[str]]:
    if len(spec) > LONGEST_SPEC:
        raise InputError(
            f"{spec[:40]}...: a player is written in {LONGEST_SPEC:,} characters at most"
        )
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
