"""Stacked decks for the casino's rules. With one player: player, hole, player, up card, draws."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from helpers import REFERENCE, Scripted, cards, one_round, outcomes, seated

from blackjack import (
    ARENA,
    CASINO,
    LAB,
    Action,
    InputError,
    Outcome,
    Player,
    PlayerError,
    RoundEnded,
    simulate,
)
from blackjack.core.casino import legal_actions
from blackjack.core.hand import hand_of

HIT, STAND, DOUBLE, SPLIT, SURRENDER = Action


@pytest.mark.parametrize(
    ("options", "deck", "moves", "results", "net"),
    [
        ({}, "A 9 K 8", "", "W", "3/2"),
        ({"blackjack_pays": "6:5"}, "A 9 K 8", "", "W", "6/5"),
        ({"blackjack_pays": "1:1"}, "A 9 K 8", "", "W", "1"),
        ({}, "A K K A", "", "T", "0"),  # Blackjack against blackjack.
        ({}, "A 6 K 5 10", "", "W", "3/2"),  # Against what would be a three-card 21.
        ({}, "5 A 6 K", "", "L", "-1"),  # The peek under a ten: nobody gets to double.
        ({}, "A 10 A 8 A 6", "hhs", "W", "1"),  # A,A,A,6 is 19.
        ({}, "6 10 5 8 9", "d", "W", "2"),
        ({}, "10 10 6 8 9", "d", "L", "-2"),
        ({}, "A 10 A 9 K Q", "p", "WW", "2"),  # No bonus after a split.
        ({}, "K 6 Q 5 A A 10", "p", "TT", "0"),
        ({}, "8 10 8 9 10 2 10", "pshs", "LW", "0"),  # The second hand is played.
        ({}, "8 10 8 6 6 10 9 10", "phs", "LW", "0"),  # A bust half loses when the dealer busts.
        ({}, "8 10 8 7 3 10 2 10", "pdd", "WW", "4"),
        ({}, "8 10 8 7 8 8 8 10 10 10", "ppp", "LWWW", "2"),
        ({"surrender": True}, "10 9 6 10", "r", "L", "-1/2"),
        ({"surrender": True}, "10 A 6 10", "r", "L", "-1"),  # Late: the peek comes first.
        ({}, "10 6 8 A 4", "", "W", "1"),
        ({"hit_soft_17": True}, "10 6 8 A 4", "", "L", "-1"),
        ({"hit_soft_17": True}, "10 10 8 7 4", "", "W", "1"),
        ({"resplit_aces": True}, "A 10 A 9 A 9 8 7", "pp", "WTL", "0"),
    ],
)
def test_a_round(options, deck, moves, results, net):
    player = Scripted(moves, bet=7)
    (seat,) = one_round(replace(CASINO, **options), deck, player).seats
    assert outcomes(seat) == results
    assert player.results[0].net == seat.gain == 7 * Fraction(net)


@pytest.mark.parametrize(
    ("options", "deck", "moves", "offers"),
    [
        ({}, "K 9 10 8", "", ["hsdp"]),
        ({}, "2 9 2 8 2", "h", ["hsdp", "hs"]),  # No split after a hit.
        ({}, "5 9 6 8 10", "h", ["hsd"]),  # 21 stands.
        ({}, "A 9 A 8 A 5", "p", ["hsdp"]),  # Split aces get one card.
        ({"resplit_aces": True}, "A 9 A 8 A 5", "ps", ["hsdp", "sp"]),
        ({"max_hands": 2}, "8 9 8 8 8 8", "p", ["hsdp", "hsd", "hsd"]),
        ({"max_hands": 1}, "8 9 8 8", "", ["hsd"]),
        ({"double_after_split": False}, "8 9 8 8 3 A", "p", ["hsdp", "hs", "hs"]),
        ({"surrender": True}, "8 9 8 8 3 2", "p", ["hsdpr", "hsd", "hsd"]),
        ({"double": "9-11"}, "5 9 4 8", "", ["hsd"]),
        ({"double": "10-11"}, "5 9 4 8", "", ["hs"]),
        ({"double": "9-11"}, "A 9 8 8", "", ["hs"]),
    ],
)
def test_what_is_offered(options, deck, moves, offers):
    player, letters = Scripted(moves), dict(zip(Action, "hsdpr", strict=True))
    one_round(replace(CASINO, **options), deck, player)
    assert ["".join(map(letters.get, view.legal)) for view in player.views] == offers


@pytest.mark.parametrize(
    ("deck", "net", "outcome"),
    [
        ("10 K 9 A", 0, "L"),
        ("10 7 9 A", Fraction(5, 2), "W"),
        ("A K K A", 5, "T"),
        ("A 7 K A", 5, "W"),
    ],
)
def test_insurance(deck, net, outcome):
    player = Scripted(bet=5, insures=True)
    one_round(CASINO, deck, player)
    assert player.results[0][:2] == (Outcome(outcome), net)


@pytest.mark.parametrize(
    ("double", "totals"), [("any", range(4, 21)), ("9-11", [9, 10, 11]), ("10-11", [10, 11])]
)
def test_every_total_that_may_be_doubled(double, totals):
    rules = replace(CASINO, double=double)
    hands = [hand_of([first, second], rules) for first in range(10) for second in range(10)]
    assert {hand.total for hand in hands if DOUBLE in legal_actions(hand, rules)} == set(totals)


@pytest.mark.parametrize(
    ("purse", "deck", "moves", "offers", "left"),
    [
        (19, "8 9 8 8", "", ["hs"], [9]),
        (20, "8 9 8 8 3 3", "p", ["hsdp", "hs", "hs"], [10, 0, 0]),
        (30, "8 9 8 8 3 9 3", "pd", ["hsdp", "hsd", "hs"], [20, 10, 0]),
        (24.5, "8 9 8 A", "", ["hs"], [9.5]),  # After 5 for insurance.
        (14.5, "8 9 8 A", "", ["hs"], [4.5]),  # Too little to insure.
        (7, "8 9 8 8", "", ["hs"], [0]),  # The bet is cut to fit.
    ],
)
def test_nobody_stakes_what_they_lack(purse, deck, moves, offers, left):
    player, letters = Scripted(moves, bet=10, insures=True), dict(zip(Action, "hsdpr", strict=True))
    game = seated(CASINO, deck=deck)
    game.add_player(player, bankroll=purse)
    game.play(1)
    assert ["".join(map(letters.get, view.legal)) for view in player.views] == offers
    assert [view.bankroll for view in player.views] == left


def test_half_an_odd_bet_must_be_there_to_insure():
    game, player = seated(CASINO, deck="8 9 8 A"), Scripted(bet=5)
    game.add_player(player, bankroll=7)
    game.play(1)
    assert player.offers == 0


def test_a_purse_limits_a_player_who_leaves_the_bet_to_us():
    game = seated(CASINO, deck="8 9 8 8")
    game.add_player(player := Scripted(), bankroll=1)
    player.bet = Player.bet.__get__(player)
    game.set_bankroll(player, 1.5)
    game.play(1)
    assert player.views[0].legal == (HIT, STAND)


def test_no_peek_means_no_insurance_and_whole_units_are_ints():
    seated(replace(CASINO, peek=False), player := Scripted(), deck="K 8 K A").play(1)
    assert player.offers == 0
    assert type(player.results[0].net) is int


def test_options_that_others_overrule():
    for hands, idle in [
        (1, ["double_after_split", "resplit_aces", "hit_split_aces"]),
        (2, ["resplit_aces"]),
        (3, []),
    ]:
        rules = replace(CASINO, max_hands=hands, resplit_aces=True)
        assert [field for field in vars(rules) if rules.overruled_by(field)] == idle


def test_the_purse_follows_the_results():
    game, player = seated(CASINO, deck="A 9 K 8 10 9 9 8"), Scripted(bet=3)
    game.add_player(player, bankroll=10)
    game.play(2)
    assert player.views[0].bankroll == Fraction(23, 2)


def test_the_turn_moves_from_one_split_hand_to_the_next():
    game, turns = seated(CASINO, Scripted("p"), deck="8 9 8 8 3 4"), []
    game.subscribe(
        lambda event: (
            getattr(event, "step", "") == "turn"
            and turns.append([hand.in_turn for hand in event.table.seats[0].hands])
        )
    )
    game.play(1)
    assert turns == [[True], [True, False], [False, True]]


def test_insurance_is_offered_under_an_ace_alone():
    player = Scripted(insures=True)
    one_round(CASINO, "10 A 9 K", player)
    assert player.offers == 0
    assert player.results[0].net == -1


@pytest.mark.parametrize(
    ("deck", "moves"), [("10 2 6 3 K", "h"), ("A 2 K 3", ""), ("10 2 6 3", "r")]
)
def test_the_dealer_draws_only_for_a_live_hand(deck, moves):
    table = one_round(replace(CASINO, surrender=True), deck, Scripted(moves))
    assert table.dealer.hands[0].cards == tuple(cards("2 3"))


def test_a_split_hand_gets_its_second_card_when_its_turn_comes():
    player = Scripted("phs")
    (seat,) = one_round(CASINO, "9 10 9 7 2 3 4", player).seats
    assert [hand.total for hand in seat.hands] == [14, 13]
    assert len(player.received) == 5


@pytest.mark.parametrize("bet", [-1, 1.0, 2.5, "3", True, None])
def test_an_illegal_bet(bet):
    with pytest.raises(PlayerError, match="from 0, which only watches, to 100"):
        one_round(CASINO, "", Scripted(bet=bet))


@pytest.mark.parametrize(("limit", "stake"), [(100, 100), (5, 5), (500, 101)])
def test_a_bet_is_cut_to_the_tables_limit(limit, stake):
    (seat,) = one_round(replace(CASINO, max_bet=limit), "K 9 K 8", Scripted(bet=101)).seats
    assert seat.gain == stake


def test_a_bet_of_0_plays_for_nothing_and_counts_for_nothing():
    game = seated(CASINO, player := Scripted("d", bet=0, insures=True), deck="5 6 6 A K")
    game.play(1)
    assert len(player.received) == 3
    assert player.offers == 0
    assert game.scores[0][1:] == (0, 0, 0, 0)


def test_insurance_needs_a_bool():
    with pytest.raises(PlayerError, match="True, False"):
        one_round(CASINO, "5 5 5 A", Scripted(insures="no"))


@pytest.mark.parametrize(
    "options",
    [
        {"decks": 9},
        {"decks": 1.5},
        {"penetration": 2},
        {"penetration": -0.1},
        {"max_hands": 0},
        {"double": "8-11"},
    ],
)
def test_impossible_rules(options):
    with pytest.raises(InputError, match=next(iter(options))):
        replace(CASINO, **options)


@pytest.mark.parametrize("rules", [LAB, ARENA])
@pytest.mark.parametrize("options", [{"surrender": True}, {"max_hands": 2}, {"hit_soft_17": True}])
def test_a_field_that_would_be_ignored_is_refused(rules, options):
    with pytest.raises(InputError, match=next(iter(options))):
        replace(rules, **options)


def test_the_shuffle_comes_after_the_round_that_passes_the_cut():
    game, dealt = seated(CASINO, Scripted(), Scripted()), 0
    for _ in range(300):
        game.play(1)
        assert game.look().is_new_shoe == (dealt >= 234 or not dealt)
        dealt = 312 - game.look().cards_left


class Auditor(Player):
    """Plays anything legal, and checks each view against the whole of the shoe."""

    def __init__(self, always_splits_and_hits=False):
        self.is_greedy, self.seen, self.net = always_splits_and_hits, [], 0

    def bet(self, view):
        assert view.dealer_up is None
        assert len(view.seen) + view.cards_left == 52 * view.rules.decks
        return view.random.randint(1, 100)

    def insure(self, view):
        return view.random.random() < 0.5

    def decide(self, view):
        assert Counter(view.hand.cards) <= Counter(view.seen)
        self.seen.append(view)
        if self.is_greedy:
            return next(action for action in (SPLIT, HIT, STAND) if action in view.legal)
        return view.random.choice(view.legal)

    def end_round(self, result):
        self.net += result.net
        self.cards = result.cards


def house_loss(table, rules):
    """The payouts worked out afresh, from what is on the table."""
    dealer, loss = table.dealer.hands[0], Fraction(0)
    for seat in table.seats:
        for hand in seat.hands:
            mine = -1 if hand.total > 21 else hand.total + hand.is_blackjack
            theirs = 0 if dealer.total > 21 else dealer.total + dealer.is_blackjack
            pays = Fraction(rules.blackjack_pays.replace(":", "/")) if hand.is_blackjack else 1
            rate = pays if mine > theirs else -1 if mine < theirs else 0
            loss += hand.stake * (Fraction(-1, 2) if hand.is_surrendered else rate)
    return loss


def audit(rules, players, seed, rounds):
    """Return the tables, after checking the cards and the money of every round."""
    game, tables = seated(rules, *players, seed=seed), []
    bets = {}

    def check(event):
        if not isinstance(event, RoundEnded):
            if getattr(event, "step", "") == "deal":
                bets.update({seat.name: seat.hands[0].stake for seat in event.table.seats})
            return
        table, shoe = event.table, game._table.shoe
        dealt = Counter(c for s in (*table.seats, table.dealer) for h in s.hands for c in h.cards)
        assert dealt == Counter(players[0].cards) <= Counter(shoe.seen)
        assert max(Counter(shoe.seen).values()) <= rules.decks
        hole = table.dealer.hands[0].cards[0]
        for view in (view for player in players for view in player.seen):
            assert view.seen.count(hole) < rules.decks  # One copy at least is not accounted for.
        for player in players:
            player.seen.clear()
        rate = 1 if table.dealer.hands[0].is_blackjack else Fraction(-1, 2)
        insurance = sum(bets[seat.name] * rate for seat in table.seats if seat.is_insured)
        assert sum(seat.gain for seat in table.seats) == house_loss(table, rules) + insurance
        tables.append(table)

    game.subscribe(check)
    game.play(rounds)
    assert len(tables) == rounds
    assert [score.net for score in game.scores] == [player.net for player in players]
    return tables


@pytest.mark.parametrize("seed", range(30))
def test_random_play_under_random_rules(seed):
    pick = Random(seed).choice
    flags = ("hit_soft_17", "double_after_split", "resplit_aces", "surrender")
    rules = replace(
        CASINO,
        decks=pick([1, 1, 2, 6, 8]),
        penetration=pick([0, 0.5, 0.75, 0.95, 1]),
        blackjack_pays=pick(["3:2", "6:5", "1:1"]),
        double=pick(["any", "9-11", "10-11"]),
        max_hands=pick([1, 2, 3, 4]),
        **{flag: pick([False, True]) for flag in flags},
    )
    rules = replace(
        rules, early_surrender=pick(["none", "10", "all"]), hit_split_aces=pick([False, True])
    )
    audit(rules, [Auditor() for _ in range(pick(range(1, 8)))], seed, 60)


@pytest.mark.parametrize("penetration", [0, 0.75, 1])
@pytest.mark.slow
def test_seven_who_always_split_and_hit_finish_every_round_on_one_deck(penetration):
    rules = replace(CASINO, decks=1, penetration=penetration, resplit_aces=True)
    audit(rules, [Auditor(always_splits_and_hits=True) for _ in range(7)], 1, 300)


def test_after_the_discards_come_back_only_the_table_has_been_seen():
    players = [Scripted() for _ in range(7)]
    game = seated(replace(CASINO, decks=1, penetration=1), *players)
    game.play(4)
    assert game.look().is_new_shoe
    view, table = players[0].views[-1], game.look()
    dealt = [card for seat in table.seats for card in seat.hands[0].cards]
    assert view.round_number == 4
    assert sorted(view.seen) == sorted([*dealt, view.dealer_up])
    assert view.cards_left == 52 - 16
    game.play(1)  # The whole shoe is shuffled after such a round.
    assert game.look().is_new_shoe
    assert players[0].views[-1].cards_left == 52 - 16


def test_with_every_card_on_the_table_hands_stand_as_they_are():
    deck = "K Q J 10 9 8 7 2 K Q J 10 9 8 7 3 K K Q Q J J 10 10 9 9 8 8 7 7"
    players = [Auditor(always_splits_and_hits=True) for _ in range(7)]
    game = seated(replace(CASINO, decks=1), *players, deck=deck)
    game.play(1)
    table = game.look()
    assert table.cards_left == 0
    assert table.dealer.hands[0].total == 5
    assert sorted(players[0].cards) == list(range(52))
    assert all(hand.outcome for seat in table.seats for hand in seat.hands)
    game.play(5)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "key"), [("simple", "hit_below_17"), ("cautious", "stand_on_any_12")]
)
def test_returns_match_the_reference(name, key):
    (player,) = simulate([name], replace(CASINO, penetration=0), 200_000, seed=1, raw=True).players
    assert abs(player.return_per_round - REFERENCE["casino"][key]) < 4 * player.sd / 200_000**0.5


@pytest.mark.parametrize(("hole_card", "offers_before_first_decision"), [(True, 0), (False, 1)])
def test_early_surrender_comes_before_insurance_only_where_the_dealer_peeks(
    hole_card, offers_before_first_decision
):
    class Notes(Scripted):
        def decide(self, view):
            self.results.append(self.offers)
            return super().decide(view)

    rules, player = replace(CASINO, early_surrender="all", hole_card=hole_card), Notes()
    one_round(rules, "10 7 6 A" if hole_card else "10 6 A 7", player)
    assert player.results[0] == offers_before_first_decision
    assert player.offers == 1
