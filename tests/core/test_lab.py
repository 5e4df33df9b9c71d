"""The lab's rules, one by one."""

from collections import Counter

import pytest
from helpers import REFERENCE, Greedy, Scripted, assert_share, cards, one_round, outcomes, seated

from blackjack import LAB, Action, Game, InputError, RoundEnded, TableChanged, simulate
from blackjack.core.hand import hand_of
from blackjack.core.outcome import judge
from blackjack.players.builtin import Random, Simple


def hand_worth(points):
    tens, rest = divmod(points - 1, 10)
    return hand_of([9] * tens + [rest], LAB)


def test_every_pair_of_totals():
    for player in range(2, 31):
        for dealer in range(17, 27):
            wins = player < 22 and (dealer > 21 or player > dealer)
            ties = dealer < 22 and player == dealer
            expected = "W" if wins else "T" if ties else "L"
            assert judge(hand_worth(player), hand_worth(dealer)).value == expected


def test_cards_go_round_one_at_a_time_and_the_dealers_first_is_hidden():
    first, second = Scripted(), Scripted()
    table = one_round(LAB, "2 3 K 4 5 9", first, second)
    assert [first.received, second.received] == [cards("2 4"), cards("3 5")]
    assert table.dealer.hands[0].cards == tuple(cards("K 9"))
    assert first.views[0].dealer_up == cards("9")[0]
    assert first.views[0].seen == tuple(cards("2 3 4 5 9"))


def test_a_player_is_asked_at_21_and_never_after_a_bust():
    player = Scripted("hh")
    table = one_round(LAB, "K 10 Q 9 A 2", player)
    assert [view.hand.total for view in player.views] == [20, 21]
    assert {view.legal for view in player.views} == {(Action.HIT, Action.STAND)}
    assert outcomes(table.seats[0]) == "L"


def test_the_dealer_draws_to_17_even_if_everyone_is_bust_and_a_bust_still_loses():
    table = one_round(LAB, "K 10 Q 6 5 9", Scripted("h"))
    assert table.dealer.hands[0].total == 25
    assert outcomes(table.seats[0]) == "L"


@pytest.mark.parametrize(
    ("deck", "total"), [("9 10 9 7", 17), ("9 A 9 6 9 A", 17), ("9 A 9 K 8", 19)]
)
def test_the_dealers_ace_is_1_too(deck, total):
    assert one_round(LAB, deck, Scripted()).dealer.hands[0].total == total


@pytest.mark.parametrize("kind", [Random, Greedy])
def test_properties_of_seven_seats(kind):
    game, shown = seated(LAB, *(kind() for _ in range(7))), []

    def check(event):
        if isinstance(event, TableChanged):
            dealer = event.table.dealer.hands[0]
            assert (None in dealer.cards) == (event.step != "dealer" and bool(dealer.cards))
        elif isinstance(event, RoundEnded):
            hands = [seat.hands[0] for seat in (*event.table.seats, event.table.dealer)]
            dealt = [card for hand in hands for card in hand.cards]
            assert len(dealt) == len(set(dealt)) == 52 - event.table.cards_left < 52
            assert max(len(hand.cards) for hand in hands) <= 12
            assert hands[-1].total >= 17
            shown.append(tuple(dealt))

    game.subscribe(check)
    game.play(400)
    assert len(set(shown)) == 400


def test_the_longest_hand_has_12_cards():
    table = one_round(LAB, "A K A Q A A 2 2 2 2 3 3 3 3", Greedy())
    assert len(table.seats[0].hands[0].cards) == 12


@pytest.mark.slow
def test_hit_below_17_matches_the_reference():
    (player,) = simulate([Simple], LAB, 100_000, seed=1, raw=True).players
    expected = REFERENCE["lab"]["hit_below_17"]
    assert_share(player.wins, 100_000, expected["win"])
    assert_share(player.losses, 100_000, expected["lose"])
    assert_share(player.ties, 100_000, expected["tie"])


@pytest.mark.slow
def test_the_dealers_totals_match_the_reference():
    game, ends = seated(LAB, Scripted()), Counter()
    for _ in range(30_000):
        game.play(1)
        hand = game.look().dealer.hands[0]
        ends[min(hand.cards[1] % 13 + 1, 10), min(hand.total, 22)] += 1
    for up, chances in enumerate(REFERENCE["lab"]["dealer_ends_17_18_19_20_21_bust"].values(), 1):
        rounds = sum(ends[up, total] for total in range(17, 23))
        for total, chance in enumerate(chances, 17):
            assert_share(ends[up, total], rounds, chance)


@pytest.mark.parametrize("deck", ["AH AH", [52], [-1], ["AH"], [True]])
def test_an_impossible_deck_is_refused(deck):
    with pytest.raises(InputError):
        Game(deck=deck)
