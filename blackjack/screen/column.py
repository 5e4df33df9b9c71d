"""One seat's cards, stacked so that even four split hands or twenty cards fit above the totals."""

from collections.abc import Sequence
from math import ceil

from ..core.cards import Card, is_red, rank, suit
from ..core.outcome import LOSE, TIE, WIN, Outcome
from ..core.snapshot import ShownHand
from .cells import Cell, Style, line_cells

FIRST_ROW, ROWS = 1, 14
FACE_WIDTH, CARD_WIDTH = 3, 6
BODY_ROWS = 3
OUTCOME_STYLES: dict[Outcome | None, Style] = {WIN: "win", LOSE: "lose", TIE: "tie", None: "bold"}


def card_face(card: Card | None) -> str:
    return " ??" if card is None else f"{rank(card):>2}{suit(card)}"


def card_style(card: Card | None) -> Style:
    return "back" if card is None else "red card" if is_red(card) else "black card"


def card_cells(column: int, hands: Sequence[ShownHand], has_bodies: bool = False) -> list[Cell]:
    """Cards overlap as in solitaire, with each rank and suit in the lab's own cell."""
    cells, row = [], FIRST_ROW
    for hand, across in zip(hands, _cards_across(hands), strict=True):
        for index, card in enumerate(hand.cards if across else ()):
            down, along = divmod(index, across)
            face = Cell(column + along * FACE_WIDTH, row + down, card_face(card), card_style(card))
            cells.append(face)
            if across == 1:
                is_covered = card is not None and index + 1 < len(hand.cards)
                style = "foot" if is_covered else face.style
                cells.append(Cell(column + FACE_WIDTH, face.row, " " * FACE_WIDTH, style))
        row += _height(hand, across)
        if len(hands) > 1:
            cells.append(Cell(column, row, _split_total(hand), OUTCOME_STYLES[hand.outcome]))
            row += 1
        elif has_bodies and across == 1 and hand.cards:
            cells += _body(column, row, hand.cards[-1])
    return cells


def _body(column: int, row: int, card: Card | None) -> list[Cell]:
    """The rest of the last card, as far as there is room."""
    lines = [" " * CARD_WIDTH] * min(BODY_ROWS, FIRST_ROW + ROWS - row)
    if len(lines) == BODY_ROWS and card is not None:
        lines[-1] = f"{suit(card)} ".rjust(CARD_WIDTH)
    return line_cells(lines, row, card_style(card), column)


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
    return ceil(len(hand.cards) / across) if across else 0


def _split_total(hand: ShownHand) -> str:
    """`>12` is in play, `=18s` is soft, and `=20 W` has won."""
    total = f"{'>' if hand.in_turn else '='}{hand.total}{'s' if hand.is_soft else ''}"
    return f"{total:<4}{hand.outcome.value if hand.outcome else ''}"
