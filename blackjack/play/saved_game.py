"""The saved game's format. docs/playing.md describes it, and every later release must read it."""

import json
from dataclasses import asdict, fields
from typing import Any

from ..core.errors import InputError, whole_number
from ..core.rules import Rules
from ..text.width import printable
from .scoreboard import MAX_GUESTS, MAX_NAME, Guest, Night

FORMAT, VERSION = "blackjack saved game", 1
MAX_BYTES = 1_000_000
HUGE = 10**17
# A guest's numbers, each with the least that it can be.
NUMBERS = {"wins": 0, "losses": 0, "ties": 0, "net": -HUGE, "bet": 0, "streak": 0, "matches_won": 0}
HABIT = ("situation", "played", "better", "times", "cost")


def encode(night: Night) -> bytes:
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "rules": asdict(night.rules),
        "bankroll": night.bankroll,
        "match_rounds": night.length,
        "rounds": night.rounds,
        "counts_asked": night.counts_asked,
        "counts_right": night.counts_right,
        "folder": night.folder,
        "players": [_guest_fields(guest) for guest in night.guests],
    }
    return json.dumps(saved).encode() + b"\n"


def _guest_fields(guest: Guest) -> dict[str, object]:
    return {
        "name": guest.name,
        "bot": guest.bot,
        "seated": guest.is_seated,
        "purse": guest.purse,
        **{key: getattr(guest, key) for key in NUMBERS},
        "luck": guest.record.luck,
        "decisions": guest.record.decisions,
        "cost_per_unit": guest.record.cost_per_unit,
        "habits": [
            dict(zip(HABIT, (*habit, *figures), strict=True))
            for habit, figures in guest.record.habits.items()
        ],
    }


def decode(data: bytes) -> Night:
    if len(data) > MAX_BYTES:
        raise InputError("the file is over 1 MB, too large for a saved game")
    try:
        saved = json.loads(data)
    except (ValueError, RecursionError):
        raise InputError("this is not a saved game, or it is damaged: it is not JSON") from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise InputError("this is not a saved game")
    if type(version := saved.get("version")) is int and version > VERSION:
        raise InputError("a newer release saved this game: upgrade to open it")
    try:
        return _night(saved)
    except InputError as error:
        raise InputError(f"the saved game is damaged: {error!s:.200}") from None


def _night(saved: dict[str, Any]) -> Night:
    _number(saved, "version", 1)
    has_length = _get(saved, "match_rounds", int, type(None)) is not None
    length = _number(saved, "match_rounds", 1) if has_length else None
    night = Night(_rules(_get(saved, "rules", dict)), length, _number(saved, "bankroll", 1))
    night.rounds = _number(saved, "rounds", 0)
    night.counts_asked = _number(saved, "counts_asked", 0)
    night.counts_right = _number(saved, "counts_right", 0)
    night.folder = _get(saved, "folder", str)
    night.guests = [_guest(player, night) for player in _get(saved, "players", list)]
    if not len(night.guests) == len({guest.name for guest in night.guests}) <= MAX_GUESTS:
        raise InputError(f"it must have {MAX_GUESTS} players at most, with different names")
    night.rules.check_table_size(len(night.seated))
    if not night.people:
        raise InputError("no person is seated")
    return night


def _rules(saved: dict[str, Any]) -> Rules:
    """A rule that is not there is newer than the file, and so has its default."""
    kinds = {field.name: type(field.default) for field in fields(Rules)}
    for key in saved:
        if key not in kinds:
            raise InputError(f"there is no rule called {key!r}")
        _get(saved, key, *((int, float) if kinds[key] is float else (kinds[key],)))
    return Rules(**saved)


def _guest(saved: Any, night: Night) -> Guest:
    guest = Guest(_get(saved, "name", str), _get(saved, "bot", str, type(None)))
    if not 0 < len(guest.name) <= MAX_NAME + len(f"#{MAX_GUESTS}"):
        raise InputError("a name is empty or too long")
    guest.is_seated = _get(saved, "seated", bool)
    for key, least in NUMBERS.items():
        setattr(guest, key, _number(saved, key, least))
    if night.starting_purse(guest) is not None:
        guest.purse = _number(saved, "purse", 0)
    record = guest.record
    record.luck, record.cost_per_unit = _units(saved, "luck"), _units(saved, "cost_per_unit")
    record.decisions = _number(saved, "decisions", 0)
    for habit in _get(saved, "habits", list):
        situation, played, better = (printable(_get(habit, key, str)) for key in HABIT[:3])
        record.habits[situation, played, better] = _number(habit, "times", 1), _units(habit, "cost")
    return guest


def _units(saved: Any, key: str) -> float:
    if not -HUGE <= (units := _get(saved, key, int, float)) <= HUGE:
        raise InputError(f"{key!r} is out of range")
    return float(units)


def _get(saved: Any, key: str, *kinds: type) -> Any:
    if not isinstance(saved, dict) or key not in saved:
        raise InputError(f"{key!r} is missing")
    if type(saved[key]) not in kinds:
        raise InputError(f"{key!r} is of the wrong kind")
    return saved[key]


def _number(saved: Any, key: str, least: int) -> int:
    return whole_number(key, _get(saved, key, int), least, HUGE)
