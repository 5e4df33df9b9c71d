"""The rules in force in a few phrases, for the foot of the screen and the head of a report."""

from ..core.rules import Rules
from .width import WIDTH, paragraph, wrap
from .words import amount, plural


def shoe_phrases(rules: Rules) -> list[str]:
    if rules.cards_go_under:
        shuffle = "used cards go under"
    elif rules.penetration:
        shuffle = f"shuffle at {rules.penetration * 100:g}%"
    else:
        shuffle = "shuffled each round"
    return [plural(rules.decks, "deck"), shuffle]


def play_phrases(rules: Rules, has_limit: bool = True) -> list[str]:
    phrases = []
    if rules.betting:
        phrases.append(f"blackjack pays {rules.blackjack_pays}")
    else:
        phrases.append("Ace is 1 or 11" if rules.soft_aces else "Ace is 1")
    if rules.player_deals:
        phrases.append("the players take turns to deal")
    elif rules.soft_aces:
        phrases.append(f"dealer {'hits' if rules.hit_soft_17 else 'stands on'} soft 17")
    else:
        phrases.append("dealer draws to 17")
    if rules.double != "none":
        phrases.append(f"double {'any two' if rules.double == 'any' else rules.double}")
        if rules.max_hands > 1 and not rules.double_after_split:
            phrases[-1] += " unless split"
    if rules.max_hands > 1:
        phrases.append(f"split to {rules.max_hands}{' (aces too)' if rules.resplit_aces else ''}")
    if rules.hit_split_aces:
        phrases.append("hit split aces")
    if not rules.hole_card:
        phrases.append("no hole card")
    elif rules.betting and rules.soft_aces and not rules.peek:
        phrases.append("no peek (blackjack takes all bets)")
    if rules.early_surrender != "none":
        phrases.append(f"early surrender{' except v Ace' if rules.early_surrender == '10' else ''}")
    if rules.surrender:
        is_early = rules.soft_aces and not rules.peek
        phrases.append("early surrender" if is_early else "late surrender")
    if has_limit and rules.max_bet != Rules.max_bet:
        phrases.append(f"bets up to {rules.max_bet:,}")
    return phrases


def heading(rules: Rules, has_limit: bool = True) -> list[str]:
    phrases = shoe_phrases(rules) + play_phrases(rules, has_limit)
    return wrap([f"{rules.name.capitalize()} rules: {phrases[0]}", *phrases[1:]], WIDTH)


def heading_without_limit(rules: Rules) -> list[str]:
    """For a report that gives the limit in money."""
    return heading(rules, has_limit=False)


def rules_in_full(rules: Rules) -> str:
    """The heading on one line, for a cell in a spreadsheet."""
    return " ".join(heading(rules))


def why_no_luck(rules: Rules) -> str | None:
    if rules.player_deals:
        return f"Luck cannot be measured under {rules.name} rules, where the dealer is a player."
    if rules.cards_go_under:
        return "Luck cannot be measured where the order of the cards can be remembered."
    return None


def limit_notice(name: str, bets_cut: int, rounds: int, rules: Rules, unit: float = 1) -> list[str]:
    """If the table's limit changed a player's result, how often it did."""
    if not bets_cut:
        return []
    often = f"{bets_cut:,} of {plural(rounds, 'round')} ({bets_cut / rounds:.1%})"
    limit = f"the table's limit of {amount(rules.max_bet * unit)}"
    option = "--max-bet" if unit == 1 else "--limit"
    return paragraph(f"The bet of {name} was cut to {limit} in {often}. {option} sets the limit.")
