"""How often a player makes each play in each position, learnt by looking on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from ..core.cards import VALUES
from ..core.player import Action
from ..core.seat import Seat
from ..core.table import Step
from ..strategy.estimates import Decision, Plays

PlayCounts = Counter[tuple[Decision, Action]]


def counting_plays(steps: Iterable[Step], counts: Mapping[Seat, PlayCounts]) -> Iterator[Step]:
    for step in steps:
        happening, hand, detail = step
        if happening == "decision" and hand.seat in counts:
            view, action = detail
            decision = view.hand.total, view.hand.is_soft, VALUES[view.dealer_up], view.legal
            # The noise that a poor estimate leaves goes as the square of the bet.
            counts[hand.seat][decision, action] += max(hand.seat.bet, 1) ** 2
        yield step


def usual_plays(counts: PlayCounts) -> Plays:
    decisions = {decision for decision, _ in counts}
    return frozenset(
        (decision, tuple(counts[decision, play] for play in decision[-1])) for decision in decisions
    )
