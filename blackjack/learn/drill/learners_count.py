"""The count that a learner keeps, and cards that give any value of it."""

from functools import cached_property
from math import floor
from random import Random

from ...core.cards import DECK, VALUES
from ...core.player import View
from ...core.rules import Rules
from ...players.counters import Counter, KnockOut
from ...strategy.charts.chart import UP_CARDS, value_name
from ...strategy.counting import SYSTEMS, KeptCount, ko_start
from ...strategy.index_plays import count_scale
from ...text.words import listed

FURTHEST = 12  # In Hi-Lo true counts.
DEEPEST = 0.85  # Of the shoe, for cards that are dealt to order.
TITLES = {"hilo": "Hi-Lo", "hiopt1": "Hi-Opt I", "hiopt2": "Hi-Opt II", "omega2": "Omega II"}
TITLES |= {"zen": "Zen", "ko": "KO"}


class LearnersCount:
    def __init__(self, counter: Counter, rules: Rules) -> None:
        self._counter = counter
        self._rules = rules
        self._kept = KeptCount(counter.tags)
        self.tags = counter.tags
        self.is_running = isinstance(counter, KnockOut)  # Then it is never divided.
        self.start = ko_start(rules) if self.is_running else 0
        self.kind = "running count" if self.is_running else "true count"
        names = [name for name, tags in SYSTEMS.items() if tags == self.tags]
        self.title = TITLES[names[0]] if names else "Your count"

    @property
    def is_divided_by_decks(self) -> bool:
        """Tags that do not sum to zero have a drift to take off first, which we do not teach."""
        return not self.is_running and not sum(self.tags[value - 1] for value in VALUES)

    def tags_in_words(self) -> str:
        parts = []
        for tag in sorted(set(self.tags) - {0}, reverse=True):
            names = [value_name(value) for value in UP_CARDS if self.tags[value - 1] == tag]
            parts.append(f"{tag:+d} for {listed(names)}")
        return f"{self.title}: {'; '.join(parts)}. A picture is a 10."

    def running(self, seen: bytes) -> int:
        return self.start + self._kept.running_count(seen)

    def exact(self, seen: bytes) -> float:
        """The count that bets and plays go by."""
        return self._counter.count_after(seen, self._rules)

    def whole(self, seen: bytes) -> int:
        return floor(self.exact(seen))

    def decks_left(self, seen: bytes) -> float:
        return self._rules.decks - len(seen) / len(DECK)

    def rough_decks_left(self, seen: bytes) -> float:
        return max(round(2 * self.decks_left(seen)), 1) / 2

    def rough(self, seen: bytes) -> float:
        if not self.is_divided_by_decks:
            return self.exact(seen)
        return self.running(seen) / self.rough_decks_left(seen)

    def from_true_count(self, true_count: float) -> float:
        return self._counter.from_true_count(true_count, self._rules)

    @cached_property
    def counts(self) -> list[int]:
        """The whole counts that a learner may meet, from the lowest."""
        return list(self._seen_at)

    def at(self, count: int, view: View) -> View:
        return view._replace(seen_bytes=self._seen_at[count])

    @cached_property
    def _seen_at(self) -> dict[int, bytes]:
        reach = FURTHEST * count_scale(self.tags)
        low, high = (round(self.from_true_count(end)) for end in (-reach, reach))
        found = {count: self._cards_for(count) for count in range(low, high + 1)}
        return {count: seen for count, seen in found.items() if seen is not None}

    def _cards_for(self, count: int) -> bytes | None:
        """Deal cards that steer towards the count, and keep the moment that is least above it."""
        shoe = list(DECK) * self._rules.decks
        Random(1).shuffle(shoe)
        seen, best, least_over = b"", None, 1.0
        for _ in range(round(DEEPEST * len(shoe))):
            over = self.exact(seen) - count
            if 0 <= over < least_over:
                best, least_over = seen, over
            if over == 0:
                break
            helpful = (card for card in shoe if self.tags[VALUES[card] - 1] * over < 0)
            card = next(helpful, shoe[0])
            shoe.remove(card)
            seen += bytes([card])
        return best
