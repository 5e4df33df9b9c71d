"""Cards as people type them."""

from collections.abc import Iterable

from ..core.cards import DECK, RANKS, SUIT_LETTERS, SUIT_SYMBOLS, Card, card_text
from ..core.errors import InputError, whole_number


def parse_cards(text: str, need_suits: bool = True) -> list[Card]:
    """Read cards such as `AH 10s Td K♣`. Where suits do not matter, a bare rank is a heart."""
    return [_parse_card(word, need_suits) for word in text.replace(",", " ").split()]


def _parse_card(word: str, need_suit: bool) -> Card:
    text = word.upper().replace("T", "10").translate(str.maketrans(SUIT_SYMBOLS, SUIT_LETTERS))
    if text in RANKS and not need_suit:
        return RANKS.index(text)
    if text[:-1] in RANKS and text[-1] in SUIT_LETTERS:
        return SUIT_LETTERS.index(text[-1]) * 13 + RANKS.index(text[:-1])
    examples = "AH, 10S or K♣" if need_suit else "A, 7, 10 or KH"
    raise InputError(f"{word!r} is not a card: write it like {examples}")


def card_numbers(cards: Iterable[object]) -> list[Card]:
    return [whole_number("a card", card, DECK[0], DECK[-1]) for card in cards]


def stacked_cards(deck: str | Iterable[Card] | None, decks: int) -> list[Card]:
    """The cards to put on top of the first shuffle, if so many decks can supply them."""
    if deck is None:
        return []
    cards = parse_cards(deck) if isinstance(deck, str) else card_numbers(deck)
    for card in cards:
        count = cards.count(card)
        if count > decks:
            raise InputError(f"{card_text(card)} is there {count} times, but the shoe has {decks}")
    return cards
