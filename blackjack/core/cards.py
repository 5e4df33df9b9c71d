"""A card is an int from 0 to 51: `card // 13` is its suit and `card % 13` its rank."""

from collections.abc import Iterable

from .errors import InputError

Card = int

DECK = range(52)
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_SYMBOLS = "♥♦♣♠"
SUIT_LETTERS = "HDCS"


def rank(card: Card) -> str:
    return RANKS[card % 13]


def suit(card: Card) -> str:
    return SUIT_SYMBOLS[card // 13]


def is_red(card: Card) -> bool:
    return suit(card) in "♥♦"


def value(card: Card) -> int:
    """1 for an Ace, 10 for a picture, and otherwise the card's number."""
    return min(card % 13 + 1, 10)


VALUES = tuple(value(card) for card in DECK)  # Indexing is cheaper than a call, card after card.
ACE = 1


def card_text(card: Card) -> str:
    """The card as it is typed: `10S`."""
    return rank(card) + SUIT_LETTERS[card // 13]


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(card_text, cards))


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
