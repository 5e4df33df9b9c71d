"""The saved game's format. Every later release must read it, so a new key is always optional.

`purse` and `net`, and `insurance` and `gain` in the last round, are in tenths of a unit.
"""

import json
import struct
import zlib
from base64 import b64decode, b64encode
from dataclasses import asdict, fields
from random import Random
from typing import Any, get_args

from ...core.cards import DECK
from ...core.errors import InputError, whole_number
from ...core.player import Action
from ...core.rules import MAX_OPPONENTS, Rules
from ...text.cards import card_numbers
from ...text.json_files import HUGE, LARGEST_JSON, member, number_member, open_json, whole_member
from ...text.width import printable
from .last_round import LastRound, PlayedHand, PlayedSeat
from .match import Answer, Match, Stage
from .participant import Exit, Holdings, Participant
from .series import new_match
from .setup import LONGEST_NAME, MAX_PARTICIPANTS, SeatSetup, Setup, checked
from .shoe_state import ShoeState, generator_state

FORMAT, VERSION = "blackjack saved game", 1
# A participant's numbers, each with the least that it can be.
NUMBERS = {"wins": 0, "losses": 0, "ties": 0, "net": -HUGE, "bet": 0, "streak": 0, "matches_won": 0}
# The keys that a file may leave out, and what they are then.
DEFAULTS = {
    "coach": False,
    "large_table": None,
    "strategy": None,
    "count_question": True,
    "cut_short": False,
    "answered": False,
    "stage": "round",
}
GENERATOR = struct.Struct("<625I")
HABIT = ("situation", "played", "better", "times", "cost")


def encode(match: Match) -> bytes:
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "rules": asdict(match.rules),
        "bankroll": match.bankroll,
        "match_rounds": match.length,
        "rounds": match.rounds,
        "counts_asked": match.counts_asked,
        "counts_right": match.counts_right,
        "folder": match.folder,
        "players": [_participant_fields(participant) for participant in match.participants],
    }
    if match.strategy:
        saved["strategy"] = match.strategy
    if match.is_coached:
        saved["coach"] = True
    if not match.asks_count:
        saved["count_question"] = False
    if match.was_cut_short or match.is_in_round:
        saved["cut_short"] = True
    if match.setup_in_play.is_knockout:
        saved["knockout"] = True
        saved["knockout_length"] = match.setup_in_play.knockout_length
    if match.stage != "round":
        saved["stage"] = match.stage
    if match.last_round:
        saved["last_round"] = _last_round_fields(match.last_round)
    if match.shoe:
        saved["shoe"] = _packed_shoe(match.shoe)
    if match.answers is not None:
        saved["answers"] = [one.value if isinstance(one, Action) else one for one in match.answers]
    if match.large_table is not None:
        saved["large_table"] = match.large_table
    if match.has_person_answered:
        saved["answered"] = True
    if match.waiting:
        saved["waiting"] = {
            "rules": asdict(match.waiting.rules),
            "match_rounds": match.waiting.length,
            "knockout": match.waiting.is_knockout,
            "knockout_length": match.waiting.knockout_length,
            "seats": [{"name": seat.name, "bot": seat.bot} for seat in match.waiting.seats],
        }
    return json.dumps(saved).encode() + b"\n"


def _last_round_fields(last: LastRound) -> dict[str, object]:
    seats = [
        seat._asdict() | {"hands": [hand._asdict() for hand in seat.hands]} for seat in last.seats
    ]
    return last._asdict() | {"seats": seats}


def _participant_fields(participant: Participant) -> dict[str, object]:
    optional: dict[str, object] = {}
    if participant.holdings_before_absence:
        optional["before_absence"] = participant.holdings_before_absence._asdict()
    if participant.random:
        optional["random"] = _packed_generator(participant.random)
    if participant.memory:
        optional["memory"] = participant.memory
    return {
        **optional,
        "name": participant.name,
        "bot": participant.bot,
        "seated": participant.is_seated,
        "bet_first_in": participant.bet_first_in,
        "seated_until": participant.seated_until,
        "missed_a_round": participant.has_missed_a_round,
        "purse": participant.purse,
        **{key: getattr(participant, key) for key in NUMBERS},
        "luck": participant.record.luck,
        "bets_squared": participant.record.bets_squared,
        "went_out": participant.went_out and participant.went_out._asdict(),
        "decisions": participant.record.decisions,
        "cost_per_unit": participant.record.cost_per_unit,
        "habits": [
            dict(zip(HABIT, (*habit, *figures), strict=True))
            for habit, figures in participant.record.habits.items()
        ],
    }


def decode(data: bytes) -> Match:
    saved = open_json(data, FORMAT, VERSION, "saved game")
    try:
        return _match(DEFAULTS | saved)
    except InputError as error:
        raise InputError(f"the saved game is damaged: {error!s:.200}") from None


def has_end(data: bytes) -> bool:
    """Whether it is a match. This is far quicker than `decode`, and there may be many files."""
    saved = open_json(data, FORMAT, VERSION, "saved game")
    return bool(saved.get("match_rounds") or saved.get("knockout"))


def _match(saved: dict[str, Any]) -> Match:
    whole_member(saved, "version", 1)
    is_coached = member(saved, "coach", bool)
    large_table = member(saved, "large_table", bool, type(None))
    setup = _with_rules_and_length(Setup((), is_coached=is_coached, large_table=large_table), saved)
    match = new_match(setup, whole_member(saved, "bankroll", 1))
    match.rounds = whole_member(saved, "rounds", 0)
    match.counts_asked = whole_member(saved, "counts_asked", 0)
    match.counts_right = whole_member(saved, "counts_right", 0)
    match.strategy = member(saved, "strategy", str, type(None))
    match.folder = member(saved, "folder", str)
    match.asks_count = member(saved, "count_question", bool)
    is_cut_short = member(saved, "cut_short", bool)
    match.was_cut_short = is_cut_short and "answers" not in saved
    match.has_person_answered = member(saved, "answered", bool)
    match.participants = [_participant(player, match) for player in member(saved, "players", list)]
    names = [participant.name for participant in match.participants]
    if len(names) > MAX_PARTICIPANTS or len(set(names)) < len(names):
        raise InputError(f"it must have {MAX_PARTICIPANTS} players at most, with different names")
    checked(match.setup, match.known)
    match.stage = _stage(saved, match)
    if "last_round" in saved:
        match.last_round = _last_round(member(saved, "last_round", dict))
    if "shoe" in saved or "answers" in saved:
        match.shoe = _unpacked_shoe(member(saved, "shoe", str), match.rules)
    if "answers" in saved:
        match.answers = [_answer(answer) for answer in member(saved, "answers", list)]
        if match.is_over:
            raise InputError("it has a round in progress, but its match is over")
    if "waiting" in saved:
        waiting = member(saved, "waiting", dict)
        seats = tuple(map(_seat, member(waiting, "seats", list)))
        match.waiting = checked(
            _with_rules_and_length(setup, waiting)._replace(seats=seats), match.known
        )
    return match


def _stage(saved: dict[str, Any], match: Match) -> Stage:
    stage: Stage = member(saved, "stage", str)
    is_between_rounds = stage != "round" or "last_round" in saved
    if stage not in get_args(Stage) or (is_between_rounds and "answers" in saved):
        raise InputError(f"it cannot be at the stage {stage!r}")
    return "play again" if stage == "round" and match.is_over else stage


def _last_round(saved: dict[str, Any]) -> LastRound:
    seats = []
    for seat in member(saved, "seats", list):
        hands = [
            PlayedHand(
                card_numbers(member(hand, "cards", list)),
                whole_member(hand, "stake", 0),
                member(hand, "is_surrendered", bool),
            )
            for hand in member(seat, "hands", list)
        ]
        money = {key: whole_member(seat, key, -HUGE) for key in ("bet", "insurance", "gain")}
        seats.append(PlayedSeat(member(seat, "name", str), hands=hands, **money))
    dealer = member(saved, "dealer", str)
    if not 0 < sum(seat.name != dealer for seat in seats) <= MAX_OPPONENTS:
        raise InputError(f"its last round must have 1 to {MAX_OPPONENTS} players")
    cards = card_numbers(member(saved, "dealers_cards", list))
    return LastRound(dealer, cards, seats, whole_member(saved, "discards", 0))


def _with_rules_and_length(setup: Setup, saved: dict[str, Any]) -> Setup:
    has_length = member(saved, "match_rounds", int, type(None)) is not None
    length = whole_member(saved, "match_rounds", 1) if has_length else None
    saved = {"knockout": False, "knockout_length": "usual"} | saved
    setup = setup._replace(knockout_length=member(saved, "knockout_length", str))
    is_knockout = member(saved, "knockout", bool)
    rules = rules_from_json(member(saved, "rules", dict))
    return setup._replace(rules=rules, length=length, is_knockout=is_knockout)


def _answer(saved: object) -> Answer:
    if isinstance(saved, int):
        return saved
    try:
        return Action(saved)
    except ValueError:
        raise InputError(f"{saved!r} is not an answer") from None


def _seat(saved: Any) -> SeatSetup:
    seat = SeatSetup(member(saved, "name", str), member(saved, "bot", str, type(None)))
    if not 0 < len(seat.name) <= LONGEST_NAME:
        raise InputError("a name is empty or too long")
    if seat.bot is not None and not seat.bot.strip():
        raise InputError("'bot' is empty: it must name a player, or be null for a person")
    return seat


def rules_from_json(saved: dict[str, Any]) -> Rules:
    """A rule that is not there is newer than the file, and so has its default."""
    kinds = {field.name: type(field.default) for field in fields(Rules)}
    for key in saved:
        if key not in kinds:
            raise InputError(f"there is no rule called {key!r}")
        member(saved, key, *((int, float) if kinds[key] is float else (kinds[key],)))
    return Rules(**saved)


def _participant(saved: Any, match: Match) -> Participant:
    seat = _seat(saved)
    participant = Participant(seat.name, seat.bot)
    participant.is_seated = member(saved, "seated", bool)
    saved = {
        "seated_until": match.rounds if participant.is_seated else 0,
        "missed_a_round": False,
        "before_absence": None,
        "bet_first_in": 0,
        "memory": [],
    } | saved
    participant.seated_until = whole_member(saved, "seated_until", 0)
    participant.bet_first_in = whole_member(saved, "bet_first_in", 0)
    participant.has_missed_a_round = member(saved, "missed_a_round", bool)
    had = member(saved, "before_absence", dict, type(None))
    if had:
        purse = None if had.get("purse") is None else whole_member(had, "purse", 0)
        participant.holdings_before_absence = Holdings(whole_member(had, "net", -HUGE), purse)
    for key, least in NUMBERS.items():
        setattr(participant, key, whole_member(saved, key, least))
    if match.starting_purse(seat.bot) is not None:
        participant.purse = whole_member(saved, "purse", 0)
    if not match.offers_fresh_start and participant.is_broke:
        went_out = member(saved, "went_out", dict)
        participant.went_out = Exit(*(whole_member(went_out, key, 0) for key in Exit._fields))
    if "random" in saved:
        participant.random = _unpacked_generator(member(saved, "random", str))
    memory = member(saved, "memory", list)
    participant.memory = [whole_number("a memory", number, -HUGE) for number in memory]
    record = participant.record
    record.luck, record.cost_per_unit = (
        number_member(saved, "luck"),
        number_member(saved, "cost_per_unit"),
    )
    hands = participant.wins + participant.losses + participant.ties
    record.bets_squared = number_member({"bets_squared": hands} | saved, "bets_squared")
    record.decisions = whole_member(saved, "decisions", 0)
    for habit in member(saved, "habits", list):
        situation, played, better = (printable(member(habit, key, str)) for key in HABIT[:3])
        record.habits[situation, played, better] = (
            whole_member(habit, "times", 1),
            number_member(habit, "cost"),
        )
    return participant


def _packed_shoe(state: ShoeState) -> str:
    """So that a glance at the file shows no hidden card."""
    return b64encode(zlib.compress(json.dumps(state._asdict()).encode(), 1)).decode()


def _unpacked_shoe(text: str, rules: Rules) -> ShoeState:
    try:
        saved = json.loads(zlib.decompressobj().decompress(b64decode(text), LARGEST_JSON))
        for key in ("round_number", "fixed"):
            whole_member(saved, key, 0)
        for key in ("stacked", "loose", "seen", "random"):
            member(saved, key, list)
        state = ShoeState(**saved)
        member(state._asdict(), "seed", int, type(None))
        whole_member(state._asdict(), "part", 0)
        Random().setstate(generator_state(state.random))
        cards = bytes(state.stacked + state.loose + state.seen)
    except (ValueError, TypeError, OverflowError, RecursionError, zlib.error):
        raise InputError("its shoe cannot be read") from None
    if sorted(cards) != sorted(bytes(DECK) * rules.decks):
        raise InputError("its shoe does not hold the cards that its rules call for")
    return state


def _packed_generator(random: Random) -> str:
    _, numbers, _ = random.getstate()
    return b64encode(GENERATOR.pack(*numbers)).decode()


def _unpacked_generator(text: str) -> Random:
    random = Random()
    try:
        random.setstate(generator_state(list(GENERATOR.unpack(b64decode(text)))))
    except (ValueError, struct.error):
        raise InputError("a bot's 'random' cannot be read") from None
    return random
