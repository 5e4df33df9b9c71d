import os
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest
from helpers import (
    CHARTS,
    REFERENCE,
    Scripted,
    assert_refused,
    cards,
    exact_return,
    run,
    run_json,
    seated,
)

from blackjack import CASINO, LAB, Action, hand_odds
from blackjack.core.casino import legal_actions
from blackjack.core.hand import hand_of
from blackjack.players.builtin import ChartPlayer, Perfect
from blackjack.strategy.basic import FOLDER, basic_chart, chart_path, solved_rules
from blackjack.strategy.charts.chart import CODES, Chart, Row, row_of
from blackjack.strategy.charts.reader import chart_lines
from blackjack.strategy.odds import solver
from blackjack.strategy.odds.advice import Advice
from blackjack.strategy.odds.hands import card_set, counts_of, full_shoe, minus
from blackjack.strategy.odds.tree import Tree
from blackjack.strategy.odds.values import ChartPlay, up_card_return

HANDS = [(LAB, *item) for item in REFERENCE["lab"]["hands"].items()]
HANDS += [(CASINO, *item) for item in REFERENCE["casino"]["hands_6_decks"].items()]


def advice(rules, hand, up):
    left = minus(full_shoe(rules.decks), counts_of([*hand, up]))
    return Advice(hand, up, left, legal_actions(hand_of(hand, rules), rules, 0), rules, 0)


@pytest.mark.parametrize(("rules", "name", "expected"), HANDS, ids=[hand[1] for hand in HANDS])
def test_hands_match_the_reference(rules, name, expected):
    hand, (up,) = map(cards, name.split(" v "))
    found = advice(rules, hand, up)
    returns = {action.value: gain for action, gain in found.returns.items()}
    if "split" in returns:  # The reference always resplits, even where that is a mistake.
        assert returns["split"] >= found.return_always_resplitting
        returns["split"] = found.return_always_resplitting
    assert returns == pytest.approx(expected, abs=1e-8)
    assert found.best.value == max(expected, key=expected.get)


@pytest.mark.parametrize(("up", "gain"), [("10", 5), ("6", 57)])
def test_split_tens_are_not_resplit(up, gain):
    once = hand_odds("10 10", up, replace(CASINO, max_hands=2)).actions["split"]
    assert hand_odds("10 10", up, CASINO).actions["split"] == pytest.approx(once, abs=1e-12)
    assert round(100 * once) == gain


@pytest.mark.slow
@pytest.mark.parametrize("decks", [1, 6])
@pytest.mark.parametrize("up", ["A", "6", "10"])
def test_a_rule_that_allows_more_hands_never_lowers_a_split(decks, up):
    for card in ["A", *map(str, range(2, 11))]:
        tables = [replace(CASINO, decks=decks, max_hands=hands) for hands in (2, 3, 4)]
        tables.append(replace(CASINO, decks=decks, resplit_aces=True))
        gains = [hand_odds(f"{card} {card}", up, rules).actions["split"] for rules in tables]
        assert gains == sorted(gains), card


@pytest.mark.slow
@pytest.mark.parametrize("row", REFERENCE["casino"]["returns"], ids=lambda row: row["options"])
def test_returns_match_the_reference(row):
    options = ["--rules", "casino", *row["options"].split()]
    for chart, key in (([], "best_chart"), ([CHARTS / "plain.csv"], "plain_csv")):
        assert run_json("odds", *chart, *options)["return_per_round"] == pytest.approx(
            row[key], abs=1e-7
        )


@pytest.mark.slow
def test_the_lab_figures():
    chart = Chart({(row, up): CODES["SH"[row.number < 17]] for row, up in basic_chart(LAB).cells})
    assert exact_return(chart, LAB) == pytest.approx(
        REFERENCE["lab"]["hit_below_17"]["return"], abs=1e-8
    )
    best = sum(
        chance * full_shoe(1)[up] / 52 * max(advice(LAB, dealt.hand.cards, up).returns.values())
        for up in range(10)
        for chance, dealt, _ in Tree.of_full_shoe(up, LAB).deals()
    )
    expected = REFERENCE["lab"]["best_play_knowing_own_cards_and_up_card"]["return"]
    assert best == pytest.approx(expected, abs=1e-8)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "pair", "up", "rest"),
    [
        ({"resplit_aces": True}, "A", "6", "A A A 9 9 10 10 10 10"),
        ({"hit_soft_17": True}, "8", "A", "8 8 8 10 10 10 10 9 9 9"),
        ({"max_hands": 3}, "9", "6", "9 9 9 2 10 10 10 8 8"),
    ],
)
def test_a_split_agrees_with_the_engine_over_every_order_of_a_small_shoe(options, pair, up, rest):
    rules = replace(CASINO, **options)
    (pair,), (up,), rest = cards(pair), cards(up), cards(rest)

    def orders(left):
        if not left:
            yield []
        for card in set(left):
            others = left.copy()
            others.remove(card)
            yield from ([card, *order] for order in orders(others))

    # Standing on every total keeps the round within these cards.
    cells = dict.fromkeys(basic_chart(rules).cells, CODES["S"])
    chart = Chart(cells | {(Row("pair", pair + 1), up + 1): CODES["P"]})
    player, gains = ChartPlayer(chart), []
    for hole, *draws in orders(rest):
        game = seated(
            rules,
            player,
            deck=" ".join(map("A23456789T".__getitem__, [pair, hole, pair, up, *draws])),
        )
        game.play(1)
        if not game.look().dealer.hands[0].is_blackjack:
            gains.append(game.scores[0].net)
    situation = Tree(up, rules, counts_of([pair, pair, *rest]))[card_set([pair, pair], rules)]
    exact = ChartPlay(chart).action_value(situation, Action.SPLIT) / situation.live
    assert exact == pytest.approx(fmean(gains), abs=1e-12)


def test_the_hint_uses_every_card_seen_and_never_the_hole_card():
    def returns(deck):
        seated(LAB, player := Scripted(), Scripted(), deck=deck).play(1)
        return Advice.for_view(player.views[0]).returns

    assert returns("10 5 2 6 5 10") == returns("10 5 K 6 5 10") != returns("10 9 K 6 9 10")


@pytest.mark.slow
@pytest.mark.parametrize("rules", [LAB, replace(CASINO, resplit_aces=True, hit_soft_17=True)])
def test_the_odds_hold_up_on_the_last_few_cards(rules):
    chance = Random(1)
    for _ in range(400):
        pool = chance.choice([range(13), [0, 9], [0, 1, 9], [9], [7, 9]])
        first, second, up, *left = chance.choices(pool, k=chance.randint(3, 14))
        legal = legal_actions(hand_of([first, second], rules), rules, 0) or (Action.STAND,)
        found = Advice([first, second], up, counts_of([4, *left]), legal, rules, 0)
        assert all(abs(gain) <= 8 for gain in found.returns.values())
        assert -1e-9 <= found.bust_chance <= 1 + 1e-9


def test_a_nearly_empty_shoe_gives_an_estimate_and_says_so():
    found = Advice(cards("2 3"), 5, counts_of(cards("4")), tuple(Action)[:2], CASINO, 0)
    assert found.is_exact is False
    assert found.best == Action.HIT


@pytest.mark.slow
@pytest.mark.parametrize("rules", [LAB, replace(CASINO, decks=1, surrender=True)])
def test_perfect_takes_the_action_with_the_highest_return(rules):
    """It skips actions that are provably beaten, and the hint does not."""
    shortfalls = []

    class Checked(Perfect):
        def decide(self, view):
            action, returns = super().decide(view), Advice.for_view(view).returns
            shortfalls.append(max(returns.values()) - returns[action])
            return action

    seated(rules, Checked(), Checked(), Checked()).play(60)
    assert len(shortfalls) > 150
    assert max(shortfalls) < 1e-12


# Solving all 27 takes minutes. These have each number of decks, and each option both on and off.
SAMPLE = ["lab-1", "lab-2", "lab-6", "casino-1-h17", "casino-1-s17-das-surrender"]
SAMPLE += ["casino-2-h17-surrender", "casino-6-s17-das"]
CHECKED = [r for r in solved_rules() if "ALL_CHARTS" in os.environ or chart_path(r).stem in SAMPLE]


@pytest.mark.slow
@pytest.mark.parametrize("rules", CHECKED, ids=lambda rules: chart_path(rules).stem)
def test_the_shipped_charts_are_the_solvers(rules):
    assert chart_path(rules).read_text().splitlines() == chart_lines(solver.solve(rules)[0])


def best_fallback_for_pair(play, tree, row):
    """Of the actions that are left, when the pair may not surrender."""
    for _, dealt, legal in tree.deals():
        if row_of(dealt.hand, legal) == row:
            left = [action for action in legal if action is not Action.SURRENDER]
            return max(left, key=lambda action: play.action_value(dealt, action))
    raise AssertionError(f"{row} is never dealt")


@pytest.mark.slow
@pytest.mark.parametrize("rules", CHECKED, ids=lambda rules: chart_path(rules).stem)
def test_no_other_fallback_is_better_in_any_cell(rules):
    cells = basic_chart(rules).cells
    for kind in range(10):
        tree, play = Tree.of_full_shoe(kind, rules), ChartPlay(Chart(cells))
        for (row, up), choice in cells.items():
            if up != kind + 1 or len(choice) == 1:
                continue
            if row.kind == "pair" and choice[0] is Action.SURRENDER:
                assert choice[1] is best_fallback_for_pair(play, tree, row), (row, up)
                continue
            other = Action.STAND if choice[1] is Action.HIT else Action.HIT
            changed = ChartPlay(Chart({**cells, (row, up): (choice[0], other)}))
            assert up_card_return(changed, tree) <= up_card_return(play, tree) + 1e-12, (row, up)


def test_a_pair_that_may_not_surrender_is_played_as_where_nobody_may():
    for rules in solved_rules():
        plain = basic_chart(replace(rules, surrender=False)).cells
        for (row, up), choice in basic_chart(rules).cells.items():
            if row.kind == "pair" and choice[0] is Action.SURRENDER:
                assert choice[1:] == plain[row, up], (chart_path(rules).name, row, up)


def test_no_chart_is_shipped_without_a_use():
    assert set(FOLDER.iterdir()) == set(map(chart_path, solved_rules()))


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [replace(LAB, decks=3), replace(CASINO, decks=3, hit_soft_17=True, surrender=True)]
)
def test_basic_is_within_half_a_hundredth_of_a_point_between_the_solved_decks(rules):
    assert 0 <= solver.solve(rules)[1] - exact_return(basic_chart(rules), rules) + 1e-12 < 5e-5


@pytest.mark.slow
def test_the_solvers_shortcuts_change_nothing(monkeypatch):
    rules = replace(CASINO, decks=1, hit_soft_17=True, surrender=True)
    monkeypatch.setattr(solver, "TOO_RARE", 0)
    monkeypatch.setattr(solver, "_is_settled", lambda *_: False)
    assert solver.solve(rules)[0].cells == basic_chart(rules).cells


def test_a_hand_on_the_command_line():
    found = run_json("odds", "--hand", "10 6", "--up", "KH", "--rules", "casino", "--surrender")
    assert found["best"] == "surrender"
    assert found["actions"]["surrender"] == -0.5
    assert run_json("odds", "--hand", "A K", "--up", "5", "--rules", "casino")["actions"] == {
        "stand": 1.5
    }
    assert "hit       -0.513199  best" in run("odds", "--hand", "10 6", "--up", "10").stdout


@pytest.mark.slow
def test_a_solved_chart_reads_back_and_a_changed_cell_is_listed(tmp_path):
    text = run("odds", "--solve", "--csv").stdout
    (path := tmp_path / "mine.csv").write_text(text)
    assert "No cell differs" in run("odds", path).stdout
    path.write_text(text.replace("hard 20,S", "hard 20,H"))
    output = run("odds", path).stdout
    assert "differs from basic in 1 cell." in output
    assert "\n  hard 20 against 2: H, where basic has S        1.5584%\n" in output
    assert "\x1b" not in output


@pytest.mark.slow
def test_the_casinos_chart_fits_one_screen():
    lines = run("odds", "--rules", "casino").stdout.splitlines()
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80
    assert (
        lines[9] == "hard 13-16 S  S  S  S  S  H  H  H  H  H   pair 7  P  P  P  P  P  P  H  H  H  H"
    )


def test_colour_and_progress_on_a_terminal(terminal):
    odds = terminal("odds", "--solve", size=(80, 40))
    assert odds.wait_for_exit() == 0
    assert b"Solving [" in odds.output
    assert "Solving" not in odds.text
    assert odds.screen.buffer[3][11].bg != odds.screen.buffer[7][11].bg


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--rules arena", "no exact odds"),
        ("--hand 10,6", "--up"),
        ("--hand 10 --up 5", "two cards"),
        ("--hand 10,6,X --up 5", "'X'"),
        ("--hand 10,6,9 --up 5", "bust"),
        ("--hand K,K,K,5 --up 5", "bust, with 35"),
        ("--hand A,A,A,A --up A", "1 deck"),
        ("--hand 10,6 --up 5 --csv", "--csv"),
        ("--solve mine.csv", "--solve"),
        ("--json --csv", "--csv"),
        ("--rules casino --penetration 0.5", "--penetration"),
    ],
)
@pytest.mark.slow
def test_bad_questions(arguments, words):
    assert_refused(run("odds", *arguments.split()), words)
