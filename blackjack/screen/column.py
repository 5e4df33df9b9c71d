"""One seat's cards, stacked so that even four split hands or twenty cards fit above the totals."""

from collections.abc import Sequence

from ..core.cards import Card, is_red, rank, suit
from ..core.outcome import LOSE, TIE, WIN, Outcome
from ..game.snapshot import ShownHand
from .cells import Cell, Style

FIRST_ROW, ROWS = 1, 14
CARD_WIDTH, TILE_WIDTH = 3, 4
OUTCOME_STYLES: dict[Outcome | None, Style] = {WIN: "win", LOSE: "lose", TIE: "tie", None: "bold"}


def card_face(card: Card | None) -> str:
    return " ??" if card is None else f"{rank(card):>2}{suit(card)}"


def card_style(card: Card | None) -> Style:
    return "back" if card is None else "red card" if is_red(card) else "black card"


def card_cells(column: int, hands: Sequence[ShownHand]) -> list[Cell]:
    cells, row = [], FIRST_ROW
    for hand, across in zip(hands, _cards_across(hands), strict=True):
        for index, card in enumerate(hand.cards if across else ()):
            down, along = divmod(index, across)
            tile = card_face(card).ljust(TILE_WIDTH if across == 1 else CARD_WIDTH)
            cells.append(Cell(column + along * CARD_WIDTH, row + down, tile, card_style(card)))
        row += _height(hand, across)
        if len(hands) > 1:
            cells.append(Cell(column, row, _split_total(hand), OUTCOME_STYLES[hand.outcome]))
            row += 1
    return cells


def _cards_across(hands: Sequence[ShownHand]) -> list[int]:
    """How many cards to a row for each hand: one, or two if need be, or none but its total."""

    def fits(plan: list[int]) -> bool:
        total_rows = len(hands) if len(hands) > 1 else 0
        return sum(map(_height, hands, plan)) + total_rows <= ROWS

    plan = [1] * len(hands)
    if fits(plan):
        return plan
    plan = [2] * len(hands)
    for index in sorted(range(len(hands)), key=lambda i: (hands[i].in_turn, -len(hands[i].cards))):
        if not fits(plan):
            plan[index] = 0
    return plan


def _height(hand: ShownHand, across: int) -> int:
    return -(-len(hand.cards) // across) if across else 0


def _split_total(hand: ShownHand) -> str:
    """`>12` is in play, `=18s` is soft, and `=20 W` has won."""
    total = f"{'>' if hand.in_turn else '='}{hand.total}{'s' if hand.is_soft else ''}"
    return f"{total:<4}{hand.outcome.value if hand.outcome else ''}"
