"""The odds are right for every rule that they model, and refuse any other."""

from dataclasses import asdict, dataclass, fields, replace

import pytest

from blackjack import CASINO, InputError, Rules, chart_return, hand_odds, simulate
from blackjack.cli.options import RULE_OPTIONS
from blackjack.strategy.odds.modelled_rules import KNOWN

FRESH_SHOE = replace(CASINO, decks=2, penetration=0)
# These change which cards are unseen, and `chart_return` is for a full shoe.
SHUFFLING = ("name", "penetration", "cards_go_under")


@dataclass(frozen=True, kw_only=True)
class NewRules(Rules):
    five_cards_win: bool = False


def test_a_new_rule_is_refused_until_it_is_modelled():
    unused = NewRules(**asdict(CASINO))
    assert hand_odds("10 6", "K", unused).best == "hit"
    for ask in (chart_return, lambda rules: hand_odds("10 6", "K", rules)):
        with pytest.raises(InputError, match="do not model the rule five_cards_win"):
            ask(replace(unused, five_cards_win=True))


def test_every_rule_that_is_listed_exists():
    assert {field.name for field in fields(Rules)} >= KNOWN


def every_change():
    """Each field that the odds take, with each other value that its type or its option offers."""
    choices = {option["dest"]: option.get("choices") for option in RULE_OPTIONS.values()}
    for field in fields(Rules):
        usual = getattr(FRESH_SHOE, field.name)
        if field.name not in KNOWN or field.name in SHUFFLING:
            continue
        values = choices.get(field.name) or ([not usual] if type(usual) is bool else [1])
        for value in values:
            if field.name == "betting":  # Without bets, most other rules mean nothing.
                yield pytest.param(Rules(soft_aces=True), id="betting=False")
            elif value != usual:
                rules = replace(FRESH_SHOE, **{field.name: value})
                yield pytest.param(rules, id=f"{field.name}={value}")


@pytest.mark.slow
@pytest.mark.parametrize("rules", list(every_change()))
def test_the_odds_agree_with_a_simulation(rules):
    (player,) = simulate(["basic"], rules, 15_000, seed=1).luck_removed.players
    assert player.ci95 < 0.001
    exact = chart_return(rules).return_per_round
    assert abs(player.return_per_round - exact) < 4 * player.ci95 / 1.96
