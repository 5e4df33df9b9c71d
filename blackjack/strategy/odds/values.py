"""What each action is worth, when the rest of the hand is played by a chart or at its best."""

from abc import ABC, abstractmethod

from ...core.cards import value
from ...core.player import DOUBLE, HIT, SPLIT, STAND, Action
from ...core.rules import DEALER_STANDS_ON
from ..charts.chart import Chart
from .hands import KINDS, full_shoe
from .split import split_hands
from .tree import Legal, Situation, Tree


class Play(ABC):
    def __init__(self, splits: int = 0) -> None:
        self._splits = splits
        self._hits: dict[Situation, float] = {}
        self._played_on: dict[Situation, float] = {}

    @abstractmethod
    def choose(self, situation: Situation, legal: Legal) -> Action: ...

    def value(self, situation: Situation, legal: Legal) -> float:
        return self.action_value(situation, self.choose(situation, legal) if legal else STAND)

    def action_value(self, situation: Situation, action: Action) -> float:
        if action is STAND:
            return situation.stand()
        if action is HIT:
            return self._hit(situation)
        if action is DOUBLE:
            return 2 * (sum(p * after.stand() for p, after in situation.draws()) - situation.bust())
        if action is SPLIT:
            return self._split(situation)
        return situation.surrender()

    def always_resplitting(self, pair: Situation, splits: int) -> float:
        """The value of a split, for a seat that has split so many times already."""
        hands = split_hands(pair, splits)
        return sum(weight * self.value(hand, legal) for weight, hand, legal in hands)

    def _split(self, pair: Situation) -> float:
        """A chart that splits a pair once splits it whenever it may."""
        return self.always_resplitting(pair, self._splits)

    def _hit(self, situation: Situation) -> float:
        if situation not in self._hits:
            total, played_on = -situation.bust(), self._played_on
            for chance, after in situation.draws():
                if after not in played_on:
                    played_on[after] = self.value(after, after.legal)
                total += chance * played_on[after]
            self._hits[situation] = total
        return self._hits[situation]


class ChartPlay(Play):
    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self._chart = chart

    def choose(self, situation: Situation, legal: Legal) -> Action:
        return self._chart.choose(situation.hand, value(situation.tree.up), legal)


class BestPlay(Play):
    """The best action for the very cards in the hand."""

    def __init__(self, tree: Tree, splits: int) -> None:
        super().__init__(splits)
        self._tree = tree

    def choose(self, situation: Situation, legal: Legal) -> Action:
        # Half of a split pair is played as the same cards would be without the split.
        situation = self._tree[situation.held]
        worth_trying = [action for action in legal if not self._is_beaten(situation, action, legal)]
        if len(worth_trying) == 1:
            return worth_trying[0]
        return max(worth_trying, key=lambda action: self.action_value(situation, action))

    def _split(self, pair: Situation) -> float:
        """Nobody has to resplit. To stop sooner is to play as if more splits had been made."""
        most_splits = pair.tree.rules.max_hands - 1
        as_if_made = range(self._splits, most_splits)
        return max(self.always_resplitting(pair, splits) for splits in as_if_made)

    def _is_beaten(self, situation: Situation, action: Action, legal: Legal) -> bool:
        """Whether another action is provably as good, which spares most of the tree."""
        cannot_bust = len(situation.held.after) == len(KINDS)
        is_card_free = cannot_bust and situation.hand.total < DEALER_STANDS_ON
        if action is STAND:
            return is_card_free and HIT in legal
        if action is HIT:  # It could do no better than to win whenever it does not bust.
            return not is_card_free and situation.stand() >= situation.live - 2 * situation.bust()
        # One card and then standing loses half as much as a losing double.
        return action is DOUBLE and self.action_value(situation, DOUBLE) <= 0


def up_card_return(play: Play, tree: Tree) -> float:
    """One up card's share of the return of a round."""
    shoe = full_shoe(tree.rules.decks)
    total = 0.0
    for chance, dealt, legal in tree.deals():
        if dealt.hand.is_blackjack:
            total += chance * dealt.blackjack()
        else:
            total += chance * (play.value(dealt, legal) - (1 - dealt.live))
    return total * shoe[tree.up] / sum(shoe)
