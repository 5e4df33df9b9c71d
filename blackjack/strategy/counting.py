"""Card counts. A system is only its tags: what each value, Ace to 10, adds to the count."""

from collections.abc import Sequence
from functools import lru_cache

from ..core.cards import DECK, VALUES
from ..core.errors import InputError
from ..core.player import View

# fmt: off
SYSTEMS = {
    #           A   2  3  4  5  6  7  8   9  10
    "hilo":   (-1,  1, 1, 1, 1, 1, 0, 0,  0, -1),
    "hiopt1": ( 0,  0, 1, 1, 1, 1, 0, 0,  0, -1),
    "hiopt2": ( 0,  1, 1, 2, 2, 1, 1, 0,  0, -2),
    "omega2": ( 0,  1, 1, 2, 2, 2, 1, 0, -1, -2),
    "zen":    (-1,  1, 1, 2, 2, 2, 1, 0,  0, -2),
}
# fmt: on
MAX_TAG = 100


def tags_of(system: str | Sequence[int]) -> tuple[int, ...]:
    tags = tuple(system) if isinstance(system, list | tuple) else SYSTEMS.get(str(system), ())
    if len(tags) != 10 or not all(type(tag) is int and abs(tag) <= MAX_TAG for tag in tags):
        known = ", ".join(SYSTEMS)
        raise InputError(f"a count is one of {known}, or ten whole tags, not {system!r}")
    return tags


def running_count(view: View, system: str | Sequence[int] = "hilo") -> int:
    """The sum of the tags of the cards seen since the shuffle."""
    seen = view.seen_bytes
    table = _tag_table(system if isinstance(system, str) else tuple(system))
    return sum(seen.translate(table)) - MAX_TAG * len(seen)


def true_count(view: View, system: str | Sequence[int] = "hilo") -> float:
    """The running count for each deck that is still unseen."""
    unseen = len(DECK) * view.rules.decks - len(view.seen_bytes)
    return running_count(view, system) * len(DECK) / max(unseen, 1)


@lru_cache
def _tag_table(system: str | tuple[int, ...]) -> bytes:
    """Each card's tag, raised to fit in a byte. Translating is far quicker than a loop."""
    tags = tags_of(system)
    return bytes(tags[points - 1] + MAX_TAG for points in VALUES).ljust(256)
