"""The framework's own rules. The first player deals first, so gets cards last."""

from dataclasses import replace

import pytest
from helpers import Greedy, Scripted, cards, one_round, outcomes, seated

from blackjack import ARENA, DealerChanged, InputError, Outcome


def test_one_decision_a_lap_with_the_dealer_last():
    asked = []

    class Logged(Scripted):
        def decide(self, view):
            asked.append((players.index(self), view.is_dealer))
            return super().decide(view)

    players = [Logged("h"), Logged("hh"), Logged()]
    one_round(ARENA, "2 2 2 3 3 3 4 4 4", *players)
    assert asked == [(1, False), (2, False), (0, True), (1, False), (0, True), (1, False)]


def test_the_dealer_decides_freely_and_scores_the_opposite():
    dealer, winner, loser = Scripted(), Scripted(), Scripted("h")
    game = seated(ARENA, dealer, winner, loser, deck="5 K 2 5 Q 3 9")
    game.play(1)
    assert [score[1:] for score in game.scores] == [(1, 1, 0, 0), (1, 0, 0, 1), (0, 1, 0, -1)]
    assert dealer.results[0].outcome is Outcome.TIE
    assert dealer.received == list(dealer.views[0].hand.cards) == cards("2 3")
    assert cards("2")[0] not in winner.views[0].seen


@pytest.mark.parametrize(
    ("deck", "dealer", "player", "result"),
    [("A 5 K 6 10", "h", "", "W"), ("5 A 6 K 10", "", "h", "L"), ("A A K K", "", "", "T")],
)
def test_a_blackjack_beats_any_other_21_at_even_money(deck, dealer, player, result):
    (seat,) = one_round(ARENA, deck, Scripted(dealer), Scripted(player)).seats
    assert outcomes(seat) == result
    assert seat.gain == "LTW".index(result) - 1


def test_the_deal_moves_round_unless_it_is_fixed():
    players, dealers = [Scripted() for _ in range(3)], []
    game = seated(ARENA, *players)
    game.subscribe(
        lambda e: isinstance(e, DealerChanged) and dealers.append(players.index(e.player))
    )
    game.play(4)
    game.set_dealer(players[2])
    game.play(3)
    assert dealers == [0, 1, 2, 0, 2]
    assert all(view.is_dealer for view in players[2].views[-3:])
    game.remove_player(players[2])
    game.play(2)
    assert sorted(dealers[5:]) == [0, 1]


def test_used_cards_are_shuffled_and_go_under():
    player = Scripted()
    seated(ARENA, player, Scripted()).play(26)
    rounds = [result.cards for result in player.results]
    assert sorted(card for dealt in rounds[:13] for card in dealt) == list(range(52))
    assert list(map(sorted, rounds[13:])) == list(map(sorted, rounds[:13]))
    assert rounds[13:] != rounds[:13]


@pytest.mark.parametrize("decks", [1, 8])
def test_eight_players_cannot_run_out_of_cards(decks):
    """A deck has 340 points, and eight hands hold 31 each at the most."""
    game = seated(replace(ARENA, decks=decks), *(Greedy() for _ in range(8)))
    for _ in range(300):
        game.play(1)
        assert game.look().cards_left > 0
        assert all(seat.hands[0].is_bust for seat in (*game.look().seats, game.look().dealer))
    assert sum(score.net for score in game.scores) == 0


def test_two_to_eight_players():
    with pytest.raises(InputError, match="2 to 8"):
        seated(ARENA, Scripted()).play(1)
    with pytest.raises(InputError, match="full"):
        seated(ARENA, *(Scripted() for _ in range(9)))
