from dataclasses import replace

import pytest
from helpers import REFERENCE, Scripted, assert_refused, cards, create_player, run, seated

from blackjack import CASINO, Action, InputError, running_count, simulate, true_count
from blackjack.players.deviations import FAB_4, ILLUSTRIOUS_18
from blackjack.strategy.counting import SYSTEMS


def view_after(seen, deck="10 5 6 10"):
    """One deck, of which these cards have been seen. Half of it is padded with eights."""
    seated(replace(CASINO, decks=1), player := Scripted(), deck=deck).play(1)
    return player.views[0]._replace(seen_bytes=bytes(cards(seen)).ljust(26, b"\x07"))


def test_the_systems():
    view = view_after("A 2 3 4 4 5 6 7 9 K")
    counts = {system: running_count(view, system) for system in SYSTEMS}
    assert counts == {"hilo": 4, "hiopt1": 4, "hiopt2": 8, "omega2": 8, "zen": 8, "ko": 5}
    assert true_count(view) == 8
    assert running_count(view, [0] * 7 + [-1, 0, 0]) == -16
    for name, tags in SYSTEMS.items():
        assert sum(tags) + 3 * tags[-1] == (name == "ko")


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

    watcher = create_player(f"{spec}{',' if ':' in spec else ':'}enter=2")
    entry = 1 if spec == "zen" else 2
    assert list(map(watcher.bet, views)) == [0] * entry + bets[entry:]


def test_deviations():
    player = create_player("hilo:deviations=16v10:S:2/13v2:H:below-1")
    assert [player.decide(view_after(seen)) for seen in ("", "5")] == [Action.HIT, Action.STAND]
    against_2 = [player.decide(view_after(seen, "10 5 3 2")) for seen in ("", "K")]
    assert against_2 == [Action.STAND, Action.HIT]


def decision(spec, deck, true_count, **options):
    """What a player does with these first cards, at about this true count."""
    rules = replace(CASINO, **options)
    seated(rules, player := Scripted(), deck=deck).play(1)
    seen = (b"\4" if true_count > 0 else b"\11") * round(abs(true_count) * 5)
    view = player.views[0]._replace(seen_bytes=seen.ljust(52, b"\7"))
    return create_player(f"hilo:deviations={spec}").decide(view).value


@pytest.mark.parametrize(
    ("spec", "deck", "count", "options", "action"),
    [
        ("16v10:S:0", "10 9 6 10", 1, {"surrender": True}, "surrender"),
        ("16v10:S:0", "8 9 8 10", 1, {}, "split"),
        ("16v10:S:0", "8 9 8 10", 1, {"max_hands": 1}, "stand"),
        ("10v10:D:0", "6 9 4 10", 1, {}, "double"),
        ("10v10:D:0", "5 9 5 10", 1, {}, "double"),
        ("10v10:D:0", "5 9 5 10", -1, {}, "hit"),
        ("A8v6:D:1", "A 9 8 6", 2, {"double": "10-11"}, "stand"),
        ("11v10:H:below-4", "6 9 5 10", -5, {}, "hit"),
        ("i18", "K 9 Q 6", 4, {}, "split"),
        ("i18", "K 9 Q 6", 3.8, {}, "stand"),
        ("i18", "6 9 6 4", -1, {}, "split"),
        ("i18", "10 9 5 10", 4, {}, "stand"),
        ("i18", "10 9 5 10", 4, {"surrender": True}, "surrender"),
        ("i18", "10 9 5 10", -1, {"surrender": True}, "hit"),
        ("i18", "10 9 6 10", -1, {"surrender": True}, "surrender"),
        ("i18", "7 9 7 10", 3, {"surrender": True}, "surrender"),
        ("i18", "10 9 4 10", 3, {}, "hit"),
        ("12v3:H:0/i18", "10 9 2 3", 3, {}, "hit"),
    ],
)
def test_a_deviation_changes_only_the_choice_that_it_names(spec, deck, count, options, action):
    assert decision(spec, deck, count, **options) == action


def test_the_published_indices():
    published = REFERENCE["counting"]["illustrious_18"]
    assert set(ILLUSTRIOUS_18.split()) == {*published["plays"].split("/"), "16v10:H:below0"}
    assert all(f"{hand}:R:{n}" in FAB_4 for hand, n in published["fab_4_surrender_from"].items())
    with pytest.raises(InputError, match="Hi-Lo"):
        create_player("zen:deviations=i18")


def six_decks(seen):
    return view_after("")._replace(rules=CASINO, seen_bytes=seen)


def test_ko_goes_by_its_running_count_and_unbalanced_tags_do_not_drift():
    player, views = create_player("ko"), [six_decks(b"\6" * n) for n in (0, 15, 16, 20, 22, 23, 24)]
    assert [running_count(view, "ko") for view in views] == [-20, -5, -4, 0, 2, 3, 4]
    assert list(map(player.bet, views)) == [1, 1, 2, 4, 4, 4, 8]
    assert list(map(player.insure, views)) == [False] * 5 + [True] * 2
    assert true_count(six_decks(bytes(range(52)) * 3), SYSTEMS["ko"]) == 0


@pytest.mark.parametrize(
    ("name", "fives"), [("hilo", 15), ("hiopt2", 12), ("zen", 14), ("omega2", 14)]
)
def test_where_each_count_insures(name, fives):
    views = [six_decks((b"\4" * n).ljust(52, b"\7")) for n in (fives - 1, fives)]
    assert list(map(create_player(name).insure, views)) == [False, True]


@pytest.mark.parametrize(
    "arguments",
    [
        "spread=0",
        "spread=x",
        "ramp=2",
        "ramp=2:5000000",
        "insure=x",
        "deviations=16v10:P:1",
        "tags=red7",
        "enter=x",
        "tags=3",
    ],
)
def test_bad_arguments(arguments):
    with pytest.raises(InputError, match=arguments.partition("=")[0].rstrip("s")):
        create_player(f"hilo:{arguments}")


def test_a_counter_needs_bets():
    assert_refused(run("simulate", "hilo", "--rules", "lab"), "add --rules casino")
    assert "add --rules casino" in run("watch", "zen", "--rounds", 1, "--rules", "lab").stderr


@pytest.mark.slow
def test_hilos_average_bet():
    """An independent simulation gave 1.50. A shoe's has an SD under 1, and there are 2,300."""
    (hilo,) = simulate(["hilo"], CASINO, 100_000, seed=1, raw=True).players
    assert abs(hilo.average_bet - 1.5) < 4 / 2300**0.5


def test_any_spread_is_reached_and_a_unit_multiplies_every_bet():
    rich = six_decks(b"\4" * 24 + b"\3" * 24 + b"\2" * 24)
    assert create_player("hilo:spread=500").bet(rich) == 500
    assert create_player("hilo:unit=15").bet(rich) == 120
    assert create_player("basic:unit=15").bet(rich) == 15


@pytest.mark.parametrize(
    ("deck", "count", "action"),
    [
        ("10 9 2 3", 1, "hit"),
        ("10 9 2 3", 2, "stand"),
        ("10 9 3 2", -2, "hit"),
        ("10 9 5 10", -1, "hit"),
        ("10 9 5 10", 0, "surrender"),
        ("K 9 Q 5", 5, "split"),
        ("8 9 8 6", -5, "split"),
    ],
)
@pytest.mark.slow
def test_the_best_deviations(deck, count, action):
    assert decision("best", deck, count, surrender=True) == action
