"""The odds of one hand, from exactly the cards that its player can see."""

from collections.abc import Sequence
from operator import add

from ...core.cards import Card, value
from ...core.player import SPLIT, STAND, SURRENDER, Action, View
from ...core.rules import DEALER_STANDS_ON, Rules
from .hands import KINDS, Counts, card_set, counts_of, full_shoe, kind_of, minus
from .tree import Legal, Tree
from .values import BestPlay


def unseen(view: View) -> Counts:
    """The shoe and the hole card, which a player cannot tell apart."""
    return minus(full_shoe(view.rules.decks), counts_of(view.seen))


def insurance_return(view: View) -> float:
    """For each unit of insurance. At 2 to 1, it pays when over a third of the cards are tens."""
    cards = unseen(view)
    return (3 * cards[-1] - sum(cards)) / sum(cards)


class Advice:
    def __init__(
        self, cards: Sequence[Card], up: Card, left: Counts, legal: Legal, rules: Rules, splits: int
    ) -> None:
        held = card_set(cards, rules)
        # The points left over if the dealer takes the most, and the hand busts with a ten.
        spare = (
            sum(value(kind) * left[kind] for kind in KINDS) - 10 - (DEALER_STANDS_ON - value(up))
        )
        if SPLIT in legal:
            self.is_exact = spare > 21 * rules.max_hands
            spare -= 21 + 3 * value(cards[0])  # The sums look at one half, and at resplit cards.
        else:
            spare -= 21 - sum(map(value, cards))
            self.is_exact = spare > 0
        if spare <= 0:  # The discards may have to come back. One deck stands in for them.
            left = tuple(map(add, left, full_shoe(1)))
        self._legal = legal
        self._splits = splits
        self._is_blackjack = held.hand.is_blackjack and not splits
        tree = Tree(kind_of(up), rules, tuple(map(add, left, held.counts)))
        self._situation = tree[held]
        self._play = BestPlay(tree, splits)

    @classmethod
    def for_view(cls, view: View) -> "Advice":
        return cls(
            view.hand.cards, view.dealer_up, unseen(view), view.legal, view.rules, view.splits
        )

    @property
    def best(self) -> Action:
        return self._play.choose(self._situation, self._legal)

    @property
    def returns(self) -> dict[Action, float]:
        """The expected return of each legal action, for each unit of the first bet."""
        situation = self._situation
        values = {action: self._play.action_value(situation, action) for action in self._legal}
        if self._is_blackjack:
            values[STAND] = situation.blackjack()
        if SURRENDER in values and situation.tree.surrenders_before_peek:
            return {action: gain - (1 - situation.live) for action, gain in values.items()}
        return {action: gain / situation.live for action, gain in values.items()}

    @property
    def return_always_resplitting(self) -> float:
        """A split's, for someone who follows a chart, and so splits the pair whenever it comes."""
        pair = self._situation
        return self._play.always_resplitting(pair, self._splits) / pair.live

    @property
    def bust_chance(self) -> float:
        return self._situation.bust() / self._situation.live

    @property
    def dealer_bust_chance(self) -> float:
        return self._situation.dealer_bust() / self._situation.live

    @property
    def late_blackjack_chance(self) -> float:
        """That the dealer has a blackjack which no peek has ruled out."""
        situation = self._situation
        return (situation.live - situation.safe) / situation.live
