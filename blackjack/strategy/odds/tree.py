"""One hand against one up card, with the cards that are left: a point in the tree of play.

Where the dealer peeks, play goes on only if there is no blackjack. Every value here is the return
*times* the chance of that, `live`. The hole card can then be treated as if it were drawn last, and
dividing by `live` at the very end gives the return of a hand that is really being played. Without a
peek, `live` is 1.
"""

from collections.abc import Iterator

from ...core.cards import Card, value
from ...core.casino import HALF_UNIT, legal_actions, payout
from ...core.outcome import WIN
from ...core.player import Action
from ...core.rules import UNIT, Rules
from .dealer import TOO_LOW, Dealer
from .hands import KINDS, CardSet, Counts, blackjack_hole, card_set, full_shoe, minus, without
from .modelled_rules import check_has_odds

Legal = tuple[Action, ...]
Start = tuple[float, "Situation", Legal]  # A hand to play out: its weight, and what it may do.


class Tree(dict[CardSet, "Situation"]):
    """The situation of each hand that can be drawn from `shoe`, made when it is first needed."""

    def __init__(self, up: Card, rules: Rules, shoe: Counts, dealer: Dealer | None = None) -> None:
        check_has_odds(rules)
        self.up = up
        self.rules = rules
        self.shoe = shoe
        self.dealer = dealer or Dealer(up, rules)
        self.blackjack_hole = blackjack_hole(up, rules)
        self.peeks = rules.peeks_under(value(up))
        self.may_surrender = rules.may_surrender(value(up))
        self.surrenders_before_peek = rules.surrenders_before_peek(value(up))
        self._smaller: dict[Card, Tree] = {}

    @classmethod
    def of_full_shoe(cls, up: Card, rules: Rules) -> "Tree":
        return cls(up, rules, without(full_shoe(rules.decks), up))

    def __missing__(self, held: CardSet) -> "Situation":
        situation = self[held] = Situation(self, held)
        return situation

    def without(self, kind: Card) -> "Tree":
        """The tree in which one such card is in another hand."""
        if kind not in self._smaller:
            self._smaller[kind] = Tree(self.up, self.rules, without(self.shoe, kind), self.dealer)
        return self._smaller[kind]

    def deals(self) -> Iterator[Start]:
        """Every first two cards, with their chance in either order."""
        for first in KINDS:
            for chance, dealt in self[card_set([first], self.rules)].draws():
                low, high = dealt.hand.cards
                if low == first:
                    chance *= self.shoe[first] / sum(self.shoe)
                    yield chance if low == high else 2 * chance, dealt, dealt.legal


class Situation:
    __slots__ = ("_draws", "_stand", "hand", "held", "left", "legal", "live", "safe", "tree")

    def __init__(self, tree: Tree, held: CardSet) -> None:
        self.tree = tree
        self.held = held
        self.hand = held.view
        self.left = left = minus(tree.shoe, held.counts)  # Unseen: the hole card is among them.
        self.legal = (
            legal_actions(held.hand, tree.rules, 0, True, tree.may_surrender)
            if len(self.hand.cards) > 1
            else ()
        )
        hole = tree.blackjack_hole
        self.safe = 1.0 if hole is None else 1 - left[hole] / sum(left)  # From a blackjack.
        self.live = self.safe if tree.peeks else 1.0
        self._draws: list[tuple[float, Situation]] | None = None
        self._stand: float | None = None

    def draws(self) -> list[tuple[float, "Situation"]]:
        """Each card that does not bust the hand: its chance, and where it leads."""
        if self._draws is None:
            tree, cards = self.tree, sum(self.left)
            counts = zip(self.left, self.held.after, strict=False)
            self._draws = [(count / cards, tree[bigger]) for count, bigger in counts if count > 0]
        return self._draws

    def bust(self) -> float:
        """The chance that play goes on and the next card busts the hand."""
        left, hole, safe_kinds = self.left, self.tree.blackjack_hole, len(self.held.after)
        cards, busting = sum(left), sum(left[safe_kinds:])
        if hole is None or not self.tree.peeks:
            return busting / cards
        with_blackjack = left[hole] * (busting - (hole >= safe_kinds)) / (cards - 1)
        return (busting - with_blackjack) / cards

    def blackjack(self) -> float:
        """The value of a blackjack, which wins unless the dealer has one too."""
        return self.safe * payout(self.held.hand, WIN, self.tree.rules) / UNIT

    def surrender(self) -> float:
        """An early one also saves the bet from a blackjack, which is counted as lost elsewhere."""
        if self.tree.surrenders_before_peek:
            return 1 - self.live - HALF_UNIT / UNIT
        return -self.live * HALF_UNIT / UNIT

    def dealer_bust(self) -> float:
        """The chance that the dealer busts. Every other ending beats a total that is too low."""
        return self.safe - self.tree.dealer.shortfall(TOO_LOW, self.left) / 2

    def stand(self) -> float:
        if self._stand is None:
            unpeeked = self.live - self.safe  # A blackjack that turns up only at the end.
            shortfall = self.tree.dealer.shortfall(self.hand.total, self.left)
            self._stand = self.safe - shortfall - unpeeked
        return self._stand
