"""A computer player in a knockout, who counts its money in smallest bets."""

from fractions import Fraction
from typing import Any

from ..core.errors import as_int
from ..core.player import METHODS, Player, Result, View, has_own


class KnockoutBot(Player):
    def __init__(self, player: Player, smallest_bet: int) -> None:
        self.proxied = player
        self._smallest_bet = smallest_bet
        for method in METHODS:
            if has_own(player, method) and not has_own(self, method):
                setattr(self, method, getattr(player, method))

    def bet(self, view: View) -> Any:
        bankroll = Fraction(view.bankroll or 0, self._smallest_bet)
        answer = self.proxied.bet(view._replace(bankroll=bankroll))
        bets = as_int(answer)
        if bets is None or bets < 0:
            return answer  # The table says what is wrong with it.
        return max(bets, 1) * self._smallest_bet  # Nobody may sit out.

    def end_round(self, result: Result) -> None:
        self.proxied.end_round(result._replace(net=Fraction(result.net, self._smallest_bet)))
