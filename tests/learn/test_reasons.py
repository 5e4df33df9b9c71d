"""A correction's reason has both plays' own figures, so it is never true of a hand where the
other play is right.
"""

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


def chances(hand, up, rules):
    """What a cause may speak of, without the game's own odds."""
    ends = dealer_ends((up,), hand, rules)
    live = sum(ends.values())
    total, _ = total_of(hand, rules)
    wins = sum(share for end, share in ends.items() if end == 22 or end < total)
    losses = sum(share for end, share in ends.items() if total < end < 22)
    if not rules.peeks_under(up):
        losses += 1 - live
        live = 1
    cards = draws((*hand, up), rules).items()
    bust = sum(chance for value, chance in cards if total_of((*hand, value), rules)[0] > 21)
    return {"bust": bust, "dealer": ends[22] / live, "lead": wins - losses}


# Each cause, with the plays that it may speak for and against, and what must be so of the hand.
HIT, STAND, DOUBLE, SPLIT, SURRENDER = Action
CAUSES = {
    r"dealer's \w+ often busts": ([STAND, DOUBLE, SPLIT], Action, lambda of: of["dealer"] > 1 / 3),
    r"dealer's \w+ seldom busts": ([HIT], [STAND], lambda of: of["dealer"] <= 1 / 3),
    "Most cards bust": ([STAND, HIT], [HIT, DOUBLE], lambda of: of["bust"] > 0.49),
    "Most cards are safe": ([HIT], [STAND], lambda of: of["bust"] < 0.5),
    "No card busts you": ([HIT], [STAND], lambda of: not of["bust"]),
    "is already ahead": ([STAND], [HIT, DOUBLE], lambda of: of["lead"] > 0),
    "is behind here": ([HIT], [STAND], lambda of: of["lead"] < 0),
    "Few cards improve": ([STAND], [HIT, DOUBLE], lambda of: not of["bust"]),
    "It pays to bet more here": ([DOUBLE], [HIT, STAND], bool),
    "You may need more cards": ([HIT], [DOUBLE], bool),
    "second bet adds to your loss": ([HIT, STAND], [DOUBLE, SPLIT], bool),
    "blackjack takes both bets": ([HIT, STAND], [DOUBLE, SPLIT], bool),
    "better whole": ([HIT, STAND, DOUBLE], [SPLIT], bool),
    "Each Ace starts|Break up a weak 16|better apart": ([SPLIT], Action, bool),
    "Cut your losses": ([SURRENDER], Action, bool),
    "worth playing": (Action, [SURRENDER], bool),
    "It is close|On average": (Action, Action, bool),
}
DOING = {"hitting": HIT, "standing": STAND, "doubling": DOUBLE, "splitting": SPLIT}
DOING["surrender"] = SURRENDER
FIGURE = rf"({'|'.join(DOING)}) (?:(gains|loses) )?(?:([\d.]+)%|breaks even|nothing)"


def figures_in(reason):
    """Each play that it names, and what that gains in percent. A verb that is left out repeats."""
    figures, sign = {}, 1
    for doing, verb, number in re.findall(FIGURE, reason):
        sign = {"gains": 1, "loses": -1, "": sign}[verb]
        figures[DOING[doing]] = sign * float(number or 0)
    return figures


def check(reason, better, played, returns, chances):
    assert len(reason) <= 78, reason
    cost = returns[better.value] - returns[played.value]
    assert ("almost equal" in reason) == (-0.01 < cost < 0.002)
    assert ("exception" in reason) == (cost <= -0.01)
    assert ("It is close" in reason) == (0.002 <= cost < 0.01)
    if cost < 0.002:
        assert not re.search(r"\d", reason)
        return
    (cause,) = [cause for cause in CAUSES if re.search(cause, reason)]
    speaks_for, speaks_against, is_true = CAUSES[cause]
    assert better in list(speaks_for) and played in list(speaks_against), reason
    assert is_true(chances), reason
    figures = figures_in(reason)
    assert list(figures) == [better, played], reason
    assert figures[better] > figures[played], reason
    for action, figure in figures.items():
        assert figure == round(100 * returns[action.value], 1 if cost < 0.01 else 0), reason
    assert not re.search(r"(gains|loses) 0%", reason)


TABLES = {
    "lab": LAB,
    "casino": CASINO,
    "one deck": replace(CASINO, decks=1, hit_soft_17=True, surrender=True),
    "two decks": replace(CASINO, decks=2, double_after_split=False),
    "no hole card": replace(CASINO, hole_card=False),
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
            facts = chances(hand, up, rules)
            for played in set(view.legal) - {better}:
                check(reason_for(view, better, played), better, played, returns, facts)
    dealer_ends.cache_clear()


ANN = ["--rules", "casino", "--names", "Ann", "--coach"]


def test_the_coach_gives_the_reason_at_80_by_24(screen):
    game = screen(*ANN, "--deck", "10H 9S 6H 5S 2D", "--delay", 0)
    game.send("\r", "h")
    assert game.rows[22].startswith("✗ Ann, hard 16 against 5: stand.")
    reason = "The dealer's 5 often busts: standing loses 16% of a bet, hitting 45%."
    assert game.rows[23].strip() == reason


@pytest.mark.parametrize(
    ("rules", "cards", "up", "key", "cause"),
    [
        ([], "5H 6H", "AS", "nd", "You may need more cards: hitting gains 15% of a bet, doubling"),
        pytest.param(
            ["--no-hole-card"],
            "5H 6H",
            "KS",
            "d",
            "A dealer blackjack takes both bets: hitting",
            marks=SLOW,
        ),
        ([], "10H 6H", "7S", "s", "7 seldom busts: hitting loses 41% of a bet, standing 48%."),
        ([], "AH 7H", "9S", "s", "18 is behind here: hitting loses 10% of a bet, standing 18%."),
        ([], "10H KH", "6S", "p", "better whole: standing gains 70% of a bet, splitting 57%."),
    ],
)
def test_the_coach_tells_a_hand_from_its_neighbour(rules, cards, up, key, cause):
    first, second = cards.split()
    deck = f"{first} {second} {up}" if rules else f"{first} 9D {second} {up}"
    assert cause in play(*ANN, *rules, "--deck", deck, typed="\n".join(["1", *key, ""]))


def test_the_coach_explains_the_play_that_was_made():
    text = play(*ANN, "--deck", "10H 9S 2H 4S", typed="1\nd\n")
    assert "Ann, hard 12 against 4: stand. To double costs 0.21 units. Score: 0 of 1." in text
    assert "A second bet adds to your loss: standing loses 21% of a bet, doubling 42%." in text
    assert "overrule" not in text


def test_where_the_cards_overrule_the_chart_the_play_that_was_made_is_explained_too():
    options = ["--names", "Ann", "Bo", "Cy", "--rules", "casino", "--decks", 1, "--coach"]
    text = play(*options, "--deck", "10H 5H 5D 9S 6H 5S 5C KS", typed="1\n1\n1\nd\n")
    assert re.search(r"16 against 10: stand\..* Most cards bust 16: standing .* doubling", text)
    assert "The chart says hit, but the cards seen overrule it." in text


def test_the_coach_says_why_not_to_insure():
    text = play(*ANN, "--deck", "10H 9S KH AS", typed="10\ny\n")
    assert "a hidden ten over 33% of the time, and the chance is only 30%." in text  # 94 of 309.


def test_the_drill_shows_the_cost_the_reason_and_the_rule_above_the_question(screen):
    game = screen("drill", "pairs", "--seed", 1)
    while "✗" not in game.text:
        game.send("d")
    verdict, reason, rule, question = (row.strip() for row in game.rows[16:20])
    assert re.fullmatch(r"✗ Pair .* To double costs 1\.3 times your bet, on average\.", verdict)
    assert DOUBLE in figures_in(reason)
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
