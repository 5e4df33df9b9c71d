"""Cards drawn as cards: one alone, or a hand of them overlapping."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from ..core.cards import Card, is_red, rank, suit
from .big_letters import NARROW_TEN, big
from .cells import Cell, Style, line_cells
from .column import card_face, card_style

CORNER_WIDTH = 3  # A covered card shows this much at least: its rank, and an edge.
CORNER_HEIGHT = 2  # The rank, and the suit under it.
# Covered cards take these looks in turn: black ink, red ink and the edge.
SHADES: list[tuple[Style, Style, Style]] = [
    ("pale black", "pale red", "pale edge"),
    ("grey black", "grey red", "grey edge"),
]


class CardSize(NamedTuple):
    width: int
    height: int
    rank_scale: int = 0  # Of the large rank in the middle.


def hand_height(cards: int, size: CardSize, room: int) -> int:
    """The rows that so many cards take, in `room` columns."""
    rows = ceil(cards / _cards_in_row(size, room)) or 1
    return size.height + (rows - 1) * min(CORNER_HEIGHT, size.height)


def _cards_in_row(size: CardSize, room: int) -> int:
    return max(room - size.width, 0) // CORNER_WIDTH + 1


def hand_cells(
    cards: Sequence[Card | None], size: CardSize, column: int, row: int, room: int, has_blocks: bool
) -> list[Cell]:
    """Side by side in the middle of `room` columns, or else overlapping, in rows if need be."""
    across = min(len(cards), _cards_in_row(size, room))
    step = size.width + 1
    if across * step - 1 > room:
        step = min((room - size.width) // (across - 1), max(size.width // 2, CORNER_WIDTH + 1))
    left = column + (room - size.width - (across - 1) * step) // 2
    cells = []
    for index, card in enumerate(cards):
        down, along = divmod(index, across)
        place = left + along * step, row + down * min(CORNER_HEIGHT, size.height)
        cards_after = len(cards) - 1 - index
        if cards_after and (step <= size.width or len(cards) > across):
            shade = SHADES[(across - along + down) % 2]
            cells += _covered_card_cells(card, size, *place, step, shade)
        else:
            cells += card_cells(card, size, *place, has_blocks)
    return cells


def card_cells(
    card: Card | None, size: CardSize, column: int, row: int, has_blocks: bool
) -> list[Cell]:
    """A large rank in the middle, and the suit in two corners."""
    if card is None:
        return _back_cells(size, column, row)
    lines = _corner_lines(card, size)
    picture = big(rank(card).replace("10", NARROW_TEN), size.rank_scale, has_blocks)
    if len(picture) > 1:
        spare = size.width - len(picture[0])
        left = min(max((spare + 1) // 2, CORNER_WIDTH), spare)
        for down, line in enumerate(picture, (size.height - len(picture) + 1) // 2):
            lines[down] = (lines[down][:left] + line).ljust(size.width)
    if size.height > CORNER_HEIGHT:
        lines[-1] = f"{suit(card)} ".rjust(size.width)
    return line_cells(lines, row, card_style(card), column)


def _corner_lines(card: Card, size: CardSize) -> list[str]:
    if size.height == 1:
        return [card_face(card)]
    lines = [f"{rank(card):>2}", f" {suit(card)}", *[""] * (size.height - CORNER_HEIGHT)]
    return [line.ljust(size.width) for line in lines]


def _covered_card_cells(
    card: Card | None,
    size: CardSize,
    column: int,
    row: int,
    step: int,
    shade: tuple[Style, Style, Style],
) -> list[Cell]:
    if card is None:
        return _back_cells(size, column, row)
    black, red, edge = shade
    cells = line_cells(_corner_lines(card, size), row, red if is_red(card) else black, column)
    if size.height > 1 and step <= size.width:
        cells += line_cells(["│"] * size.height, row, edge, column + step - 1)
    return cells


def _back_cells(size: CardSize, column: int, row: int) -> list[Cell]:
    pattern = [("╱╲" * size.width)[down % 2 :][: size.width] for down in range(size.height)]
    return line_cells(pattern, row, "back", column)
