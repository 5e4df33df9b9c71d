"""The rules that the exact odds know about. Under any other they refuse, and do not guess."""

from dataclasses import fields

from ...core.errors import InputError
from ...core.rules import Rules

MODELLED = {"decks", "soft_aces", "stands_on_21", "hit_soft_17", "betting", "blackjack_pays"}
MODELLED |= {"peek", "hole_card", "surrender", "early_surrender", "double", "double_after_split"}
MODELLED |= {"max_hands", "resplit_aces", "hit_split_aces"}
# These change neither what one hand may do nor what it wins, once the unseen cards are known.
WITHOUT_EFFECT = {"name", "penetration", "cards_go_under", "in_laps", "dealer_always_draws"}
WITHOUT_EFFECT |= {"max_bet"}
KNOWN = MODELLED | WITHOUT_EFFECT


def why_no_odds(rules: Rules) -> str | None:
    if rules.player_deals:
        return f"no exact odds exist under {rules.name} rules, where the dealer chooses freely"
    for field in fields(rules):
        if field.name not in KNOWN and getattr(rules, field.name) != field.default:
            return f"the exact odds do not model the rule {field.name}"
    return None


def check_has_odds(rules: Rules) -> None:
    reason = why_no_odds(rules)
    if reason:
        raise InputError(reason)
