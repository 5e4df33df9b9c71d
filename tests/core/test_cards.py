from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest
from helpers import assert_share, cards

from blackjack import ARENA, CASINO, LAB, InputError, value
from blackjack.core.cards import card_text, is_red, rank, suit
from blackjack.core.hand import hand_of
from blackjack.core.shoe import Shoe
from blackjack.text.cards import parse_cards


def test_all_52_cards():
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    values = [*range(1, 11), 10, 10, 10]
    expected = [(r, s, v, s in "♥♦") for s in "♥♦♣♠" for r, v in zip(ranks, values, strict=True)]
    assert [(rank(c), suit(c), value(c), is_red(c)) for c in range(52)] == expected
    assert parse_cards(" ".join(map(card_text, range(52)))) == list(range(52))


def test_spellings():
    assert parse_cards("AH 10s Td, K♣") == [0, 48, 22, 38]


@pytest.mark.parametrize("word", ["1H", "11S", "A", "AX", "H", "AHH", "♥"])
def test_what_is_not_a_card(word):
    with pytest.raises(InputError, match=word):
        parse_cards(word)


@pytest.mark.parametrize(
    ("ranks", "lab", "casino", "is_soft"),
    [
        ("A A", 2, 12, True),
        ("A A A 6", 9, 19, True),
        ("A A A 6 5", 14, 14, False),
        ("A A 10", 12, 12, False),
        ("A 5 5", 11, 21, True),
        ("K Q A", 21, 21, False),
        ("K Q A A", 22, 22, False),
    ],
)
def test_totals_in_any_order(ranks, lab, casino, is_soft):
    for order in permutations(cards(ranks)):
        if sum(map(value, order[:-1])) <= 21:
            low, high = hand_of(order, LAB), hand_of(order, CASINO)
            assert low.total == lab
            assert low.is_soft is False
            assert high.total == casino
            assert high.is_soft == is_soft
            assert high.is_blackjack is False


def test_blackjack_is_two_unsplit_cards_and_a_soft_ace():
    assert hand_of(cards("A K"), CASINO).is_blackjack
    assert not hand_of(cards("A K"), LAB).is_blackjack
    assert not hand_of(cards("A K"), CASINO, is_split=True).is_blackjack
    assert not hand_of(cards("A K K"), ARENA).is_blackjack


def test_the_shuffle_is_uniform():
    """Chi-squared over every card in every place, within four standard errors of its mean."""
    shoe, shuffles, counts = Shoe(LAB, Random(1)), 5200, Counter()
    for _ in range(shuffles):
        order = [shoe.draw() for _ in range(52)]
        assert sorted(order) == list(range(52))
        counts.update(enumerate(order))
        shoe.gather()
    expected = shuffles / 52
    chi2 = sum((counts[p, c] - expected) ** 2 / expected for p in range(52) for c in range(52))
    assert abs(chi2 - 52 * 51) < 4 * 52 * 2**0.5


def test_neighbours_in_the_new_deck_do_not_stick_together():
    shoe, neighbours = Shoe(LAB, Random(2)), 0
    for _ in range(50_000):
        neighbours += (shoe.draw() - shoe.draw()) % 52 in (1, 51)
        shoe.gather()
    assert_share(neighbours, 50_000, 2 / 51)


@pytest.mark.parametrize("rules", [LAB, CASINO, replace(CASINO, decks=1, penetration=0.5)])
def test_each_shoe_is_the_same_however_much_of_the_last_was_used(rules):
    def openings(extra):
        shoe = Shoe(rules, Random(3))
        for _ in range(20):
            yield [shoe.draw() for _ in range(shoe.cut + extra)][: shoe.cut]
            shoe.gather()

    assert list(openings(0)) == list(openings(3)) == list(openings(17))
