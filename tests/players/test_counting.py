from dataclasses import replace

import pytest
from helpers import Scripted, assert_refused, cards, run, seated

from blackjack import CASINO, Action, InputError, running_count, simulate, true_count
from blackjack.players.spec import create_player
from blackjack.strategy.counting import SYSTEMS


def view_after(seen, deck="10 5 6 10"):
    """One deck, of which these cards have been seen. Half of it is padded with eights."""
    seated(replace(CASINO, decks=1), player := Scripted(), deck=deck).play(1)
    return player.views[0]._replace(seen_bytes=bytes(cards(seen)).ljust(26, b"\x07"))


def test_the_systems():
    view = view_after("A 2 3 4 4 5 6 7 9 K")
    counts = {system: running_count(view, system) for system in SYSTEMS}
    assert counts == {"hilo": 4, "hiopt1": 4, "hiopt2": 8, "omega2": 8, "zen": 8}
    assert true_count(view) == 8
    assert running_count(view, [0] * 7 + [-1, 0, 0]) == -16
    for tags in SYSTEMS.values():
        assert sum(tags) + 3 * tags[-1] == 0


@pytest.mark.parametrize(
    ("spec", "bets"),
    [
        ("hilo", [1, 1, 2, 4, 8, 8]),
        ("hilo:spread=12", [1, 1, 2, 4, 8, 12]),
        ("hilo:ramp=1:3/4:20", [1, 3, 3, 3, 20, 20]),
        ("hilo:ramp={1: 3, 4: 20},spread=9", [1, 3, 3, 3, 9, 9]),
        ("zen", [1, 1, 2, 4, 8, 8]),  # A five counts double, and so do its steps.
    ],
)
def test_the_ramp_from_a_true_count_of_0_to_5(spec, bets):
    player, view = create_player(spec), view_after("")
    views = [
        view._replace(seen_bytes=b"\4" * n + b"\7" * (52 - n), rules=replace(CASINO, decks=2))
        for n in range(6)
    ]
    assert list(map(player.bet, views)) == bets
    assert list(map(player.insure, views)) == [False] * 3 + [True] * 3


def test_deviations():
    player = create_player("hilo:deviations=16v10:S:2/13v2:H:below-1")
    assert [player.decide(view_after(seen)) for seen in ("", "5")] == [Action.HIT, Action.STAND]
    against_2 = [player.decide(view_after(seen, "10 5 3 2")) for seen in ("", "K")]
    assert against_2 == [Action.STAND, Action.HIT]


@pytest.mark.parametrize(
    "arguments",
    [
        "spread=0",
        "spread=x",
        "ramp=2",
        "ramp=2:500",
        "insure=x",
        "deviations=16v10:P:1",
        "tags=ko",
        "tags=3",
    ],
)
def test_bad_arguments(arguments):
    with pytest.raises(InputError, match=arguments.partition("=")[0].rstrip("s")):
        create_player(f"hilo:{arguments}")


def test_a_counter_needs_bets():
    assert_refused(run("simulate", "hilo"), "add --rules casino")
    assert "add --rules casino" in run("watch", "zen", "--rounds", 1).stderr


def test_hilo_bets_and_gains_as_measured_elsewhere():
    """An independent simulation gave an average bet of 1.50, and +0.6% ± 0.2 a round."""
    (hilo,) = simulate(["hilo"], CASINO, 400_000, seed=1).players
    assert abs(hilo.return_per_round - 0.006) < 4 * hilo.ci95 / 1.96
    # A shoe's mean bet has a standard deviation under 1, and there are 9,000 shoes.
    assert abs(hilo.average_bet - 1.5) < 4 / 9000**0.5
