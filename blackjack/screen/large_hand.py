"""One hand in a box: a name, cards as large as will fit, and the total in big digits."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.cards import Card
from ..core.hand import total_text
from ..game.snapshot import ShownHand
from ..text.width import clip, pad
from .big_letters import big, card_picture
from .cells import Box, Cell, Style
from .column import OUTCOME_STYLES, TILE_WIDTH, card_face, card_style

# A card's width and height, and the scale of the digits that go with it, largest first.
SIZES = [(31, 21, 4), (17, 13, 3), (17, 13, 2), (13, 9, 2), (13, 9, 1), (11, 7, 2), (11, 7, 1)]
SIZES += [(7, 5, 1), (7, 5, 0), (5, 3, 0)]
VERDICTS = {"W": "WIN", "L": "LOSE", "T": "TIE"}
DIGIT_STYLES: dict[Style, Style] = {"win": "gold", "lose": "bad", "tie": "dim", "bold": "bold"}


class Arrangement(NamedTuple):
    width: int
    height: int
    scale: int
    span: int  # The room for all the cards. The digits go after it, or under it if it is the box's.


def plan_for(box: Box, cards: int, has_blocks: bool) -> Arrangement | None:
    for width, height, scale in SIZES:
        if scale % 2 and not has_blocks:  # Even scales need whole cells only.
            scale -= 1
        digits = big("00", scale) if scale else []
        across = len(digits[0]) if digits else 0
        least = width + (max(cards, 2) - 1) * (3 + (width > 7) + width // 16)  # Corners show.
        beside = box.width - across - (3 if digits else 0)
        if least <= beside and max(height, len(digits)) < box.height:
            return Arrangement(width, height, scale, beside)
        if max(least, across) <= box.width and height + len(digits) + bool(digits) < box.height:
            return Arrangement(width, height, scale, box.width)
    return None


def large_hand_cells(
    box: Box, name: str, hand: ShownHand, plan: Arrangement | None, has_blocks: bool
) -> list[Cell]:
    cells = _heading(box, name, hand, has_digits=bool(plan and plan.scale))
    if not plan:
        return cells + _tiles(box, hand.cards)
    digits = big(str(hand.total), plan.scale) if plan.scale and hand.total else []
    is_beside = plan.span < box.width
    tall = plan.height if is_beside else plan.height + len(digits) + 1
    gap = int(box.height > tall + 2)
    top, column = box.row + 1 + gap, box.column
    step = min(plan.width + 1, (plan.span - plan.width) // max(len(hand.cards) - 1, 1))
    for index, card in enumerate(hand.cards):
        column = box.column + index * step
        cells += _card(card, Box(column, top, plan.width, plan.height), has_blocks)
        if index and step <= plan.width:
            cells += [Cell(column, top + down, "│", "edge") for down in range(plan.height)]
    if is_beside:
        column, top = column + plan.width + 3, top + (plan.height - len(digits) + 1) // 2
    else:
        column, top = box.column, top + plan.height + 1
    style = "dim" if None in hand.cards else DIGIT_STYLES[OUTCOME_STYLES[hand.outcome]]
    style = "bad" if hand.is_bust else style
    return cells + [Cell(column, top + down, line, style) for down, line in enumerate(digits)]


def _heading(box: Box, name: str, hand: ShownHand, has_digits: bool) -> list[Cell]:
    if hand.is_bust or hand.is_blackjack:
        note = "BUST" if hand.is_bust else "BLACKJACK" if box.width > 20 else "BJ!"
    elif hand.outcome:
        note = VERDICTS[hand.outcome.value]
    else:
        note = "soft" if hand.is_soft and has_digits and None not in hand.cards else ""
    if hand.total and not has_digits:
        total = f"{hand.total}+?" if None in hand.cards else total_text(hand.total, hand.is_soft)
        note = f"{note} {total}".strip()
    name = clip(name, max(box.width - len(note) - 3, min(box.width - 1, 6)))
    text = f" {name}  {note} " if note else f" {name} "
    if hand.outcome or hand.in_turn:
        style = OUTCOME_STYLES[hand.outcome] if hand.outcome else "title"
        return [Cell(box.column, box.row, clip(text, box.width), style)]
    return [Cell(box.column, box.row, clip(text.strip(), box.width), "bold")]


def _card(card: Card | None, box: Box, has_blocks: bool) -> list[Cell]:
    column, row, width, height = box
    if card is not None:
        lines = card_picture(card, width, height, has_blocks)
        return [Cell(column, row + down, line, card_style(card)) for down, line in enumerate(lines)]
    cells = [Cell(column, row + down, " " * width, "black card") for down in range(height)]
    for down in range(height):
        if 0 < down < height - 1:
            cells.append(
                Cell(column + 1, row + down, ("╱╲" * width)[down % 2 :][: width - 2], "back")
            )
        elif has_blocks:
            cells.append(Cell(column + 1, row + down, "▄▀"[down == 0] * (width - 2), "back"))
    return cells


def _tiles(box: Box, cards: Sequence[Card | None]) -> list[Cell]:
    """Too many cards to draw are listed, and if need be only the latest."""
    across = max(1, (box.width + 1) // (TILE_WIDTH + 1))
    cells = []
    for index, card in enumerate(cards[-across * (box.height - 1) :]):
        down, along = divmod(index, across)
        tile = pad(card_face(card), min(TILE_WIDTH, box.width))
        column = box.column + along * (TILE_WIDTH + 1)
        cells.append(Cell(column, box.row + 1 + down, tile, card_style(card)))
    return cells
