"""The saved game's format. docs/playing.md describes it, and every later release must read it."""

import json
from dataclasses import asdict, fields
from typing import Any

from ..core.errors import InputError
from ..core.rules import Rules
from ..system.json_files import HUGE, member, number_member, open_json, whole_member
from ..text.width import printable
from .match import MAX_NAME, MAX_PARTICIPANTS, Participant, Scoreboard

FORMAT, VERSION = "blackjack saved game", 1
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
    if scoreboard.is_coached:
        saved["coach"] = True
    if not scoreboard.asks_count:
        saved["count_question"] = False
    if scoreboard.is_cut_short:
        saved["cut_short"] = True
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
    saved = open_json(data, FORMAT, VERSION, "saved game")
    try:
        return _scoreboard(saved)
    except InputError as error:
        raise InputError(f"the saved game is damaged: {error!s:.200}") from None


def _scoreboard(saved: dict[str, Any]) -> Scoreboard:
    whole_member(saved, "version", 1)
    has_length = member(saved, "match_rounds", int, type(None)) is not None
    length = whole_member(saved, "match_rounds", 1) if has_length else None
    scoreboard = Scoreboard(
        _rules(member(saved, "rules", dict)), length, whole_member(saved, "bankroll", 1)
    )
    scoreboard.rounds = whole_member(saved, "rounds", 0)
    scoreboard.counts_asked = whole_member(saved, "counts_asked", 0)
    scoreboard.counts_right = whole_member(saved, "counts_right", 0)
    scoreboard.folder = member(saved, "folder", str)
    scoreboard.is_coached = member({"coach": False} | saved, "coach", bool)
    scoreboard.asks_count = member({"count_question": True} | saved, "count_question", bool)
    scoreboard.is_cut_short = member({"cut_short": False} | saved, "cut_short", bool)
    scoreboard.participants = [
        _participant(player, scoreboard) for player in member(saved, "players", list)
    ]
    names = [participant.name for participant in scoreboard.participants]
    if len(names) > MAX_PARTICIPANTS or len(set(names)) < len(names):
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
        member(saved, key, *((int, float) if kinds[key] is float else (kinds[key],)))
    return Rules(**saved)


def _participant(saved: Any, scoreboard: Scoreboard) -> Participant:
    participant = Participant(member(saved, "name", str), member(saved, "bot", str, type(None)))
    if not 0 < len(participant.name) <= MAX_NAME + len(f"#{MAX_PARTICIPANTS}"):
        raise InputError("a name is empty or too long")
    if participant.bot is not None and not participant.bot.strip():
        raise InputError("'bot' is empty: it must name a player, or be null for a person")
    participant.is_seated = member(saved, "seated", bool)
    for key, least in NUMBERS.items():
        setattr(participant, key, whole_member(saved, key, least))
    if scoreboard.starting_purse(participant) is not None:
        participant.purse = whole_member(saved, "purse", 0)
    record = participant.record
    record.luck, record.cost_per_unit = (
        number_member(saved, "luck"),
        number_member(saved, "cost_per_unit"),
    )
    record.decisions = whole_member(saved, "decisions", 0)
    for habit in member(saved, "habits", list):
        situation, played, better = (printable(member(habit, key, str)) for key in HABIT[:3])
        record.habits[situation, played, better] = (
            whole_member(habit, "times", 1),
            number_member(habit, "cost"),
        )
    return participant
