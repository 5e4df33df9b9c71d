"""The loop at the table plays the same round as `Game` does."""

import io

import pytest

from blackjack import ARENA, CASINO, LAB, Game
from blackjack.match.match import Scoreboard
from blackjack.play.game_state import TableSettings
from blackjack.play.human import Human
from blackjack.play.loop import TableGame
from blackjack.players.builtin import Random


@pytest.mark.parametrize("rules", [LAB, ARENA, CASINO], ids=lambda rules: rules.name)
def test_a_seed_gives_the_same_scores_as_in_a_game(rules, monkeypatch):
    scoreboard = Scoreboard(rules, length=60)
    game = Game(rules, seed=3)
    for name in ("Ann", "Bo"):
        scoreboard.add(name)
        game.add_player(Random(), scoreboard.bankroll if rules.betting else None, name)
    game.play(60)
    monkeypatch.setattr(Human, "decide", Random.decide)
    monkeypatch.setattr(Human, "bet", Random.bet)
    monkeypatch.setattr(Human, "insure", Random.insure)
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n" * 59 + "n\n"))
    TableGame(TableSettings(scoreboard, seed=3, plain=True, may_save=False)).play()
    assert tuple(scoreboard.scores) == game.scores
