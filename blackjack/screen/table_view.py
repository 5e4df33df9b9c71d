"""The whole table in a window: the large table, or the lab's columns with what fits round them."""

from collections.abc import Sequence
from functools import partial

from ..core.snapshot import Score, ShownHand, ShownTable
from ..text.width import fit, shorten, width
from ..text.words import compact
from . import layout
from .cells import FULL_WINDOW, LARGE_WINDOW, Bar, Box, Cell, Room, Scene
from .large_cards import best_grid
from .large_seat import LargeHand, Scale, centred_cells
from .large_table import large_table_cells, scales_for
from .scene import TableScene, news_cells, whose_turn_cells

WIDE_WINDOW = 140  # From here the panel can spare room for longer names.
PANEL_WIDTH, WIDE_PANEL = 22, 34
CLOSEUP_WIDTH, CLOSEUP_HEIGHT = 24, 7  # The least that is worth giving to a hand.


def scene_of(scene: TableScene) -> Scene:
    return Scene(partial(_in_room, scene), layout.window_needed(scene.rules))


def _in_room(scene: TableScene, room: Room, bar: Bar) -> list[Cell]:
    has_room = room.columns >= LARGE_WINDOW[0] and room.rows >= LARGE_WINDOW[1]
    if not has_room:
        bar = bar.without("Z")
    elif scene.is_large:
        large = large_table_cells(scene, room, bar)
        if large:
            return large
    notice = layout.notice_cells(bar.notice, scene.rules, room.rows)
    first_free_row = max([FULL_WINDOW[1], *(cell.row + 1 for cell in notice)])
    cells = column_cells(scene, room.rows > 0, notice)
    cells += surrounding_cells(scene, room, first_free_row)
    cells += layout.bar_cells(bar, room.columns)
    column = room.columns - len(scene.title)
    if room.columns < FULL_WINDOW[0] and column > width(bar.prompt):
        cells.append(Cell(column, layout.PROMPT_ROW, scene.title, "label"))
    return cells


def column_cells(
    scene: TableScene, has_bodies: bool = False, notice: Sequence[Cell] = ()
) -> list[Cell]:
    """Those that are in the same places in every window."""
    # Someone who sat a round out and then left is on the table, but has no score.
    scores = {seat.name: Score(seat.name, 0, 0, 0, 0) for seat in scene.table.seats}
    scores |= {score.name: score for score in scene.scores}
    labels = shorten(list(scores), layout.SEAT_WIDTH)
    cells = layout.table_cells(scene.table, labels, has_bodies)
    if scene.rules.betting:
        balances = {name: _balance(scene, score) for name, score in scores.items()}
        cells += layout.money_cells(
            scene.table, scene.bets, balances, "Units" if scene.purses else "Net"
        )
    if scene.seat_numbers:
        cells += layout.seat_number_cells(scene.table, scene.seat_numbers)
    return cells + layout.foot_cells(scene.table, scene.rules, notice)


def _balance(scene: TableScene, score: Score) -> str:
    """A net always has its sign, and a purse never does."""
    if score.name in scene.purses:
        return compact(scene.purses[score.name], layout.SEAT_WIDTH)
    return compact(float(score.net), layout.SEAT_WIDTH, "+")


def surrounding_cells(
    scene: TableScene, room: Room, first_free_row: int = FULL_WINDOW[1]
) -> list[Cell]:
    """The cells that use whatever room is left."""
    if room.columns < FULL_WINDOW[0]:
        return []
    across = WIDE_PANEL if room.columns >= WIDE_WINDOW else PANEL_WIDTH
    if scene.is_panel_long:
        across = room.columns - layout.PANEL_COLUMN
    cells = scene.panel(Box(layout.PANEL_COLUMN, 0, across, layout.PROMPT_ROW))
    top = max(cell.row for cell in cells) + 2
    spare = Box(layout.PANEL_COLUMN, top, across, layout.PROMPT_ROW - top)
    if spare.height > 1:
        cells += news_cells(spare, scene.news) or whose_turn_cells(scene.table, spare, room)
    boxes = _closeup_boxes(room, layout.PANEL_COLUMN + across, first_free_row)
    if boxes and scene.table.dealer.hands[0].cards:
        cells += _closeup_cells(scene.table, room, *boxes)
    return cells


def switch_label(is_large: bool) -> str:
    """What Z does."""
    return "columns" if is_large else "large table"


def _closeup_boxes(room: Room, panel_end: int, first_free_row: int) -> tuple[Box, Box] | None:
    """For the dealer and the player: to the right of the panel, or else under the table."""
    left = panel_end + 2
    above = Box(left, 0, room.columns - left - 1, layout.PROMPT_ROW)
    if above.width >= CLOSEUP_WIDTH and room.rows:
        under_bar = layout.KEYS_ROW + 2
        below = above._replace(row=under_bar, height=room.rows - under_bar)
        half = above._replace(height=above.height // 2)
        if below.height >= half.height:
            return above, below
        return half, half._replace(row=half.height)
    below = Box(0, first_free_row, room.columns // 2 - 1, room.rows - first_free_row)
    if below.height >= CLOSEUP_HEIGHT:
        return below, below._replace(column=room.columns // 2)
    return None


def _closeup_cells(table: ShownTable, room: Room, dealers: Box, players: Box) -> list[Cell]:
    """The dealer's hand and the hand in turn, in the large table's cards."""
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
    grid = best_grid(cards, scale.card, box.width, scale.card.height)
    is_wide_enough = scale.card.width_of_two <= box.width
    return is_wide_enough and max(grid.height, scale.card.height) + scale.gap + 2 <= box.height


def _hand_cells(box: Box, name: str, hand: ShownHand, scale: Scale) -> list[Cell]:
    large = LargeHand(hand, scale, box.width)
    row = box.row + min((box.height - large.height - 1) // 2, 2)
    label = centred_cells([[(fit(name, box.width), "gold")]], box.column, row, box.width)
    return label + large.cells(box.column, row + 1)
