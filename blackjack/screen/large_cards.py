"""Cards drawn as cards: one alone, or a hand in which all are the same size."""

from collections.abc import Sequence
from math import ceil
from operator import le
from typing import NamedTuple

from ..core.cards import Card, rank, suit
from .big_letters import NARROW_TEN, big
from .cells import Cell, line_cells
from .column import card_face, card_style

CORNER_WIDTH = 3  # A rank, and a gap.
RANK_WIDTH = 2
CORNER_HEIGHT = 2  # The rank, and the suit under it.


class CardSize(NamedTuple):
    width: int
    height: int
    rank_scale: int = 0  # Of the large rank in the middle.

    @property
    def width_of_two(self) -> int:
        """Side by side, with a gap."""
        return 2 * self.width + 1


CARD_SIZES = [
    CardSize(21, 13, 3),
    CardSize(15, 10, 2),
    CardSize(13, 8, 2),
    CardSize(12, 7, 2),
    CardSize(10, 6, 2),
    CardSize(11, 7, 1),
    CardSize(9, 6, 1),
    CardSize(7, 5, 1),
    CardSize(6, 4, 1),
    CardSize(5, 4, 1),
    CardSize(5, 3),
    CardSize(3, 2),
    CardSize(3, 1),
]


class CardGrid(NamedTuple):
    """So many cards of one size, in rows that are `room` columns wide."""

    size: CardSize
    cards: int
    room: int

    @property
    def _gap(self) -> int:
        """The smallest cards are only a rank and a suit, and need none."""
        return int(self.size.height > 1)

    @property
    def _rows(self) -> int:
        most_across = max((self.room + self._gap) // (self.size.width + self._gap), 1)
        return ceil(self.cards / most_across) or 1

    @property
    def height(self) -> int:
        return self._rows * (self.size.height + self._gap) - self._gap

    def cells(
        self, cards: Sequence[Card | None], column: int, row: int, has_blocks: bool
    ) -> list[Cell]:
        across, step = ceil(self.cards / self._rows), self.size.width + self._gap
        left = column + (self.room - across * step + self._gap) // 2
        cells = []
        for index, card in enumerate(cards):
            down, along = divmod(index, across)
            top = row + down * (self.size.height + self._gap)
            cells += card_cells(card, self.size, left + along * step, top, has_blocks)
        return cells


class CardFan(NamedTuple):
    """So many cards in one row that is `room` columns wide, each lying on the one before."""

    size: CardSize
    cards: int
    room: int

    @property
    def height(self) -> int:
        return self.size.height

    def cells(
        self, cards: Sequence[Card | None], column: int, row: int, has_blocks: bool
    ) -> list[Cell]:
        cells = []
        for index, (card, shown) in enumerate(zip(cards, self._widths(cards), strict=True)):
            size = self.size if shown == self.size.width else CardSize(shown, self.height)
            top, *rest = card_cells(card, size, column, row, has_blocks)
            if index and not top.text.startswith(" "):  # A 10 moves over, to make room for an edge.
                top = top._replace(text=f" {top.text[:-1]}")
            for cell in [top, *rest]:
                has_edge = index and cell.text.startswith(" ")
                cells.append(cell._replace(text=f"│{cell.text[1:]}") if has_edge else cell)
            column += shown
        return cells

    def _widths(self, cards: Sequence[Card | None]) -> list[int]:
        """How much of each card shows. That is at least its edge and its rank."""
        step = max((self.room - self.size.width) // (self.cards - 1), RANK_WIDTH)
        step = min(step, self.size.width)
        least = [RANK_WIDTH]  # The first card needs no edge.
        least += [RANK_WIDTH if card is None else 1 + len(rank(card)) for card in cards[1:]]
        covered = [max(step, width) for width in least[:-1]]
        on_top = min(self.room - sum(covered), self.size.width)
        return [*covered, max(on_top, least[-1])]


def best_grid(cards: int, largest: CardSize, room: int, rows: int) -> CardGrid | CardFan:
    """The one with the largest ranks that fits in so many rows, or else the smallest.

    Cards overlap sooner than all lose their large ranks.
    """
    sizes = [size for size in CARD_SIZES if all(map(le, size, largest)) and size.width <= room]
    grids = [CardGrid(size, cards, room) for size in sizes]
    fitting = [grid for grid in grids if grid.height <= rows] or grids[-1:]
    best = min(fitting, key=lambda grid: (-grid.size.rank_scale, max(grid.height, largest.height)))
    with_ranks = [size for size in sizes if size.rank_scale]
    if with_ranks and not best.size.rank_scale and 1 < cards <= room // RANK_WIDTH:
        return CardFan(with_ranks[-1], cards, room)
    return best


def card_cells(
    card: Card | None, size: CardSize, column: int, row: int, has_blocks: bool
) -> list[Cell]:
    """A large rank in the middle, and the suit in two corners."""
    if card is None:
        return _back_cells(size, column, row)
    lines = _corner_lines(card, size)
    picture = big(rank(card).replace("10", NARROW_TEN), size.rank_scale, has_blocks)
    if len(picture) > 1 and size.height == len(picture) + 1:  # There is no room for corners.
        lines = [card_face(card).ljust(size.width), *(one.center(size.width) for one in picture)]
        return line_cells(lines, row, card_style(card), column)
    if len(picture) > 1:
        spare = size.width - len(picture[0])
        left = min(max((spare + 1) // 2, CORNER_WIDTH), spare)
        for down, line in enumerate(picture, (size.height - len(picture) + 1) // 2):
            lines[down] = (lines[down][:left] + line).ljust(size.width)
    if size.height > CORNER_HEIGHT and size.width > CORNER_WIDTH + 1:
        lines[-1] = f"{suit(card)} ".rjust(size.width)
    return line_cells(lines, row, card_style(card), column)


def _corner_lines(card: Card, size: CardSize) -> list[str]:
    if size.height == 1:
        return [card_face(card)]
    lines = [f"{rank(card):>2}", f" {suit(card)}", *[""] * (size.height - CORNER_HEIGHT)]
    return [line.ljust(size.width) for line in lines]


def _back_cells(size: CardSize, column: int, row: int) -> list[Cell]:
    pattern = [("╱╲" * size.width)[down % 2 :][: size.width] for down in range(size.height)]
    return line_cells(pattern, row, "back", column)
