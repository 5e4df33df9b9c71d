"""Asking a player about one hand, scoring it exactly, and sitting beside it."""

import io
import subprocess
import sys
from dataclasses import replace

import pytest
from helpers import ENVIRONMENT, Scripted, assert_refused, run, run_json, seated, write_player

from blackjack import (
    CASINO,
    LAB,
    Action,
    Game,
    HumanPlayer,
    InputError,
    Player,
    PlayerDirectory,
    card_name,
    chart_return,
    make_hand,
    make_view,
    value,
)
from blackjack.players.builtin import ChartPlayer
from blackjack.players.exact_score import chart_of
from blackjack.players.lookup import LoadedPlayers
from blackjack.strategy.basic import basic_chart
from blackjack.strategy.charts.chart import CODES, Chart, Row, rows_for

HIT, STAND = Action.HIT, Action.STAND
EARLY = replace(CASINO, early_surrender="10", resplit_aces=True)


@pytest.mark.parametrize(
    "rules", [LAB, CASINO, replace(CASINO, surrender=True, double="10-11"), EARLY]
)
@pytest.mark.parametrize(("hand", "up"), [("8H 8S", "KD"), ("AH 5S", "AD"), ("KH QS", "6D")])
def test_a_view_made_to_order_is_the_one_that_the_table_shows(rules, hand, up):
    game, player = Game(rules, 1, hand.replace(" ", " 7C ") + f" {up}"), Scripted()
    game.add_player(player)
    game.play(1)
    made = make_view(hand, up, rules)
    assert made._replace(random=None) == player.views[0]._replace(random=None)


def test_hands_and_views_print_readably():
    view = make_view("10S 6H", "KD", seen="5 5")
    assert str(view) == (
        "View(hand=Hand(cards=(10♠, 6♥), total=16, is_soft=False, is_blackjack=False),"
        " dealer_up=K♦, legal=(Action.HIT, Action.STAND), seen=<5 cards>,"
        " round_number=1, rules=<lab>)"
    )
    assert make_hand([*view.hand.cards, 12]).total == 26
    assert (card_name(51), make_hand("A K", CASINO).is_blackjack) == ("K♠", True)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: make_view("10 6 K", "K"), "bust"),
        (lambda: make_view("10", "K"), "two cards"),
        (lambda: make_view("5 5 5", "5", seen="5"), "more 5s"),
        (lambda: make_hand(16), "list of cards"),
        (lambda: card_name(-1), "0 to 51"),
    ],
)
def test_bad_cards(call, words):
    with pytest.raises(InputError, match=words):
        call()


def test_the_new_players_own_test_passes(tmp_path):
    assert "-m pytest players/mine.py" in run("players", "new", "mine", cwd=tmp_path).stdout
    code = "from players.mine import *; test_it_hits_16_against_a_king(); print('passed')"
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=ENVIRONMENT).strip()
        == b"passed"
    )


def test_watch_takes_a_deck():
    text = run("watch", "simple", "--rounds", 1, "--deck", "KH 10S QH 7S").stdout
    assert all(card in text for card in ("K♥", "10♠", "Q♥", "7♠"))
    assert_refused(run("watch", "simple", "--deck", "KH KH"), "--deck")


def test_a_person_in_a_game(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("lots\n4\nn\nx\ndouble\n\nq\n"))
    game = seated(CASINO, HumanPlayer("Ann"), deck="5 9 6 A K 9 9 7 8")
    game.play()
    text = capsys.readouterr().out
    assert "'lots' is not a bet" in text
    assert "Ann, the dealer shows an Ace. Insurance for 2?" in text
    assert "You hold 5♥ 6♥.\nAnn, you have 11. Another card?\nH hit  S stand  D double" in text
    assert "'x' is not an answer here." in text
    assert "Ann, you win (+8) with 5♥ 6♥ K♥.\nThe other cards were A♥ 9♥." in text
    assert (game.scores[0].net, game.rounds_played) == (8, 1)


@pytest.mark.slow
def test_a_program_gets_its_chart_its_return_and_its_costs(tmp_path):
    body = "print('noise'); return Action.HIT if view.hand.total < 17 else Action.STAND"
    found = run_json("odds", write_player(tmp_path / "mine.py", body))
    assert found["return_per_round"] == pytest.approx(-0.09930458, abs=1e-8)
    assert set(found["chart"]["hard 16"].values()) == {"H"}
    costs = [cell["cost"] for cell in found["differences"]]
    assert (len(costs), costs) == (26, sorted(costs, reverse=True))
    changed = Chart(basic_chart(LAB).cells | {(Row("hard", 16), 5): CODES["H"]})
    (cell,) = chart_return(LAB, ChartPlayer(changed)).differences
    assert found["differences"][0] == vars(cell)
    assert cell.cost == pytest.approx(
        chart_return(LAB).return_per_round
        - chart_return(LAB, ChartPlayer(changed)).return_per_round
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        CASINO,
        replace(CASINO, decks=1, surrender=True),
        replace(CASINO, max_hands=1, double="9-11"),
        EARLY,
    ],
)
def test_basic_is_found_to_play_its_own_chart(rules):
    basic = PlayerDirectory().create("basic")

    class Follows(Player):  # `basic` itself would only be asked for its chart.
        def decide(self, view):
            return basic.decide(view)

    found = chart_of(LoadedPlayers([Follows]), rules)
    assert found.rows == rows_for(rules)
    assert found.cells.items() <= basic_chart(rules).cells.items()


class Remembers(Player):
    limit = 17

    def decide(self, view):
        return HIT if view.hand.total < self.limit else STAND

    def end_round(self, result):
        self.limit = 12 if result.net < 0 else 17


class Limit(Player):
    def __init__(self, limit):
        self.limit = limit

    def decide(self, view):
        return HIT if view.hand.total < self.limit(view) else STAND


@pytest.mark.parametrize(
    "player",
    [
        Limit(lambda view: 16 if len(view.hand.cards) >= 6 else 17),
        Limit(lambda view: 16 if view.dealer_up % 13 == 12 else 17),
        Limit(lambda view: 17 + (sum(value(card) == 5 for card in view.seen) == 4)),
        Limit(lambda view: 17 + (view.random.random() < 0.02)),
        Remembers(),
    ],
    ids=["length", "kings", "cards seen", "chance", "memory"],
)
@pytest.mark.slow
def test_a_player_that_goes_by_anything_else_is_sent_to_simulate(player):
    with pytest.raises(InputError, match=r"chose to \w+ with \w+ .*against \w+.*: use simulate"):
        chart_return(LAB, player)


class Raises(Limit):
    def bet(self, view):
        return 1 + (view.round_number > 5)


@pytest.mark.slow
def test_a_player_that_changes_its_bet_is_sent_to_simulate():
    with pytest.raises(InputError, match="changed its bet in round 6: use simulate"):
        chart_return(CASINO, Raises(lambda view: 17))
