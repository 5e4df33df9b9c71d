"""The shoe in a saved game. It is packed, so that a glance at the file shows no hidden card."""

import json
import zlib
from base64 import b64decode, b64encode
from random import Random

from ...core.cards import DECK
from ...core.errors import InputError
from ...core.rules import Rules
from ...text.json_files import LARGEST_JSON, member, whole_member
from .shoe_state import ShoeState, generator_state


def packed_shoe(state: ShoeState) -> str:
    return b64encode(zlib.compress(json.dumps(state._asdict()).encode(), 1)).decode()


def unpacked_shoe(text: str, rules: Rules) -> ShoeState:
    try:
        saved = json.loads(zlib.decompressobj().decompress(b64decode(text), LARGEST_JSON))
        for key in ("round_number", "fixed"):
            whole_member(saved, key, 0)
        for key in ("stacked", "loose", "seen", "random"):
            member(saved, key, list)
        state = ShoeState(**saved)
        Random().setstate(generator_state(state))
        cards = bytes(state.stacked + state.loose + state.seen)
    except (ValueError, TypeError, OverflowError, RecursionError, zlib.error):
        raise InputError("its shoe cannot be read") from None
    if sorted(cards) != sorted(bytes(DECK) * rules.decks):
        raise InputError("its shoe does not hold the cards that its rules call for")
    return state
