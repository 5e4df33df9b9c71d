"""Cards as people type them."""

from collections.abc import Iterable

from ..core.cards import DECK, RANKS, SUIT_LETTERS, SUIT_SYMBOLS, Card, card_text, rank_and_suit
from ..core.errors import InputError, whole_number

Cards = str | Iterable[Card]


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


def read_cards(what: str, cards: Cards) -> list[Card]:
    """Cards as ints or as text, where suits may be left out. An error says `what` they are."""
    try:
        if isinstance(cards, str):
            return parse_cards(cards, need_suits=False)
        if not isinstance(cards, Iterable):
            raise InputError(f'give a list of cards, or text such as "10 6", not {cards!r}')
        return card_numbers(cards)
    except InputError as error:
        raise InputError(f"{what}: {error}") from None


def card_name(card: Card | str) -> str:
    """The card as people read it.

    >>> card_name(12), card_name("10s")
    ('K♥', '10♠')
    """
    if isinstance(card, str):
        return rank_and_suit(_parse_card(card.strip(), need_suit=False))
    return rank_and_suit(card_numbers([card])[0])


def card_names(cards: Iterable[Card]) -> str:
    return " ".join(map(rank_and_suit, cards))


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
