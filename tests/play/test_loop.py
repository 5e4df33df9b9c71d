"""The loop at the table plays the same round as `Game` does."""

import io
import re

import pytest
from fake_terminal import converse
from helpers import closing

from blackjack import ARENA, CASINO, LAB, Action, Game, HumanPlayer, Player


class DrawsTo15(Player):
    def decide(self, view):
        return Action.HIT if view.hand.total < 15 else Action.STAND

    def bet(self, view):
        return 2

    def insure(self, view):
        return True


def draw_to_15(keys, text):
    question = text.splitlines()[-2]
    if "Another card?" in question:
        return "y" if int(re.search(r"have (?:soft )?(\d+)", question)[1]) < 15 else "n"
    return "2" if "bet?" in question else "n" if "Rematch?" in question else "y"


@pytest.mark.parametrize("rules", [LAB, ARENA, CASINO], ids=lambda rules: rules.name)
def test_a_seed_gives_the_same_scores_as_in_a_game(rules):
    game = Game(rules, seed=3)
    for name in ("Ann", "Bo"):
        game.add_player(DrawsTo15(), 100 if rules.betting else None, name)
    game.play(60)
    options = ["--rules", rules.name, "--names", "Ann", "Bo", "--rounds", 60, "--seed", 3]
    scores = closing(converse(draw_to_15, *options))
    assert [scores[score.name][1:] for score in game.scores] == [
        list(score[1:]) for score in game.scores
    ]


def test_a_human_player_who_sits_out_is_not_dealt_in(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("0\n"))
    game = Game(CASINO, seed=1)
    game.add_player(HumanPlayer("Ann"))
    game.play(1)
    assert "Ann, you sat out." in capsys.readouterr().out
    assert (game.rounds_played, game.look().seats[0].hands) == (1, ())


def test_a_human_player_forgets_the_cards_of_a_round_that_was_called_off(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("q\nn\n"))
    game = Game(LAB, seed=1)
    game.add_player(HumanPlayer("Ann"))
    game.play(1)
    game.play(1)
    assert re.search(r"Ann, you \w+ \(.*\) with \S+ \S+\.", capsys.readouterr().out)
