"""The loop at the table plays the same round as `Game` does."""

import io

import pytest

from blackjack import ARENA, CASINO, LAB, Game, HumanPlayer
from blackjack.play.human import Human
from blackjack.play.match.match import Match
from blackjack.play.match.setup import SeatSetup, Setup
from blackjack.play.start import play_match
from blackjack.play.table_bots import TableBots
from blackjack.play.table_game import TableOptions
from blackjack.players.builtin import Random


@pytest.mark.parametrize("rules", [LAB, ARENA, CASINO], ids=lambda rules: rules.name)
def test_a_seed_gives_the_same_scores_as_in_a_game(rules, monkeypatch):
    match = Match(Setup((SeatSetup("Ann"), SeatSetup("Bo")), rules, length=60))
    game = Game(rules, seed=3)
    for name in ("Ann", "Bo"):
        game.add_player(Random(), match.bankroll if rules.betting else None, name)
    game.play(60)
    monkeypatch.setattr(Human, "decide", Random.decide)
    monkeypatch.setattr(Human, "bet", Random.bet)
    monkeypatch.setattr(Human, "insure", Random.insure)
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n" * 59 + "n\n"))
    play_match(match, TableOptions(3, plain=True, may_save=False), TableBots(3))
    assert tuple(match.scores) == game.scores


def test_a_human_player_who_sits_out_is_not_dealt_in(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("0\n"))
    game = Game(CASINO, seed=1)
    game.add_player(HumanPlayer("Ann"))
    game.play(1)
    assert "Ann, you sat out." in capsys.readouterr().out
    assert (game.rounds_played, game.look().seats[0].hands) == (1, ())
