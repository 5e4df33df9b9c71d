"""The table that fills a window: the dealer at the top, and the seats on an arc above the rail.

From the top down there are the dealer between the standings and the news, the rules or a notice,
the seats, the rail with the names, and the question. The largest cards that fit are used for all.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from ..core.rules import MAX_HANDS
from ..core.snapshot import ShownSeat
from ..text.rules import play_phrases, shoe_phrases
from ..text.width import broken_lines, pad, width, wrap
from ..text.words import money
from .big_letters import big
from .cells import LARGE_WINDOW, NOTICE_ROWS, Bar, Box, Cell, Notice, Room, Style, line_cells
from .large_cards import CardSize
from .large_seat import (
    LargeHand,
    LargeSeat,
    Scale,
    StyledLine,
    centred_cells,
    fitted_seat,
    hand_room,
)
from .layout import bar_cells
from .scene import TableScene, news_cells, whose_turn_cells

# From the largest down. A total is never smaller than a rank. The last few scales are only for a
# table that is crowded with splits.
SCALES = [
    Scale(CardSize(21, 13, 3), 4),
    Scale(CardSize(15, 10, 2), 3),
    Scale(CardSize(13, 8, 2), 3),
    Scale(CardSize(12, 7, 2), 3),
    Scale(CardSize(10, 6, 2), 3),
    Scale(CardSize(11, 7, 1), 2),
    Scale(CardSize(9, 6, 1), 2),
    Scale(CardSize(7, 5, 1), 2),
    Scale(CardSize(6, 4, 1), 2),
    Scale(CardSize(7, 5, 1), 1),
    Scale(CardSize(6, 4, 1), 1),
    Scale(CardSize(5, 4, 1), 1),
    Scale(CardSize(5, 3), 1),
    Scale(CardSize(5, 3)),
    Scale(CardSize(3, 2)),
    Scale(CardSize(3, 1)),
]
BAR_ROWS = 2
LEAST_TOP_ROWS = 9  # For the standings of eight.
MONEY_ROWS = 2
MOST_NAME_ROWS = 4
DEALERS_SHARE = 0.36  # Of the window's width.
WIDEST_CORNER = 56
WIDEST_STANDINGS = 40
WIDEST_SEAT = 72


def large_table_cells(scene: TableScene, room: Room, bar: Bar) -> list[Cell] | None:
    """None if the cards will not fit, however small they are."""
    for scale in scales_for(room):
        for widths in _seat_widths(scene.table.seats, room.columns):
            table = LargeTable(scene, room, scale, widths)
            if table.fits:
                return table.cells(bar)
    return None


def scales_for(room: Room) -> Iterator[Scale]:
    for scale in SCALES:
        if room.has_blocks or scale.total % 2 == 0:  # An odd scale needs half blocks.
            for gap in [1] if scale.total == 2 else [1, 0]:
                yield scale._replace(has_blocks=room.has_blocks, gap=gap)


def _seat_widths(seats: Sequence[ShownSeat], columns: int) -> Iterator[list[int]]:
    """Equal seats first. Then those that have split take more room, and the others move up."""
    tried = []
    for most in (1, MAX_HANDS, 2):
        shares = [max(min(len(seat.hands), most), 1) for seat in seats]
        if shares not in tried:
            tried.append(shares)
            share_width = min(columns // sum(shares), WIDEST_SEAT)
            yield [share * share_width for share in shares]


class LargeTable:
    def __init__(self, scene: TableScene, room: Room, scale: Scale, widths: list[int]) -> None:
        self._scene = scene
        self._room = room
        self._scale = scale
        self._widths = widths
        self._columns = list(accumulate(widths, initial=(room.columns - sum(widths)) // 2))
        self._dealer_width = round(room.columns * DEALERS_SHARE)
        self._dealer = LargeHand(scene.table.dealer.hands[0], scale, self._dealer_width)
        margin = int(room.rows > LARGE_WINDOW[1])
        self._top_rows = max(
            1 + self._dealer.height, LEAST_TOP_ROWS + margin + scene.more_panel_rows
        )
        seats = list(zip(scene.table.seats, widths, strict=True))
        self._rail_lines = [self._on_rail(seat, across - 1) for seat, across in seats]
        self._rail_row = room.rows - BAR_ROWS - max(map(len, self._rail_lines))
        self._seat_rows = self._rail_row - self._top_rows - NOTICE_ROWS
        # What a seat takes before anyone draws. Cards stay put while a seat is no taller.
        self._usual_rows = scale.card.height + scale.total_height + 1
        if scene.rules.betting:
            self._usual_rows += MONEY_ROWS
        boxes = [(seat, Box(0, 0, across, self._seat_rows)) for seat, across in seats]
        fitted = (fitted_seat(seat, scene.bets.get(seat.name), scale, box) for seat, box in boxes)
        self._seats: list[LargeSeat] = list(filter(None, fitted)) if self._has_room_to_deal else []
        self.fits = len(self._seats) == len(seats)

    @property
    def _has_room_to_deal(self) -> bool:
        """Two cards lie side by side at the full size."""
        is_wide_enough = self._scale.card.width_of_two <= hand_room(min(self._widths))
        return is_wide_enough and self._usual_rows <= self._seat_rows

    def cells(self, bar: Bar) -> list[Cell]:
        spare = self._seat_rows - self._usual_rows
        arc_rows = min(spare - 1, 3) if len(self._seats) > 2 else 0
        floor = self._rail_row - min((spare - arc_rows + 1) // 2, 2)
        ceiling = self._rail_row - self._seat_rows
        cells, first_seat_row = [], floor
        for index, seat in enumerate(self._seats):
            from_middle = 2 * index / max(len(self._seats) - 1, 1) - 1
            lift = round(arc_rows * from_middle**2)
            row = max(min(floor - lift - self._usual_rows, self._rail_row - seat.height), ceiling)
            first_seat_row = min(first_seat_row, row)
            cells += self._seat_cells(index, row, ceiling)
        cells += self._top_cells() + self._middle_cells(bar.notice, first_seat_row)
        cells += self._rail_cells()
        return cells + bar_cells(bar, self._room.columns, self._room.rows - BAR_ROWS, margin=1)

    def _is_in_turn(self, index: int) -> bool:
        return self._scene.table.seats[index].name == self._scene.table.in_turn

    def _seat_cells(self, index: int, row: int, ceiling: int) -> list[Cell]:
        column, across = self._columns[index], self._widths[index]
        cells = self._seats[index].cells(column, row)
        if not self._is_in_turn(index):
            return cells
        top = max(row - 1, ceiling)
        band = line_cells([" " * across] * (self._rail_row - top), top, "plain", column)
        return [cell._replace(lit=True) for cell in band + cells]

    def _on_rail(self, seat: ShownSeat, across: int) -> list[str]:
        """The name, and under it the purse or the seat's number."""
        scene = self._scene
        lines = broken_lines(seat.name, across, MOST_NAME_ROWS)
        if seat.name in scene.seat_numbers:
            return [*lines, f"seat {scene.seat_numbers[seat.name]}"]
        if seat.name in scene.purses:
            purse = money(scene.purses[seat.name])
            with_word = f"{purse} units"
            return [*lines, with_word if len(with_word) <= across else purse]
        return lines if len(lines) > 1 else [*lines, ""]

    def _rail_cells(self) -> list[Cell]:
        rows = max(map(len, self._rail_lines))
        cells = line_cells([" " * self._room.columns] * rows, self._rail_row, "rail")
        for index, lines in enumerate(self._rail_lines):
            column, across = self._columns[index], self._widths[index]
            style: Style = "title" if self._is_in_turn(index) else "rail"
            cells += line_cells([" " * across] * rows, self._rail_row, style, column)
            cells += centred_cells(
                [[(line, style)] for line in lines], column, self._rail_row, across
            )
        return cells

    def _top_cells(self) -> list[Cell]:
        scene, across = self._scene, self._dealer_width
        left = (self._room.columns - across) // 2
        dealer = scene.table.dealer
        label = f"{broken_lines(dealer.name, across - 17, 1)[0]} deals" if dealer.name else "Dealer"
        if dealer.name in scene.seat_numbers:
            label += f" (seat {scene.seat_numbers[dealer.name]})"
        style: Style = "title" if dealer.name and dealer.hands[0].in_turn else "gold"
        cells = centred_cells([[(f" {label} ", style)]], left, 0, across)
        cells += self._dealer.cells(left, 1)
        corner = min(left - 2, WIDEST_CORNER)
        top = int(self._top_rows > LEAST_TOP_ROWS + scene.more_panel_rows)
        standings = Box(1, top, corner, self._top_rows - top)
        news = standings._replace(column=self._room.columns - corner - 1)
        dealers_end = max(cell.column + width(cell.text) for cell in cells)
        return cells + self._corner_cells(standings, news, dealers_end)

    def _corner_cells(self, standings: Box, news: Box, dealers_end: int) -> list[Cell]:
        scene = self._scene
        if not scene.is_panel_long:
            cells = scene.panel(standings._replace(width=min(standings.width, WIDEST_STANDINGS)))
        else:
            cells = scene.panel(standings._replace(height=2 * standings.height - 1))
            end = standings.row + standings.height
            if any(cell.row >= end for cell in cells):  # It goes on in the other corner.
                right, up = news.column - standings.column, standings.height - 1
                moved = [c._replace(column=c.column + right, row=c.row - up) for c in cells]
                return [a if a.row < end else b for a, b in zip(cells, moved, strict=True)]
        if scene.news:
            return cells + news_cells(news, scene.news)
        box = news._replace(column=news.column + news.width // 6, width=news.width * 5 // 6)
        end = box.column + box.width
        name_width = width(big(scene.table.in_turn, 1)[0])  # A long one starts further left.
        start = min(box.column, max(end - name_width, dealers_end + 2))
        box = box._replace(column=start, width=end - start)
        return cells + whose_turn_cells(scene.table, box, self._room, not self._scale.total)

    def _middle_cells(self, notice: Notice, first_seat_row: int) -> list[Cell]:
        """The rules, lettered on the felt. A notice goes under them, or else takes their place."""
        columns = self._room.columns
        rows = max(first_seat_row - 1 - self._top_rows, NOTICE_ROWS)
        said = notice.in_box(columns - 4, max(first_seat_row - self._top_rows, NOTICE_ROWS))
        notice_width = max(map(width, said), default=0) + 2
        lines: list[StyledLine] = [[(pad(f" {line}", notice_width), notice.style)] for line in said]
        lettering = self._lettering()
        if len(lettering) + len(lines) <= rows:
            lines = lettering + lines
        row = self._top_rows + max(rows - len(lines) + 1, 0) // 2
        return centred_cells(lines, 0, row, columns)

    def _lettering(self) -> list[StyledLine]:
        scene, rules = self._scene, self._scene.rules
        phrases = [phrase.upper() for phrase in play_phrases(rules)]
        if not rules.betting:
            phrases[0] = f"AN {phrases[0]}"
        if rules.penetration and scene.table.is_new_shoe:
            phrases.append("JUST SHUFFLED")
        elif rules.penetration:
            decks, _ = shoe_phrases(rules)
            phrases.append(f"{decks}, {scene.table.cards_left} cards left".upper())
        lines = wrap(phrases, self._room.columns - 4, " · ")[:NOTICE_ROWS]
        return [[(line.removesuffix(" ·"), "lettering")] for line in lines]
