"""How often a player makes each play in each position, learnt by looking on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from ..core.cards import VALUES
from ..core.player import Action
from ..core.seat import Seat
from ..core.table import Step
from ..strategy.estimates import Choice, Plays

PlayCounts = Counter[tuple[Choice, Action]]


def counting_plays(steps: Iterable[Step], counts: Mapping[Seat, PlayCounts]) -> Iterator[Step]:
    for step in steps:
        happening, hand, detail = step
        if happening == "decision" and hand.seat in counts:
            view, action = detail
            choice = view.hand.total, view.hand.is_soft, VALUES[view.dealer_up], view.legal
            counts[hand.seat][choice, action] += 1
        yield step


def usual_plays(counts: PlayCounts) -> Plays:
    choices = {choice for choice, _ in counts}
    return frozenset(
        (choice, tuple(counts[choice, play] for play in choice[-1])) for choice in choices
    )
