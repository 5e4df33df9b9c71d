from blackjack import Action, Player

from .limits import LIMIT


class Bot(Player):
    def decide(self, view):
        return Action.HIT if view.hand.total < LIMIT else Action.STAND
