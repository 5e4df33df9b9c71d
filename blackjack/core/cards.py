"""A card is an int from 0 to 51: `card // 13` is its suit and `card % 13` its rank."""

from collections.abc import Iterable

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
    """Lab rule 1: 1 for an Ace, 10 for a picture, and otherwise the card's number.

    >>> value(0), value(6), value(12)  # The Ace, seven and King of hearts.
    (1, 7, 10)
    """
    return min(card % 13 + 1, 10)


# A round looks values up here, because calling `value` for each card makes it a fifth slower.
VALUES = tuple(value(card) for card in DECK)
ACE = 1


def rank_and_suit(card: Card) -> str:
    """The card as it is shown: `10♠`."""
    return rank(card) + suit(card)


def card_text(card: Card) -> str:
    """The card as it is typed: `10S`."""
    return rank(card) + SUIT_LETTERS[card // 13]


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(card_text, cards))
