"""Reading the JSON files that we save for people, with one clear line for any that is damaged."""

import json
from pathlib import Path
from typing import Any

from ..core.errors import InputError, whole_number
from .files import read_start

LARGEST_JSON = 1_000_000
HUGE = 10**17


def read_json_bytes(path: Path) -> bytes:
    """One byte more than the limit at most, so that `open_json` can refuse a file that is over."""
    return read_start(path, LARGEST_JSON + 1)


def open_json(data: bytes, format_name: str, version: int, what: str) -> dict[str, Any]:
    """The contents of a file in this format, if it is of this version or an earlier one."""
    if len(data) > LARGEST_JSON:
        raise InputError(f"the file is over 1 MB, too large for a {what}")
    not_json = f"this is not a {what}, or it is damaged: it is not JSON"
    try:
        saved = json.loads(data)
    except json.JSONDecodeError as error:
        raise InputError(f"{not_json} at line {error.lineno}, column {error.colno}") from None
    except (ValueError, RecursionError):
        raise InputError(not_json) from None
    if not isinstance(saved, dict) or saved.get("format") != format_name:
        raise InputError(f"this is not a {what}")
    if type(saved.get("version")) is int and saved["version"] > version:
        raise InputError(f"a newer release wrote this {what}: upgrade to open it")
    return saved


def member(saved: Any, key: str, *kinds: type) -> Any:
    if not isinstance(saved, dict) or key not in saved:
        raise InputError(f"{key!r} is missing")
    if type(saved[key]) not in kinds:
        raise InputError(f"{key!r} is of the wrong kind")
    return saved[key]


def whole_member(saved: Any, key: str, least: int) -> int:
    return whole_number(key, member(saved, key, int), least, HUGE)


def number_member(saved: Any, key: str) -> float:
    number = member(saved, key, int, float)
    if not -HUGE <= number <= HUGE:
        raise InputError(f"{key!r} is out of range")
    return float(number)
