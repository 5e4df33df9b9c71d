"""Where everything goes: a table in, cells out. Nothing here touches a terminal."""

from collections.abc import Mapping, Sequence

from ..core.rules import Rules
from ..core.snapshot import Bet, ShownHand, ShownSeat, ShownTable
from ..text.rules import play_phrases, shoe_phrases
from ..text.width import fit, pad, wrap
from ..text.words import compact
from .cells import FULL_WINDOW, SMALL_WINDOW, Bar, Cell, Notice, Style, line_cells
from .column import OUTCOME_STYLES, card_cells

COLUMN_STEP = 7
SEAT_WIDTH = COLUMN_STEP - 1
PANEL_COLUMN = 58
NAME_ROW = 0
TOTAL_ROW = 15
RESULT_ROW = 16
NOTE_ROW = 17
PROMPT_ROW = 18
KEYS_ROW = 19
BET_ROW = 20
BALANCE_ROW = 21
FOOT_ROW = 22


def has_foot(rules: Rules) -> bool:
    """One deck and no Ace worth 11 takes one line. Anything more is spelt out at the foot."""
    return rules.soft_aces or rules.betting or rules.decks > 1 or rules.penetration > 0


def window_needed(rules: Rules) -> tuple[int, int]:
    return FULL_WINDOW if has_foot(rules) else SMALL_WINDOW


def table_cells(table: ShownTable, labels: Mapping[str, str], has_bodies: bool) -> list[Cell]:
    """The dealer in column 0, then a seat every seven columns, with totals on row 15."""
    cells = _seat_cells(0, "Dealer", table.dealer, has_bodies)
    if table.dealer.name:
        cells.append(Cell(0, RESULT_ROW, labels[table.dealer.name], "bold"))
    for column, seat in _columns(table):
        cells += _seat_cells(column, labels[seat.name], seat, has_bodies)
    return cells


def money_cells(
    table: ShownTable, bets: Mapping[str, Bet], balances: Mapping[str, str], title: str
) -> list[Cell]:
    is_settled = table.seats[0].gain is not None
    cells = line_cells(["Won" if is_settled else "Bet", title], BET_ROW, "dim")
    for column, seat in _columns(table):
        has_bet = seat.name in bets and bets[seat.name].is_placed
        stake = compact(sum(hand.stake for hand in seat.hands), 4)
        if seat.hands and seat.gain is not None:
            won = compact(float(seat.gain), SEAT_WIDTH, "+")
            cells.append(Cell(column, BET_ROW, won, "gold" if seat.gain > 0 else "plain"))
        elif seat.hands and (seat.hands[0].cards or has_bet):
            cells.append(Cell(column, BET_ROW, stake))
        elif not seat.hands and table.dealer.hands[0].cards:
            cells.append(Cell(column, BET_ROW, "out", "dim"))
        cells.append(Cell(column, BALANCE_ROW, balances[seat.name], "bold"))
    return cells


def notice_cells(notice: Notice, rules: Rules, rows: int) -> list[Cell]:
    """Its aside is shown if there are rows for it: under the foot, or else above it."""
    whole = notice.with_aside()
    first_row = min(FOOT_ROW, rows - len(whole.wrapped(FULL_WINDOW[0])))
    first_free_row = FOOT_ROW if has_foot(rules) else BALANCE_ROW
    if first_row >= first_free_row:
        return whole.cells(first_row)
    return notice.cells(FOOT_ROW)


def foot_cells(table: ShownTable, rules: Rules, notice: Sequence[Cell]) -> list[Cell]:
    """The shoe, and the rules in force unless a notice takes their place."""
    cells = list(notice)
    if not has_foot(rules):
        return [*cells, Cell(0, BET_ROW, "An Ace is 1. J, Q and K are 10.", "dim")]
    if not cells:
        cells = line_cells(wrap(play_phrases(rules), FULL_WINDOW[0])[:2], FOOT_ROW, "dim")
    decks, shuffle = shoe_phrases(rules)
    cells.append(Cell(PANEL_COLUMN, BET_ROW, f"{decks}, {table.cards_left} left", "dim"))
    if table.is_new_shoe and rules.penetration:
        cells.append(Cell(PANEL_COLUMN, BALANCE_ROW, " Just shuffled ", "title"))
    else:
        cells.append(Cell(PANEL_COLUMN, BALANCE_ROW, shuffle, "dim"))
    return cells


def bar_cells(bar: Bar, columns: int, row: int = PROMPT_ROW, margin: int = 0) -> list[Cell]:
    """The question, and the keys under it. In a tight fit, the key for the rules is left out."""

    def length(gap: int) -> int:
        return sum(len(key) + 1 + len(label) + gap for key, label in bar.keys.items()) - gap

    if margin + length(1) > columns:
        bar = bar.without("?")
    gap = 2 if margin + length(2) <= columns else 1
    cells = line_cells([" " * columns] * 2, row, "label")
    cells.append(Cell(margin, row, fit(bar.prompt, columns - margin), "prompt"))
    if bar.problem:
        return [*cells, Cell(margin, row + 1, bar.problem, "key")]
    column = margin
    for key, label in bar.keys.items():
        cells.append(Cell(column, row + 1, key, "key"))
        cells.append(Cell(column + len(key) + 1, row + 1, label, "label"))
        column += len(key) + 1 + len(label) + gap
    return cells


def seat_number_cells(table: ShownTable, numbers: Mapping[str, int]) -> list[Cell]:
    return [
        Cell(column, NOTE_ROW, f"seat {numbers[seat.name]}", "title")
        for column, seat in [(0, table.dealer), *_columns(table)]
        if seat.name in numbers
    ]


def _columns(table: ShownTable) -> list[tuple[int, ShownSeat]]:
    return [(COLUMN_STEP * number, seat) for number, seat in enumerate(table.seats, 1)]


def _seat_cells(column: int, label: str, seat: ShownSeat, has_bodies: bool) -> list[Cell]:
    hands = seat.hands
    in_turn = [hand for hand in hands if hand.in_turn and not hand.outcome]
    cells = [
        *card_cells(column, hands, has_bodies),
        Cell(column, TOTAL_ROW, _totals(in_turn or hands), "bold"),
    ]
    if in_turn:
        band = [Cell(column, row, " " * SEAT_WIDTH) for row in range(NAME_ROW + 1, TOTAL_ROW + 1)]
        cells = [cell._replace(lit=True) for cell in band + cells]
    name_style: Style = "title" if in_turn else "bold" if column else "gold"
    cells.append(Cell(column, NAME_ROW, pad(label, SEAT_WIDTH), name_style))
    for offset, hand in enumerate(hands, 1):
        if hand.outcome:
            style = OUTCOME_STYLES[hand.outcome]
            badge = Cell(column + offset, RESULT_ROW, hand.outcome.value, style)
            cells.append(
                badge if hands[1:] else Cell(column, RESULT_ROW, f" {badge.text}  ", style)
            )
    if in_turn:
        cells.append(Cell(column, NOTE_ROW, "▲ soft" if in_turn[0].is_soft else "▲" * 6, "gold"))
    elif seat.is_insured and not (hands[0].is_bust or hands[0].is_blackjack):
        cells.append(Cell(column, NOTE_ROW, "insur.", "dim"))
    elif len(hands) == 1:
        cells.append(Cell(column, NOTE_ROW, *_note(hands[0])))
    return cells


def _totals(hands: Sequence[ShownHand]) -> str:
    if not hands:  # Its player is sitting out, or has only just sat down.
        return ""
    hand = hands[0]
    if len(hands) > 1:  # Each split hand also has its total under its cards.
        return f"{hand.total:>2}/{hands[1].total}" if len(hands) == 2 else "split"
    if None in hand.cards:
        return f"{hand.total:>2}+?" if hand.total else " ?"
    return f"{hand.total:>2}" if hand.cards else ""


def _note(hand: ShownHand) -> tuple[str, Style]:
    if hand.is_bust:
        return "BUST", "bad"
    if hand.is_blackjack:
        return "BJ!", "gold"
    if hand.is_surrendered:
        return "surr.", "dim"
    return "soft" if hand.is_soft and None not in hand.cards else "", "dim"
