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

PLAYER_SUFFIXES = (".py", *CHART_SUFFIXES)
_ARGUMENT = re.compile(r"[:,](?=[A-Za-z_]\w*=)")


def is_path(name: str) -> bool:
    return name.lower().endswith(PLAYER_SUFFIXES) or os.path.basename(name) != name


def arguments_of(spec: str, texts: list[str]) -> dict[str, object]:
    arguments: dict[str, object] = {}
    for text in texts:
        key, _, value = text.partition("=")
        if key in arguments:
            raise InputError(f"{spec}: {key} is given twice")
        arguments[key] = _literal(value)
    return arguments


def given_name(texts: list[str]) -> str | None:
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
    return given_name(texts) or name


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
