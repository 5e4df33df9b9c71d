"""The close-up: which hands are drawn large, and where the window has room for them."""

from math import ceil

from ..game.snapshot import ShownHand, ShownSeat, ShownTable
from .big_letters import big_name, biggest
from .cells import FULL_WINDOW, Box, Cell, Room, line_cells
from .large_hand import arrangement_for, large_hand_cells, total_style
from .layout import PROMPT_ROW

NamedHand = tuple[str, ShownHand]

LEAST_WIDTH, LEAST_HEIGHT = 26, 6  # Of a box that is worth using.
TALL_BOX = 16  # It has room for a name in large letters above the cards.
GAP = 2


def spare_boxes(room: Room, panel_end: int) -> tuple[Box, Box]:
    """The space to the right of the panel, and the space under the table."""
    right = Box(panel_end + 3, 0, room.columns - panel_end - 4, PROMPT_ROW - 1)
    below = Box(1, FULL_WINDOW[1], room.columns - 2, room.rows - FULL_WINDOW[1])
    return right, below


def large_closeup(table: ShownTable, room: Room, panel_end: int) -> list[Cell]:
    right, below = spare_boxes(room, panel_end)
    has_right = room.rows > 0 and right.width >= LEAST_WIDTH
    has_below = below.height >= LEAST_HEIGHT
    if has_right and has_below:
        dealers, players = right, below
    elif has_right or has_below:
        dealers, players = _divide(right if has_right else below)
    else:
        return []
    return _row(dealers, _named_hands(table.dealer), room) + _players(players, table, room)


def whose_turn_cells(table: ShownTable, box: Box, room: Room) -> list[Cell]:
    """The name and the total of the hand in turn, in large letters."""
    for seat in (*table.seats, table.dealer):
        for hand in seat.hands:
            if hand.in_turn and room.rows:
                half = box._replace(height=box.height // 2)
                name = big_name(seat.name or "Dealer", half, room.has_blocks)
                rest = box._replace(height=box.height - max(len(name), half.height))
                total = biggest(str(hand.total or ""), rest, room.has_blocks)
                top = box.row + box.height - rest.height
                cells = line_cells(name, box.row, "gold", box.column)
                return cells + line_cells(total, top, total_style(hand), box.column)
    return []


def _divide(box: Box) -> tuple[Box, Box]:
    """A part for the dealer, and a part for the players."""
    column, row, width, height = box
    if height >= 2 * LEAST_HEIGHT + 3 and width < 5 * height:
        half = height // 2
        return box._replace(height=half), Box(column, row + half + 1, width, height - half - 1)
    part = width * 2 // 5
    return box._replace(width=part - GAP), Box(column + part, row, width - part, height)


def _players(box: Box, table: ShownTable, room: Room) -> list[Cell]:
    everyone = [named for seat in table.seats for named in _named_hands(seat)]
    place = next((place for place, (_, hand) in enumerate(everyone) if hand.in_turn), None)
    if place is None:
        return _row(box, everyone, room)
    cells: list[Cell] = []
    if box.height >= TALL_BOX:
        name_box = box._replace(height=box.height // 3)
        name = big_name(table.in_turn, name_box, room.has_blocks)
        if len(name) > 1:
            cells = line_cells(name, box.row, "gold", box.column)
            box = box._replace(row=box.row + len(name) + 1, height=box.height - len(name) - 1)
    return cells + _in_turn(box, table, everyone, place, room)


def _in_turn(
    box: Box, table: ShownTable, everyone: list[NamedHand], place: int, room: Room
) -> list[Cell]:
    """The hand in turn, with the rest of its split or the hand before it."""
    split = next(
        (_named_hands(seat) for seat in table.seats if everyone[place] in _named_hands(seat)), []
    )
    if 1 < len(split) <= box.width // LEAST_WIDTH:
        return _row(box, split, room)
    # The hand before stays in view, since the card that ended it came and went at once.
    if place and everyone[place - 1][1].cards and box.width >= 4 * LEAST_WIDTH:
        part = box.width // 4
        before = Box(box.column + box.width - part, box.row, part, box.height)
        box = box._replace(width=box.width - part - GAP)
        return _row(box, [everyone[place]], room) + _row(before, [everyone[place - 1]], room)
    return _row(box, [everyone[place]], room)


def _named_hands(seat: ShownSeat) -> list[NamedHand]:
    name, hands = seat.name or "Dealer", seat.hands
    if len(hands) == 1:
        return [(name, hands[0])]
    return [(f"{number}/{len(hands)} {name}", hand) for number, hand in enumerate(hands, 1)]


def _row(box: Box, hands: list[NamedHand], room: Room) -> list[Cell]:
    """Hands side by side and of one size, on several lines if one would be too tight."""
    if not hands:
        return []
    across = min(len(hands), max(1, (box.width + GAP) // 11))
    lines = ceil(len(hands) / across)
    across = ceil(len(hands) / lines)
    step, height = (box.width + GAP) // across, box.height // lines
    if height < 2:
        return []
    most = max(len(hand.cards) for _, hand in hands)
    cells = []
    for index, (name, hand) in enumerate(hands):
        down, along = divmod(index, across)
        own = Box(box.column + along * step, box.row + down * height, step - GAP, height)
        arrangement = arrangement_for(own, most, room.has_blocks)
        arrangement = arrangement or arrangement_for(own, len(hand.cards), room.has_blocks)
        cells += large_hand_cells(own, name, hand, arrangement, room.has_blocks)
    return cells
