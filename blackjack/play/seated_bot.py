"""A computer player for one round at a table of people, where every answer is saved."""

from collections.abc import Callable
from typing import Any

from ..core.player import METHODS, Player, Result, View, divided, has_own
from .replay import AsSaved, Replay, as_action, as_bet, as_yes_or_no


class SeatedBot(Player):
    def __init__(self, player: Player, replay: Replay, smallest_bet: int | None) -> None:
        """With a knockout's `smallest_bet`, the player counts all its money in those."""
        self.proxied = player
        self._replay = replay
        self._smallest_bet = smallest_bet
        # The table calls only the methods that a player has, and so saves only their answers.
        ours = {"decide": self._decide, "bet": self._bet, "insure": self._insure}
        for method in METHODS:
            if has_own(player, method) or (method == "bet" and smallest_bet):
                setattr(self, method, ours.get(method) or getattr(player, method))
        vars(self)["end_round"] = self._end_round

    def _answer(self, ask: Callable[[View], Any], as_saved: AsSaved, view: View) -> Any:
        answer = self._replay.next_answer(as_saved, view)
        if answer is None:
            answer = ask(view)
            saved = as_saved(answer, view)
            if saved is not None:  # Otherwise the table says what is wrong with it.
                self._replay.keep(saved)
        return answer

    def _decide(self, view: View) -> Any:
        return self._answer(self.proxied.decide, as_action, view)

    def _insure(self, view: View) -> Any:
        return self._answer(self.proxied.insure, as_yes_or_no, view)

    def _bet(self, view: View) -> Any:
        return self._answer(self._ask_for_bet, as_bet, view)

    def _ask_for_bet(self, view: View) -> Any:
        if not self._smallest_bet:
            return self.proxied.bet(view)
        bankroll = divided(view.bankroll or 0, self._smallest_bet)
        answer = self.proxied.bet(view._replace(bankroll=bankroll))
        bets = as_bet(answer, view)
        if bets is None:
            return answer
        return max(bets, 1) * self._smallest_bet  # Nobody may sit out.

    def _end_round(self, result: Result) -> None:
        self.proxied.end_round(result._replace(net=divided(result.net, self._smallest_bet or 1)))
