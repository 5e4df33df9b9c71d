from blackjack import Player
class MyPlayer(Player):
    def __repr__(self): return self.nope
    def decide(self, view):
        return self
