"""The page that `?` shows: the rules in force, in sentences."""

from ..core.rules import DEALER_STANDS_ON, Rules
from ..text.rules import shoe_phrases
from ..text.width import paragraph
from .layout import window_needed

HIT_AND_STAND = "To hit is to take a card, and to stand is to take no more."


def rules_page(rules: Rules, is_knockout: bool = False, is_drill: bool = False) -> list[str]:
    ace = "1 or 11 (11 makes a total soft)" if rules.soft_aces else "always 1"
    paragraphs = [
        "Get closer to 21 than the dealer, without going over.",
        f"An Ace is {ace}. J, Q and K are 10.",
        "Over 21 is bust: you lose, even if the dealer busts too. An equal total is a tie.",
    ]
    if rules.betting or is_drill:  # Elsewhere the keys say "card" and "pass".
        paragraphs.insert(1, HIT_AND_STAND)
    if rules.in_laps:
        paragraphs.append("Everyone is asked once a lap, until all have passed or bust.")
    if rules.player_deals:
        paragraphs.append("The deal moves round the table. The dealer may draw or pass at will.")
    else:
        soft = ", and on a soft 17" if rules.hit_soft_17 else ""
        paragraphs.append(f"The dealer plays last, and must draw below {DEALER_STANDS_ON}{soft}.")
    if rules.soft_aces:
        pays = f" and pays {rules.blackjack_pays}" if rules.betting else ""
        paragraphs.append(f"21 in two cards beats any other 21{pays}.")
    if rules.double != "none":
        on = "any two cards" if rules.double == "any" else rules.double
        paragraphs.append(f"Double {on}: twice the bet, one more card.")
    if rules.max_hands > 1:
        paragraphs.append(f"Split a pair, for a bet each, up to {rules.max_hands} hands.")
        aces = "may be hit, but not doubled" if rules.hit_split_aces else "get one card each"
        paragraphs.append(f"Split aces {aces}.")
    if not rules.hole_card:
        paragraphs.append(
            "There is no hole card: a dealer's blackjack takes doubles and splits too."
        )
    if rules.early_surrender != "none":
        against = "any up card but an Ace" if rules.early_surrender == "10" else "any up card"
        when = ", before the dealer peeks" if rules.hole_card else ""
        paragraphs.append(f"Surrender against {against} for half the bet back{when}.")
    if rules.surrender:
        paragraphs.append("Surrender two cards to get half the bet back.")
    if rules.peek:
        paragraphs.append("Insurance costs half the bet, and pays 2:1 on a dealer's blackjack.")
    if is_knockout:
        paragraphs.append(
            "Knockout: the smallest bet keeps doubling. The last one with money wins."
        )
    paragraphs.append(f"The cards: {', '.join(shoe_phrases(rules))}.")
    lines = [line for text in paragraphs for line in paragraph(text, window_needed(rules)[0])]
    return [f"The {rules.name} rules", "", *lines]
