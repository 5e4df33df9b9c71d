"""Index plays agree with the published ones."""

from dataclasses import replace
from operator import mul

import pytest
from helpers import REFERENCE, cards

from blackjack import CASINO
from blackjack.players.spec import create_player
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
def test_the_average_shoe_is_of_the_size_that_a_typical_round_meets(decks):
    shoe = average_shoe(replace(CASINO, decks=decks), SYSTEMS["hilo"], 0, [])
    assert sum(shoe) == pytest.approx(0.58 * 52 * decks, abs=0.5)


def test_a_count_that_cannot_see_the_tens_never_insures():
    assert insurance_index(CASINO, (-1, 0, 0, 0, 1, 0, 0, 0, 0, 0)) is None


def test_ko_means_the_same_at_its_pivot_however_deep_it_comes():
    player = create_player("ko")
    assert player.to_true_count(4, CASINO) == pytest.approx(4)
    assert abs(player.best_insurance(CASINO) - REFERENCE["counting"]["ko"]["insure"]) <= 1.5
