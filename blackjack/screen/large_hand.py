"""One hand in a box: a heading, cards as large as will fit, and the total in large digits."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from ..core.cards import Card, rank, rank_and_suit, suit
from ..game.snapshot import ShownHand
from ..text.width import fit, pad, width
from .big_letters import NARROW_TEN, big
from .cells import Box, Cell, Style, line_cells
from .column import OUTCOME_STYLES, card_face, card_style

SCALES = (3, 2, 1)  # Of a card's rank. The card is 7 dots wide, and the total is one scale larger.
COVERED_WIDTH = 4  # A covered card shows only its corner, in ordinary letters.
DIGIT_STYLES: dict[Style, Style] = {"win": "gold", "lose": "bad", "tie": "dim", "bold": "bold"}


class Arrangement(NamedTuple):
    scale: int
    total_scale: int  # With 0, the total goes in the heading.
    # The room for all the cards. The total goes after it, or under it if it fills the box.
    span: int


def card_size(scale: int) -> tuple[int, int]:
    return 7 * scale, 4 * scale + 1


def arrangement_for(box: Box, cards: int, has_blocks: bool) -> Arrangement | None:
    for scale, total_scale in [*((scale, scale + 1) for scale in SCALES), (1, 1), (1, 0)]:
        card_width, card_height = card_size(scale)
        digits = big("00", total_scale, has_blocks)
        if len(digits) == 1:
            total_scale, digits = 0, []
        # The gap after a total is wider than a digit, so two totals never read as one number.
        across = len(digits[0]) + 3 * total_scale if digits else 0
        least = card_width + (max(cards, 2) - 1) * COVERED_WIDTH
        if scale > 1:  # Two cards that can be read beat one that is larger.
            least += card_width + 1 - COVERED_WIDTH
        beside = box.width - across - (3 if digits else 0)
        if least <= beside and card_height < box.height:
            return Arrangement(scale, total_scale, beside)
        if max(least, across) <= box.width and card_height + len(digits) + 1 < box.height:
            return Arrangement(scale, total_scale, box.width)
    return None


def large_hand_cells(
    box: Box, name: str, hand: ShownHand, arrangement: Arrangement | None, has_blocks: bool
) -> list[Cell]:
    cells = [_heading(box, name, hand, bool(arrangement and arrangement.total_scale))]
    if not arrangement:
        return cells + _tiles(box, hand.cards)
    scale, total_scale, span = arrangement
    card_width, card_height = card_size(scale)
    column, top = box.column, box.row + 1
    covered = _cards_covered(len(hand.cards), card_width, span)
    for index, card in enumerate(hand.cards):
        if index < covered:
            cells += _covered_card(card, column, top, card_height)
            column += COVERED_WIDTH
        else:
            cells += large_card_cells(card, column, top, scale, has_blocks)
            column += card_width + 1
    if not (total_scale and hand.total):
        return cells
    digits = big(str(hand.total), total_scale, has_blocks)
    if span < box.width:
        column, top = column + 2, top + (card_height - len(digits) + 1) // 2
    else:
        column, top = box.column, top + card_height + 1
    return cells + line_cells(digits, top, total_style(hand), column)


def total_style(hand: ShownHand) -> Style:
    if hand.is_bust:
        return "bad"
    return "dim" if None in hand.cards else DIGIT_STYLES[OUTCOME_STYLES[hand.outcome]]


def _cards_covered(cards: int, card_width: int, span: int) -> int:
    """The first cards give way, until the rest fit."""
    too_wide = cards * (card_width + 1) - 1 - span
    return ceil(too_wide / (card_width + 1 - COVERED_WIDTH))


def _heading(box: Box, name: str, hand: ShownHand, has_digits: bool) -> Cell:
    """Where room is short, the name gives way first, and then the word. The total never does."""
    if hand.is_bust:
        word = "BUST"
    elif hand.is_blackjack:
        word = "BLACKJACK" if box.width > 20 else "BJ!"
    elif hand.outcome:
        word = hand.outcome.name
    else:
        word = "soft" if hand.is_soft and None not in hand.cards else ""
    total = ""
    if hand.total and not has_digits:
        total = f"{hand.total}+?" if None in hand.cards else str(hand.total)
    note = f"{word} {total}".strip()
    if len(note) + 4 > box.width:  # Too few letters of the name would be left.
        note = total
    text = f"{fit(name, box.width - len(note) - 1)} {note}".strip()
    style: Style = "title" if hand.in_turn else "bold"
    if hand.outcome:
        style = OUTCOME_STYLES[hand.outcome]
    if style != "bold" and width(text) + 2 <= box.width:
        text = f" {text} "
    return Cell(box.column, box.row, text, style)


def large_card_cells(
    card: Card | None, column: int, row: int, scale: int, has_blocks: bool
) -> list[Cell]:
    """A large rank in the middle, and the suit in two corners."""
    card_width, card_height = card_size(scale)
    if card is None:
        pattern = [("╱╲" * card_width)[down % 2 :][:card_width] for down in range(card_height)]
        return line_cells(pattern, row, "back", column)
    picture = big(rank(card).replace("10", NARROW_TEN), scale, has_blocks)
    lines = [" " * card_width] * card_height
    for down, line in enumerate(picture, (card_height - len(picture) + 1) // 2):
        lines[down] = line.center(card_width)
    lines[0] = rank_and_suit(card).ljust(card_width)
    lines[-1] = suit(card).rjust(card_width)
    return line_cells(lines, row, card_style(card), column)


def _covered_card(card: Card | None, column: int, row: int, height: int) -> list[Cell]:
    corner = card_face(card).strip().ljust(COVERED_WIDTH - 1)
    lines = [corner, *[" " * len(corner)] * (height - 1)]
    edge = line_cells(["│"] * height, row, "edge", column + len(corner))
    return line_cells(lines, row, card_style(card), column) + edge


def _tiles(box: Box, cards: Sequence[Card | None]) -> list[Cell]:
    """Too many cards to draw are listed, and if need be only the latest."""
    across = max(1, (box.width + 1) // (COVERED_WIDTH + 1))
    cells = []
    for index, card in enumerate(cards[-across * (box.height - 1) :]):
        down, along = divmod(index, across)
        column = box.column + along * (COVERED_WIDTH + 1)
        tile = pad(card_face(card), COVERED_WIDTH)
        cells.append(Cell(column, box.row + 1 + down, tile, card_style(card)))
    return cells
