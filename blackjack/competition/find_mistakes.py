"""An entry's mistakes over a whole tournament, by the exact odds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean

from ..core.cards import VALUES
from ..core.player import Action, View
from ..core.rules import Rules
from ..core.table import Step
from ..strategy.mistakes import Mistake, cell_of, departs_from_basic, mistake_in, play_name
from ..strategy.odds.advice import unseen
from ..text.luck_and_mistakes import LuckAndMistakes

# Exact odds take a hundred times as long as a round. So once a play has proved a mistake this
# many times, and never right, only one in CHECKED_EVERY is worked out, and the rest are averaged.
ALWAYS_CHECKED, CHECKED_EVERY = 3, 50


class MistakeFinder:
    def __init__(self, rules: Rules | None = None) -> None:
        """With `rules`, it judges by those, and not by the table's."""
        self._rules = rules
        self.record = LuckAndMistakes()
        self._times: Counter[tuple[str, str]] = Counter()
        self._proved: dict[tuple[str, str], list[Mistake]] = defaultdict(list)
        self._ever_right: set[tuple[str, str]] = set()
        self._from_full_shoe: dict[object, Mistake | None] = {}

    def watching(self, steps: Iterable[Step]) -> Iterator[Step]:
        for step in steps:
            happening, hand, detail = step
            if happening == "decision" and hand.seat.bet:  # With no bet, nothing can be lost.
                view, action = detail
                self._judge(view, action, hand.seat.bet)
            yield step

    def _judge(self, view: View, action: Action, bet: int) -> None:
        if view.is_dealer:
            return
        self.record.decisions += 1
        mistake = self._mistake_in(view._replace(rules=self._rules or view.rules), action)
        if mistake:
            self.record.add_mistake(mistake[:3], mistake.cost, bet)

    def _mistake_in(self, view: View, action: Action) -> Mistake | None:
        if not departs_from_basic(view, action):
            return None
        play = str(cell_of(view)), play_name(view, action)
        self._times[play] += 1
        proved = self._proved[play]
        is_habit = len(proved) >= ALWAYS_CHECKED and play not in self._ever_right
        if is_habit and self._times[play] % CHECKED_EVERY:
            return proved[-1]._replace(cost=fmean(mistake.cost for mistake in proved))
        mistake = self._by_exact_odds(view, action)
        if mistake:
            proved.append(mistake)
        else:
            self._ever_right.add(play)
        return mistake

    def _by_exact_odds(self, view: View, action: Action) -> Mistake | None:
        """With a shuffle for each round, the very same cards come again and again."""
        if len(view.seen) > len(view.hand.cards) + 1:
            return mistake_in(view, action)
        case = unseen(view), VALUES[view.dealer_up], view.legal, view.is_before_peek, action
        if case not in self._from_full_shoe:
            self._from_full_shoe[case] = mistake_in(view, action)
        return self._from_full_shoe[case]
