"""Card counts. A system is only its tags: what each value, Ace to 10, adds to the count."""

from collections.abc import Sequence
from functools import lru_cache

from ..core.cards import DECK, VALUES
from ..core.errors import InputError
from ..core.player import View
from ..core.rules import Rules

# fmt: off
SYSTEMS: dict[str, tuple[int, ...]] = {
    #           A   2  3  4  5  6  7  8   9  10
    "hilo":   (-1,  1, 1, 1, 1, 1, 0, 0,  0, -1),
    "hiopt1": ( 0,  0, 1, 1, 1, 1, 0, 0,  0, -1),
    "hiopt2": ( 0,  1, 1, 2, 2, 1, 1, 0,  0, -2),
    "omega2": ( 0,  1, 1, 2, 2, 2, 1, 0, -1, -2),
    "zen":    (-1,  1, 1, 2, 2, 2, 1, 0,  0, -2),
    "ko":     (-1,  1, 1, 1, 1, 1, 1, 0,  0, -1),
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
    """The sum of the tags of the cards seen since the shuffle. KO has a published start.

    `system` is the name of a count, or ten tags for the values Ace to 10.
    """
    start = ko_start(view.rules) if system == "ko" else 0
    return start + KeptCount(system).running_count(view.seen_bytes)


def true_count(view: View, system: str | Sequence[int] = "hilo") -> float:
    """The running count for each deck that is still unseen."""
    return KeptCount(system).true_count(view.seen_bytes, view.rules)


def ko_start(rules: Rules) -> int:
    return 4 - 4 * rules.decks


class KeptCount:
    """A count that adds up only the cards that are new since it was last asked."""

    def __init__(self, system: str | Sequence[int]) -> None:
        self._table, self._drift = _tag_table(system if isinstance(system, str) else tuple(system))
        self._seen, self._count = b"", 0

    def running_count(self, seen: bytes) -> int:
        if not seen.startswith(self._seen):
            self._seen, self._count = b"", 0
        new = seen[len(self._seen) :]
        self._seen = seen
        self._count += sum(new.translate(self._table)) - MAX_TAG * len(new)
        return self._count

    def true_count(self, seen: bytes, rules: Rules) -> float:
        """Tags that do not sum to zero make the count drift in any shoe, so that is taken off."""
        surplus = self.running_count(seen) * len(DECK) - self._drift * len(seen)
        return surplus / (len(DECK) * rules.decks - len(seen) or 1)


@lru_cache
def _tag_table(system: str | tuple[int, ...]) -> tuple[bytes, int]:
    """Each card's tag, raised to fit in a byte for `translate`, and the sum of a deck's tags."""
    tags = [tags_of(system)[points - 1] for points in VALUES]
    return bytes(tag + MAX_TAG for tag in tags).ljust(256), sum(tags)
