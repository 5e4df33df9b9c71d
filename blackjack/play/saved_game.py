"""The saved game's format. docs/playing.md describes it, and every later release must read it."""

import json
from dataclasses import asdict, fields
from typing import Any

from ..core.errors import InputError, whole_number
from ..core.rules import Rules
from ..text.width import printable
from .scoreboard import MAX_NAME, MAX_PARTICIPANTS, Participant, Scoreboard

FORMAT, VERSION = "blackjack saved game", 1
MAX_BYTES = 1_000_000
HUGE = 10**17
# A participant's numbers, each with the least that it can be.
NUMBERS = {"wins": 0, "losses": 0, "ties": 0, "net": -HUGE, "bet": 0, "streak": 0, "matches_won": 0}
HABIT = ("situation", "played", "better", "times", "cost")


def encode(scoreboard: Scoreboard) -> bytes:
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "rules": asdict(scoreboard.rules),
        "bankroll": scoreboard.bankroll,
        "match_rounds": scoreboard.length,
        "rounds": scoreboard.rounds,
        "counts_asked": scoreboard.counts_asked,
        "counts_right": scoreboard.counts_right,
        "folder": scoreboard.folder,
        "players": [_participant_fields(participant) for participant in scoreboard.participants],
    }
    return json.dumps(saved).encode() + b"\n"


def _participant_fields(participant: Participant) -> dict[str, object]:
    return {
        "name": participant.name,
        "bot": participant.bot,
        "seated": participant.is_seated,
        "purse": participant.purse,
        **{key: getattr(participant, key) for key in NUMBERS},
        "luck": participant.record.luck,
        "decisions": participant.record.decisions,
        "cost_per_unit": participant.record.cost_per_unit,
        "habits": [
            dict(zip(HABIT, (*habit, *figures), strict=True))
            for habit, figures in participant.record.habits.items()
        ],
    }


def decode(data: bytes) -> Scoreboard:
    if len(data) > MAX_BYTES:
        raise InputError("the file is over 1 MB, too large for a saved game")
    try:
        saved = json.loads(data)
    except (ValueError, RecursionError):
        raise InputError("this is not a saved game, or it is damaged: it is not JSON") from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise InputError("this is not a saved game")
    version = saved.get("version")
    if type(version) is int and version > VERSION:
        raise InputError("a newer release saved this game: upgrade to open it")
    try:
        return _scoreboard(saved)
    except InputError as error:
        raise InputError(f"the saved game is damaged: {error!s:.200}") from None


def _scoreboard(saved: dict[str, Any]) -> Scoreboard:
    _number(saved, "version", 1)
    has_length = _get(saved, "match_rounds", int, type(None)) is not None
    length = _number(saved, "match_rounds", 1) if has_length else None
    scoreboard = Scoreboard(
        _rules(_get(saved, "rules", dict)), length, _number(saved, "bankroll", 1)
    )
    scoreboard.rounds = _number(saved, "rounds", 0)
    scoreboard.counts_asked = _number(saved, "counts_asked", 0)
    scoreboard.counts_right = _number(saved, "counts_right", 0)
    scoreboard.folder = _get(saved, "folder", str)
    scoreboard.participants = [
        _participant(player, scoreboard) for player in _get(saved, "players", list)
    ]
    if (
        not len(scoreboard.participants)
        == len({participant.name for participant in scoreboard.participants})
        <= MAX_PARTICIPANTS
    ):
        raise InputError(f"it must have {MAX_PARTICIPANTS} players at most, with different names")
    scoreboard.rules.check_table_size(len(scoreboard.seated))
    if not scoreboard.people:
        raise InputError("no person is seated")
    return scoreboard


def _rules(saved: dict[str, Any]) -> Rules:
    """A rule that is not there is newer than the file, and so has its default."""
    kinds = {field.name: type(field.default) for field in fields(Rules)}
    for key in saved:
        if key not in kinds:
            raise InputError(f"there is no rule called {key!r}")
        _get(saved, key, *((int, float) if kinds[key] is float else (kinds[key],)))
    return Rules(**saved)


def _participant(saved: Any, scoreboard: Scoreboard) -> Participant:
    participant = Participant(_get(saved, "name", str), _get(saved, "bot", str, type(None)))
    if not 0 < len(participant.name) <= MAX_NAME + len(f"#{MAX_PARTICIPANTS}"):
        raise InputError("a name is empty or too long")
    participant.is_seated = _get(saved, "seated", bool)
    for key, least in NUMBERS.items():
        setattr(participant, key, _number(saved, key, least))
    if scoreboard.starting_purse(participant) is not None:
        participant.purse = _number(saved, "purse", 0)
    record = participant.record
    record.luck, record.cost_per_unit = _units(saved, "luck"), _units(saved, "cost_per_unit")
    record.decisions = _number(saved, "decisions", 0)
    for habit in _get(saved, "habits", list):
        situation, played, better = (printable(_get(habit, key, str)) for key in HABIT[:3])
        record.habits[situation, played, better] = _number(habit, "times", 1), _units(habit, "cost")
    return participant


def _units(saved: Any, key: str) -> float:
    units = _get(saved, key, int, float)
    if not -HUGE <= units <= HUGE:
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
