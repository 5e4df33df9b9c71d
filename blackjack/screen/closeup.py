"""Beside the lab's columns: the dealer's hand and the hand in turn, in the large table's cards."""

from ..core.snapshot import ShownHand, ShownTable
from ..text.width import fit
from .cells import Box, Cell, Room
from .large_cards import CORNER_WIDTH, hand_height
from .large_seat import LargeHand, Scale, centred_cells
from .large_table import scales_for


def closeup_cells(table: ShownTable, room: Room, dealers: Box, players: Box) -> list[Cell]:
    hands = [(dealers, table.dealer.name or "Dealer", table.dealer.hands[0])]
    for seat in table.seats:
        hands += [(players, seat.name, hand) for hand in seat.hands if hand.in_turn and hand.cards]
    most = max(len(hand.cards) for _, _, hand in hands)
    for scale in scales_for(room):
        if all(_fits(most, scale, box) for box in (dealers, players)):
            # The panel has the total in turn in large digits already.
            return [cell for one in hands for cell in _hand_cells(*one, scale._replace(total=0))]
    return []


def _fits(cards: int, scale: Scale, box: Box) -> bool:
    """The name and the badge take a row each."""
    is_wide_enough = scale.card.width + 3 * CORNER_WIDTH <= box.width
    return (
        is_wide_enough and hand_height(cards, scale.card, box.width) + scale.gap + 2 <= box.height
    )


def _hand_cells(box: Box, name: str, hand: ShownHand, scale: Scale) -> list[Cell]:
    large = LargeHand(hand, scale, box.width)
    row = box.row + min((box.height - large.height - 1) // 2, 2)
    label = centred_cells([[(fit(name, box.width), "gold")]], box.column, row, box.width)
    return label + large.cells(box.column, row + 1)
