"""People's names, as they are typed."""

from collections.abc import Iterable

from .width import printable

MAX_NAME = 500


def tidy_name(name: str) -> str:
    """Without stray spaces, or characters that cannot be shown."""
    return " ".join(printable(name).split())


def name_key(name: str) -> str:
    """Names that differ only in capitals or spaces belong to the same person."""
    return tidy_name(name).casefold()


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number if someone else has it: Ann, Ann#2, Ann#3."""
    keys = set(map(name_key, taken))
    name = name[:MAX_NAME]
    candidate, number = name, 1
    while name_key(candidate) in keys:
        number += 1
        candidate = f"{name}#{number}"
    return candidate
