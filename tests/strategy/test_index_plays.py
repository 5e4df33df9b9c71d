"""Index plays agree with the published ones."""

from dataclasses import replace
from operator import mul

import pytest
from helpers import REFERENCE, cards, create_player, mean_and_error

from blackjack import CASINO
from blackjack.strategy.charts.chart import value_name
from blackjack.strategy.counting import SYSTEMS
from blackjack.strategy.index_plays import average_shoe, index_plays, insurance_index

PUBLISHED = REFERENCE["indices"]


@pytest.mark.slow
@pytest.mark.parametrize("table", ["six_decks_stand_soft_17", "six_decks_hit_soft_17"])
def test_every_published_index_is_found_to_within_1(table):
    found = {"insurance": insurance_index(CASINO, SYSTEMS["hilo"])}
    for surrender in (True, False):
        rules = replace(CASINO, hit_soft_17="hit" in table, surrender=surrender)
        for play in index_plays(rules, SYSTEMS["hilo"]):
            hand = "TT" if str(play.row) == "pair 10" else str(play.row).removeprefix("hard ")
            found[f"{hand}v{value_name(play.up)}:{play.play.value}"] = play.break_even
    for name, index in PUBLISHED[table]["plays"].items():
        assert abs(found[name] - index) <= 1, name


@pytest.mark.parametrize("decks", [1, 6, 8])
def test_insurance_follows_the_number_of_decks(decks):
    index = insurance_index(replace(CASINO, decks=decks), SYSTEMS["hilo"])
    assert round(index, 1) == PUBLISHED["insurance_by_decks"][str(decks)]


@pytest.mark.parametrize("name", SYSTEMS)
def test_the_average_shoe_has_the_count_that_was_asked_for(name):
    tags = SYSTEMS[name]
    shoe, drift = average_shoe(CASINO, tags, 3, cards("10 6 A")), sum(tags) + 3 * tags[-1]
    assert (drift * sum(shoe) * 4 - 52 * sum(map(mul, shoe, tags))) / sum(shoe) == pytest.approx(3)


@pytest.mark.parametrize("decks", [1, 8])
def test_high_counts_come_late_in_a_shoe(decks):
    rules = replace(CASINO, decks=decks)
    early, late = (sum(average_shoe(rules, SYSTEMS["hilo"], count, [])) for count in (0, 6))
    assert 0.25 * 52 * decks < late < 0.625 * 52 * decks < early < 52 * decks


BREAK_EVENS = REFERENCE["money"]["break_even_counts_over_hands_of_any_length"]
TABLES = {
    "one deck, H17": replace(CASINO, decks=1, hit_soft_17=True),
    "the plan's table": replace(CASINO, hit_soft_17=True, surrender=True, penetration=0.83),
}


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_indices_hold_for_hands_of_any_length(table):
    found = {}
    for play in index_plays(TABLES[table], SYSTEMS["hilo"]):
        kind, number = play.row
        hand = f"{number},{number}" if kind == "pair" else number
        found[f"{table}, {hand} v {value_name(play.up)}, {play.play.value}"] = play.break_even
    names = [name for name in BREAK_EVENS if name.startswith(table)]
    assert len(names) == 3
    for name in names:  # Four of the reference's largest standard error.
        assert abs(found[name] - mean_and_error(BREAK_EVENS[name])[0]) < 4 * 0.16 / 1.96, name


@pytest.mark.slow
def test_no_play_waits_for_a_count_that_never_comes():
    plays = index_plays(replace(CASINO, decks=8, penetration=0.25), SYSTEMS["hilo"])
    assert 2 < max(abs(play.break_even) for play in plays) < 4


def test_a_count_that_cannot_see_the_tens_never_insures():
    assert insurance_index(CASINO, (-1, 0, 0, 0, 1, 0, 0, 0, 0, 0)) is None


def test_ko_means_the_same_at_its_pivot_however_deep_it_comes():
    player = create_player("ko")
    assert player.to_true_count(4, CASINO) == pytest.approx(4)
    assert abs(player.best_insurance(CASINO) - REFERENCE["counting"]["ko"]["insure"]) <= 1.5
