"""A correction's reason has the odds' own figures, and never argues for the other play."""

import re
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement

import pytest
from fake_terminal import converse, play

from blackjack import CASINO, LAB, Action, hand_odds, make_view
from blackjack.learn.reasons import reason_for
from blackjack.strategy.basic import basic_action

NAMES = dict(enumerate(["A", *map(str, range(2, 11))], 1))
SLOW = pytest.mark.slow


def total_of(values, rules):
    """And whether it is soft."""
    is_soft = rules.soft_aces and 1 in values and sum(values) <= 11
    return sum(values) + 10 * is_soft, is_soft


def draws(out, rules):
    left = {value: rules.decks * (16 if value == 10 else 4) - out.count(value) for value in NAMES}
    return {value: count / sum(left.values()) for value, count in left.items() if count}


@cache
def dealer_ends(held, out, rules):
    """The chance of each total, with 22 for a bust, by plain recursion. Blackjacks are left out."""
    total, is_soft = total_of(held, rules)
    if total >= 17 + (is_soft and rules.hit_soft_17):
        return {} if total == 21 and len(held) == 2 else {min(total, 22): 1.0}
    ends = {}
    for value, chance in draws(held + out, rules).items():
        for end, share in dealer_ends(tuple(sorted((*held, value))), out, rules).items():
            ends[end] = ends.get(end, 0) + chance * share
    return ends


def expected_figures(hand, up, rules):
    """Every figure that a reason may give, in hundredths, without the game's own odds."""
    live = sum(dealer_ends((up,), hand, rules).values())
    total, _ = total_of(hand, rules)
    sums = dict.fromkeys(["bust", "win", "lose", "higher", "lower"], 0.0)
    for value, chance in draws((*hand, up), rules).items():
        after, _ = total_of((*hand, value), rules)
        for end, share in dealer_ends((up,), tuple(sorted((*hand, value))), rules).items():
            is_true = {
                "bust": after > 21,
                "win": after <= 21 and (end == 22 or after > end),
                "lose": after > 21 or after < end < 22,
                "higher": total < after <= 21,
                "lower": after < total,
            }
            for key in sums:
                sums[key] += chance * share * is_true[key]
    ends = dealer_ends((up,), hand, rules)
    sums["dealer"] = ends[22]
    sums["beaten"] = sum(share for end, share in ends.items() if total < end < 22)
    return {key: 100 * chance / live for key, chance in sums.items()}


def gain(name):
    return rf"(?P<{name}>(?:gain|lose)s?(?: only)? \d+)"


# Each kind of sentence, with the plays that it may speak for and against.
HIT, STAND, DOUBLE, SPLIT, SURRENDER = Action
KINDS = [
    (r"busts you (?P<bust>\d+)%.* busts (?P<dealer>\d+)%", [STAND], [HIT, DOUBLE]),
    (r"bust wins (?P<dealer>\d+)%.* wins only (?P<win>\d+)%", [STAND], [HIT, DOUBLE]),
    (r"busts you (?P<bust>\d+)% of the time, so keep", [STAND], [HIT, DOUBLE]),
    (r"worse (?P<lower>\d+)%.* better only (?P<higher>\d+)%", [STAND], [HIT, DOUBLE]),
    (r"wins only if the dealer busts\D+(?P<dealer>\d+)%", [HIT, DOUBLE], [STAND]),
    (r"busts you just (?P<bust>\d+)%", [HIT], [STAND]),
    (r"topping on \d+ loses (?P<beaten>\d+)%", [HIT], [STAND]),
    (r"win (?P<win>\d+)%.* lose (?P<lose>\d+)%, so bet more", [DOUBLE], [HIT, STAND]),
    (r"lose (?P<lose>\d+)% and win (?P<win>\d+)%, so do not", [HIT], [DOUBLE]),
    (r"only one card, and [1-9]\d*% of the time", [HIT], [DOUBLE]),
    (rf"to split {gain('better')}.* and to \w+ {gain('played')}", [SPLIT], Action),
    (r"second bet in.* busts (?P<dealer>\d+)%", [SPLIT], Action),
    (rf"your \d+ {gain('better')}.* a split {gain('played')}", Action, [SPLIT]),
    (r"your loss: (?P<played>\d+) .* instead of (?P<better>\d+)", Action, [SPLIT]),
    (rf"always loses 50.* playing on {gain('better')}", Action, [SURRENDER]),
    (rf"To \w+ {gain('played')}.* surrender loses only 50", [SURRENDER], Action),
]


def number_in(text):
    number = int(text.split()[-1])
    return number if text.startswith("gain") else -number


def check(reason, better, played, returns, figures):
    assert len(reason) <= 78, reason
    cost = returns[better.value] - returns[played.value]
    assert ("are close" in reason) == (abs(cost) < 0.01)
    assert ("exception" in reason) == (cost <= -0.01)
    if cost < 0.01:
        assert not re.search(r"\d", reason)
        return
    ((pattern, speaks_for, speaks_against),) = [one for one in KINDS if re.search(one[0], reason)]
    assert better in list(speaks_for) and played in list(speaks_against), reason
    said = re.search(pattern, reason).groupdict()
    for key, text in said.items():
        if key in figures:
            assert int(text) == pytest.approx(figures[key], abs=0.501), reason
        else:
            action = better if key == "better" else played
            assert number_in(text) == round(100 * returns[action.value]), reason
    if {"win", "dealer"} <= set(said):
        assert int(said["win"]) < int(said["dealer"]), reason
    if {"bust", "dealer"} <= set(said):
        assert 100 - int(said["bust"]) <= int(said["dealer"]), reason
    if "lose" in said:
        assert (int(said["win"]) > int(said["lose"])) == (better is DOUBLE), reason
        assert said["win"] != said["lose"], reason
    if "lower" in said:
        assert int(said["lower"]) > int(said["higher"]), reason


TABLES = {
    "lab": LAB,
    "casino": CASINO,
    "one deck": replace(CASINO, decks=1, hit_soft_17=True, surrender=True),
    "two decks": replace(CASINO, decks=2, double_after_split=False),
}
QUICK = [("one deck", 10)]


@pytest.mark.parametrize(
    ("table", "up"),
    [
        pytest.param(table, up, marks=[] if (table, up) in QUICK else SLOW)
        for table in TABLES
        for up in NAMES
    ],
)
def test_every_wrong_play_of_every_two_cards(table, up):
    rules = TABLES[table]
    for hand in combinations_with_replacement(NAMES, 2):
        cards = " ".join(NAMES[value] for value in hand)
        view = make_view(cards, NAMES[up], rules)
        if view.legal:
            better, returns = basic_action(view), hand_odds(cards, NAMES[up], rules).actions
            figures = expected_figures(hand, up, rules)
            for played in set(view.legal) - {better}:
                check(reason_for(view, better, played), better, played, returns, figures)
    dealer_ends.cache_clear()


ANN = ["--rules", "casino", "--names", "Ann", "--coach"]


def test_the_coach_gives_the_reason_at_80_by_24(screen):
    game = screen(*ANN, "--deck", "10H 9S 6H 5S 2D", "--delay", 0)
    game.send("\r", "h")
    assert game.rows[22].startswith("✗ Ann, hard 16 against 5: stand.")
    reason = "A card busts you 61% of the time, and the dealer's 5 busts 42% of the time."
    assert game.rows[23].strip() == reason


def test_the_coach_says_why_not_to_insure():
    text = play(*ANN, "--deck", "10H 9S KH AS", typed="10\ny\n")
    assert "a hidden ten over 33% of the time, and the chance is only 30%." in text  # 94 of 309.


def test_the_drill_shows_the_cost_the_reason_and_the_rule_above_the_question(screen):
    game = screen("drill", "pairs", "--seed", 1)
    while "✗" not in game.text:
        game.send("d")
    verdict, reason, rule, question = (row.strip() for row in game.rows[16:20])
    assert re.fullmatch(r"✗ Pair .* To double costs .* bet\.", verdict)
    assert any(re.search(pattern, reason) for pattern, _, _ in KINDS)
    assert rule.startswith("Pair ") and question.startswith("Press ")


def test_a_learners_own_strategy_is_not_given_the_odds_reasons():
    def basic(last, text):
        *hand, up = re.findall(r"(\w+)[♥♦♣♠]", last)
        return basic_action(make_view(" ".join(hand), up, CASINO)).value

    text = converse(basic, "drill", "hard", "--strategy", "simple", "--questions", 30, "--seed", 1)
    misses = re.findall("✗.*", text)
    assert misses and all("your own strategy's play" in miss for miss in misses)


@SLOW
def test_an_index_play_says_whether_the_count_overrules_the_chart():
    options = ["--strategy", "hilo:deviations=16v10:S:0", "--seed", 1, "--questions", 20]
    text = converse(lambda last, _: "n" if "Insur" in last else "d", "drill", "plays", *options)
    assert re.search(r"At \+\d, stand\. The count overrules basic strategy here\.", text)
    assert re.search(r"At -\d, hit\. Basic strategy holds at this count\.", text)


def test_a_counter_is_not_told_to_remember_a_play_that_depends_on_the_count():
    options = ["--strategy", "hilo:deviations=16v10:S:0", "--deck", "10H 6S 6D 10C"]
    assert "Basic strategy holds at this count." in play(*ANN, *options, typed="1\ns\n")
