"""One seat at the large table: its hands, what they come to, and the money on them."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from ..core.hand import total_text
from ..core.snapshot import Bet, ShownHand, ShownSeat
from ..text.width import paragraph, width, wrap
from ..text.words import money
from .big_letters import big, total_style
from .cells import Box, Cell, Style, line_cells
from .column import OUTCOME_STYLES
from .large_cards import CardSize, best_grid

NARROWEST_HAND = 11  # "BLACKJACK" and "SURRENDER" must fit, with a gap beside them.
BADGE_WIDTH = 15
CHIPS: dict[int, Style] = {25: "gold", 5: "bad", 1: "bold"}
MOST_CHIPS = 5

StyledLine = list[tuple[str, Style]]  # Pieces of text, which are centred together.


class Scale(NamedTuple):
    card: CardSize
    total: int = 0  # The scale of a total's large digits. With 0, it goes on the hand's badge.
    has_blocks: bool = True
    gap: int = 0  # Rows above the badge.

    @property
    def total_height(self) -> int:
        """The rows between the cards and the badge."""
        return self.gap + (len(big("0", self.total)) + 1 if self.total else 0)


class LargeHand:
    """A hand's cards, with its total and a badge under them, in so many columns."""

    def __init__(
        self, hand: ShownHand, scale: Scale, across: int, note: str = "", rows: int = 0
    ) -> None:
        """It may take as many as `rows`, to keep its cards large."""
        self._hand = hand
        self._scale = scale
        self._across = across
        self._lines = _badge_lines(hand, across, has_total=not scale.total)
        if note:
            self._lines = [*filter(None, self._lines), [(note, "gold")]]
        under = scale.total_height + len(self._lines)
        self._grid = best_grid(
            len(hand.cards), scale.card, across, max(rows - under, scale.card.height)
        )
        self._cards_height = max(self._grid.height, scale.card.height)  # So totals stay in line.
        self.height = self._cards_height + under

    def cells(self, column: int, row: int) -> list[Cell]:
        hand, scale, across = self._hand, self._scale, self._across
        if not hand.cards:
            return []
        cells = self._grid.cells(hand.cards, column, row, scale.has_blocks)
        row += self._cards_height
        if scale.total and hand.total:
            digits = big(str(hand.total), scale.total)
            left = column + (across - len(digits[0])) // 2
            cells += line_cells(digits, row + 1, total_style(hand), left)
        return cells + centred_cells(self._lines, column, row + scale.total_height, across)


class LargeSeat:
    """A seat's hands, `side_by_side` to a row, above its chips."""

    def __init__(
        self, seat: ShownSeat, bet: Bet | None, scale: Scale, box: Box, side_by_side: int
    ) -> None:
        across = self._across = box.width
        self._step = across // side_by_side
        if len(seat.hands) > 1:
            self._step = min(self._step, 3 * scale.card.width + NARROWEST_HAND // 2)
        if len(seat.hands) > side_by_side:
            scale = scale._replace(total=0, gap=0)
        room = hand_room(self._step)
        self._gap = self._step - room
        self._money = _money_lines(seat, bet, across - 1) if bet else []
        rows = (box.height - len(self._money)) // max(ceil(len(seat.hands) / side_by_side), 1)
        hands = [
            LargeHand(hand, scale, room, _note_on(hand, seat, bet, scale), rows)
            for hand in seat.hands
        ]
        self._rows = [hands[at : at + side_by_side] for at in range(0, len(hands), side_by_side)]
        self.height = sum(map(_tallest, self._rows)) + len(self._money)

    def cells(self, column: int, row: int) -> list[Cell]:
        cells = []
        for hands in self._rows:
            left = column + (self._across - len(hands) * self._step + self._gap) // 2
            for index, hand in enumerate(hands):
                cells += hand.cells(left + index * self._step, row)
            row += _tallest(hands)
        return cells + centred_cells(self._money, column, row, self._across)


def hand_room(across: int) -> int:
    """The columns for a hand's cards, with a wider gap beside it than there is between them."""
    return across - (3 if across >= NARROWEST_HAND + 3 else 2)


def fitted_seat(seat: ShownSeat, bet: Bet | None, scale: Scale, box: Box) -> LargeSeat | None:
    """The seat with as many of its hands side by side as will fit in the box, if any will."""
    narrowest = max(NARROWEST_HAND, scale.card.width + 4, 7 * scale.total + 2)
    for side_by_side in range(min(max(len(seat.hands), 1), box.width // narrowest), 0, -1):
        large = LargeSeat(seat, bet, scale, box, side_by_side)
        if large.height <= box.height:
            return large
    return None


def _note_on(hand: ShownHand, seat: ShownSeat, bet: Bet | None, scale: Scale) -> str:
    if bet and hand.stake > bet.units:
        return "doubled"
    if hand.in_turn and len(seat.hands) > 1 and scale.total:  # It has no badge to light up.
        return "▲ this hand"
    return ""


def _tallest(hands: Sequence[LargeHand]) -> int:
    return max(hand.height for hand in hands)


def _badge_lines(hand: ShownHand, across: int, has_total: bool) -> list[StyledLine]:
    words, style = _badge(hand, has_total)
    if not words:
        return [[]]
    lines = paragraph(words, across)
    is_result = style not in ("title", "badge")
    badge_width = max(max(map(len, lines)) + 2, BADGE_WIDTH if is_result else 0)
    return [[(line.center(min(badge_width, across)), style)] for line in lines]


def _badge(hand: ShownHand, has_total: bool) -> tuple[str, Style]:
    style: Style = "title" if hand.in_turn else "badge"
    if None in hand.cards:
        return f"{hand.total} + ?" if has_total and hand.total else "", style
    total = total_text(hand.total, hand.is_soft) if has_total else ""
    if hand.is_bust:
        return f"BUST {total}", "lose"
    if hand.is_surrendered:
        return f"SURRENDER {total}", "lose"
    if hand.is_blackjack:
        is_tie = OUTCOME_STYLES[hand.outcome] == "tie"
        return ("BLACKJACK TIE", "tie") if is_tie else ("BLACKJACK", "win")
    if hand.outcome:
        word = hand.outcome.name
        return f"{hand.total} {word}S" if has_total else word, OUTCOME_STYLES[hand.outcome]
    return total or ("soft" if hand.is_soft else ""), style


def _money_lines(seat: ShownSeat, bet: Bet, across: int) -> list[StyledLine]:
    if not seat.hands:
        return [[("sits out", "dim")]] if bet.is_placed and not bet.units else []
    if not bet.is_placed:
        return []
    stake = sum(hand.stake for hand in seat.hands)
    amount = f" {stake:,}"
    lines: list[StyledLine] = [[*_chips(stake)[: across - len(amount)], (amount, "bold")]]
    notes = []
    if seat.gain is None:
        if seat.is_insured:
            notes.append("insured")
        if bet.is_all_in:
            notes.append("all in")
    else:
        if seat.gain:
            notes.append(f"{'gains' if seat.gain > 0 else 'pays'} {money(abs(float(seat.gain)))}")
        if seat.is_insured:
            notes.append("insurance paid" if bet.has_insurance_paid else "insurance lost")
    style: Style = "bad" if seat.gain is not None and seat.gain < 0 else "gold"
    for line in wrap(notes, across):
        lines += [[(part, style)] for part in paragraph(line.rstrip(","), across)]
    return lines


def _chips(units: int) -> StyledLine:
    chips: StyledLine = []
    for worth, style in CHIPS.items():
        count, units = divmod(units, worth)
        chips += [("●", style)] * min(count, MOST_CHIPS)
    return chips[:MOST_CHIPS]


def centred_cells(lines: Sequence[StyledLine], column: int, row: int, across: int) -> list[Cell]:
    cells = []
    for down, line in enumerate(lines):
        left = column + (across - sum(width(text) for text, _ in line)) // 2
        for text, style in line:
            cells.append(Cell(left, row + down, text, style))
            left += width(text)
    return cells
