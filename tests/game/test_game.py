import contextlib
import gc
import random
import sys
import threading
from dataclasses import dataclass

import pytest
from helpers import Scripted, seated

from blackjack import (
    ARENA,
    CASINO,
    LAB,
    Action,
    CardDealt,
    DecisionMade,
    Game,
    GameEnded,
    InputError,
    Player,
    PlayerError,
    RoundEnded,
    TableChanged,
)
from blackjack.core.cards import rank
from blackjack.core.hand import Hand
from blackjack.core.shoe import Shoe
from blackjack.game import thread as control
from blackjack.players.builtin import Random, Simple


def rounds_played(game):
    return sum(game.scores[0][1:4])


def test_the_six_events():
    game, events = Game(ARENA), []
    game.subscribe(lambda e: isinstance(e, TableChanged) or events.append(type(e).__name__))
    for player in (players := [Simple(), Simple(), Simple()]):
        game.add_player(player)
    assert [score.name for score in game.scores] == ["Simple", "Simple#2", "Simple#3"]
    game.remove_player(players[0])
    game.set_dealer(players[1])
    game.play(2)
    game.clear_players()
    assert events[:5] == ["PlayerAdded"] * 3 + ["PlayerRemoved", "DealerChanged"]
    assert events[5:] == ["RoundEnded", "RoundEnded", "GameEnded", "PlayersCleared"]
    assert game.scores == ()


def test_a_seed_repeats_a_game_and_no_seed_does_not():
    def dealt(seed):
        seated(LAB, player := Scripted(), Random(), seed=seed).play(20)
        return player.results

    assert dealt(5) == dealt(5) != dealt(6)
    assert dealt(None) != dealt(None)


def test_misuse_is_named():
    game = seated(LAB, player := Simple())
    with pytest.raises(InputError, match="already"):
        game.add_player(player)
    with pytest.raises(TypeError, match="instance"):
        game.add_player(Simple)
    with pytest.raises(InputError, match="not at the table"):
        game.remove_player(Simple())
    with pytest.raises(InputError, match="house deals"):
        game.set_dealer(player)
    with pytest.raises(InputError, match="rounds"):
        game.start(-1)


def test_a_dataclass_may_have_a_name_among_its_fields():
    @dataclass
    class Aged(Simple):
        name: str
        age: int

    assert seated(LAB, Aged("Someone", 30)).scores[0].name == "Someone"


def test_a_view_cannot_be_changed_and_leads_to_nothing_live():
    seated(CASINO, player := Scripted("h"), deck="2 9 3 9 4").play(1)
    view = player.views[0]
    assert view.hand.total == 5
    for target, name in (
        (view, "legal"),
        (view, "seen"),
        (view.hand, "total"),
        (view.rules, "decks"),
    ):
        with pytest.raises(AttributeError):
            setattr(target, name, 1)
    reachable = [view]
    for thing in reachable:
        assert not isinstance(thing, Shoe | Hand | list | bytearray)
        if not isinstance(thing, type | Action):
            reachable += gc.get_referents(thing)


def test_using_the_seats_generator_does_not_touch_the_shoe():
    class Meddler(Scripted):
        def decide(self, view):
            view.random.seed(0)
            return Action.STAND

    seated(LAB, meddler := Meddler()).play(20)
    seated(LAB, honest := Scripted()).play(20)
    assert meddler.results == honest.results


def fail():
    raise StopIteration


@pytest.mark.parametrize(
    "hook", ["decide", "bet", "new_round", "insure", "card_received", "end_round"]
)
@pytest.mark.parametrize(("fault", "words"), [(fail, "raised StopIteration"), (sys.exit, "exited")])
def test_a_fault_in_any_hook_names_the_player_round_and_seed(hook, fault, words):
    player = Simple()
    setattr(player, hook, lambda given: fault())
    with pytest.raises(PlayerError, match=rf"Simple {words} \(round 1, seed 7\)") as caught:
        seated(CASINO, player, seed=7, deck="5 5 5 A").play(1)
    assert "test_game.py" in str(caught.value)
    assert "table.py" not in str(caught.value)


@pytest.mark.parametrize("answer", [None, "hit", True, 0, Action.DOUBLE, [Action.HIT]])
def test_an_illegal_answer_keeps_the_scores_and_the_game_can_go_on(answer):
    class Late(Player):
        def decide(self, view):
            return answer if view.round_number == 4 else Action.STAND

    game = seated(LAB, Late())
    game.start(10)
    with pytest.raises(PlayerError, match=r"allowed: Action.HIT, Action.STAND"):
        game.wait()
    assert rounds_played(game) == 3
    game.play(2)
    assert rounds_played(game) == 5


def test_a_listener_holds_the_game_and_its_error_comes_out_of_wait():
    game, arrived, go = seated(LAB, Simple()), threading.Event(), threading.Event()

    def animate(event):
        if isinstance(event, RoundEnded):
            arrived.set()
            go.wait()
            raise KeyError("listener")

    game.subscribe(animate)
    game.start(5)
    arrived.wait()
    assert game.wait(0.05) is False
    assert rounds_played(game) == 1
    go.set()
    with pytest.raises(KeyError):
        game.wait()
    assert game.wait()


def test_pause_resume_and_stop(monkeypatch):
    monkeypatch.setattr(control, "RESUME_WAIT", 0.01)
    game = seated(LAB, Simple())
    game.subscribe(lambda e: isinstance(e, RoundEnded) and e.round_number % 3 == 0 and game.pause())
    game.start()
    assert game.wait() is False
    assert rounds_played(game) == 3
    with pytest.raises(RuntimeError):
        game.start()
    game.resume()
    assert game.wait() is False
    assert rounds_played(game) == 6
    game.stop()
    assert game.wait() is True
    assert rounds_played(game) == 6


def test_a_listener_cannot_hang_play():
    game = seated(LAB, Simple())
    game.subscribe(lambda event: (game.pause(), game.wait()))
    game.play(3)
    assert rounds_played(game) == 3


def test_seat_changes_wait_for_the_end_of_the_round():
    first, late, sizes = Scripted(), Scripted(), []
    game = seated(LAB, first)

    def swap(event):
        if isinstance(event, TableChanged):
            sizes.append((event.table.round_number, len(event.table.seats)))
            if len(sizes) == 1:
                game.add_player(late)
            if event.table.round_number == 2:
                game.clear_players()

    game.subscribe(swap)
    game.play(10)
    assert set(sizes) == {(1, 1), (2, 2)}
    assert len(first.results) == 2
    assert len(late.results) == 1


@pytest.mark.parametrize("seed", range(12))
def test_no_order_of_calls_deadlocks(seed, monkeypatch):
    monkeypatch.setattr(control, "RESUME_WAIT", 0.001)
    chance, players = random.Random(seed), [Random() for _ in range(5)]
    game, errors, ends = seated(ARENA, *players[:3]), [], []
    calls = [game.pause, game.resume, game.resume, game.stop, game.wait]
    calls += [lambda: game.start(5), lambda: game.start(5), lambda: game.scores]
    for change in (game.add_player, game.add_player, game.remove_player, game.set_dealer):
        calls.append(lambda change=change: change(chance.choice(players)))

    def call_anything():
        try:
            with contextlib.suppress(InputError):
                chance.choice(calls)()
        except Exception as error:
            if "already being played" not in str(error):
                errors.append(error)

    def hammer():
        for _ in range(300):
            call_anything()

    game.subscribe(lambda e: ends.append(e) if isinstance(e, GameEnded) else None)
    game.subscribe(lambda e: chance.random() < 0.1 and call_anything())
    threads = [threading.Thread(target=hammer, daemon=True) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(60)
        assert not thread.is_alive()
    game.stop()
    assert game.wait(60)
    assert ends
    assert not errors


def test_cards_and_decisions_go_only_to_those_who_ask():
    game = seated(CASINO, Scripted("pdh"), deck="8 K 8 6 3 9 2 5 7")
    old, new = [], []

    def face(card):
        return "?" if card is None else rank(card)

    game.subscribe(old.append)
    game.subscribe(new.append, also=[CardDealt, DecisionMade])
    game.play(1)
    assert old == [event for event in new if not isinstance(event, CardDealt | DecisionMade)]
    told = [
        f"{event.action.value} {event.view.hand.total}"
        if isinstance(event, DecisionMade)
        else f"{event.name[:1] or 'D'}{event.hand}:{face(event.card)}"
        for event in new
        if event not in old
    ]
    assert ", ".join(told) == (
        "S0:8, D0:?, S0:8, D0:6, split 16, S0:3, double 11, S0:9, "
        "S1:2, hit 10, S1:5, stand 15, D0:K, D0:7"
    )


@pytest.mark.parametrize("bankroll", [-1, "5", float("nan"), float("inf")])
def test_an_impossible_bankroll(bankroll):
    with pytest.raises(InputError, match="bankroll"):
        Game(CASINO).add_player(Simple(), bankroll)


def test_nobody_is_thinking_once_the_answer_is_in():
    game, names = seated(LAB, player := Simple()), []
    player.new_round = lambda view: names.append(game.thinking)
    game.set_bankroll(player, None)
    game.play(1)
    assert names == ["Simple"]
    assert game.thinking is None


@pytest.mark.parametrize("rules", [LAB, ARENA])
def test_a_bankroll_stops_at_zero_where_there_are_no_bets(rules):
    game, player = seated(rules, Scripted(), Scripted()), Scripted("h" * 1000)
    game.add_player(player, bankroll=2)
    game.play(20)
    assert min(view.bankroll for view in player.views) == 0
    assert game.scores[-1].net < -2
