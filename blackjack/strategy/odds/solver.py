"""The best chart for some rules, found one up card at a time.

A cell has to serve every hand with its total, so each hand gets a say in proportion to how often
the chart leads to it. A better cell changes those proportions, so this repeats until none changes.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator

from ...core.cards import value
from ...core.casino import HIT_OR_STAND
from ...core.player import HIT, SPLIT, SURRENDER, Action
from ...core.rules import DEALER_STANDS_ON, Rules
from ..charts.chart import CODES, HARD, PAIR, Chart, Choice, Row, row_of, rows_for
from .hands import KINDS
from .split import split_hands
from .tree import Legal, Situation, Start, Tree
from .values import ChartPlay, up_card_return

Cells = dict[tuple[Row, int], Choice]
Gains = dict[Legal, dict[Action, float]]  # Summed over a row's hands that have the same options.

CANDIDATES = [CODES[code] for code in ("H", "S", "Dh", "Ds", "Rh", "Rs", "P", "Rp")]
TOO_RARE = 1e-5  # Most hands are rarer than this, and all of them together cannot sway a cell.
TIE_BREAK = 1e-9  # A weight that settles cells which the chart never leads to, and no others.


def solve(
    rules: Rules, on_progress: Callable[[int, int], None] = lambda done, of: None
) -> tuple[Chart, float]:
    """Return the best chart, and its exact return."""
    cells: Cells = {}
    total = 0.0
    for up in KINDS:
        on_progress(up, len(KINDS))
        tree = Tree.of_full_shoe(up, rules)
        column, play = _solve_column(tree)
        cells |= column
        total += up_card_return(play, tree)
    return Chart(cells), total


def _solve_column(tree: Tree) -> tuple[Cells, ChartPlay]:
    up = value(tree.up)
    starts = [(chance, dealt, legal) for chance, dealt, legal in tree.deals() if legal]
    starts += [(TIE_BREAK, dealt, HIT_OR_STAND) for _, dealt, _ in starts]
    # A cell that surrenders must also say what is next best, for whoever may not or will not.
    starts += [(TIE_BREAK, dealt, legal[:-1]) for _, dealt, legal in starts if SURRENDER in legal]
    column = {(row, up): _first_guess(row, up) for row in rows_for(tree.rules)}
    tried = []
    while column not in tried:
        tried.append(column)
        play = ChartPlay(Chart(column))
        column = column | {(row, up): _best(gains) for row, gains in _gains(play, starts).items()}
    return tried[-1], play


def _first_guess(row: Row, up: int) -> Choice:
    """Any guess will do, but a near one saves passes."""
    if row.kind == PAIR:
        return ()  # Go by the total.
    stand_on = 13 if row.kind == HARD and 2 <= up <= 6 else DEALER_STANDS_ON
    return CODES["S" if row.number >= stand_on else "H"]


def _gains(play: ChartPlay, starts: list[Start]) -> dict[Row, Gains]:
    gains: dict[Row, Gains] = defaultdict(lambda: defaultdict(lambda: defaultdict(float)))
    for weight, situation, legal in _decisions(play, starts):
        by_action = gains[row_of(situation.hand, legal)][legal]
        for action in legal:
            by_action[action] += weight * play.action_value(situation, action)
    return gains


def _decisions(play: ChartPlay, starts: list[Start]) -> Iterator[Start]:
    """Every decision that the chart leads to, with its weight, a card at a time."""
    while starts:
        hit: dict[Situation, float] = defaultdict(float)
        split = []
        for weight, situation, legal in starts:
            if not legal or _is_settled(situation, legal):
                continue
            yield weight, situation, legal
            action = play.choose(situation, legal)
            if action is HIT:
                for chance, after in situation.draws():
                    hit[after] += weight * chance
            elif action is SPLIT:
                split += [(weight * w, hand, may) for w, hand, may in split_hands(situation, 0)]
        starts = split + [(w, after, after.legal) for after, w in hit.items() if abs(w) > TOO_RARE]


def _is_settled(situation: Situation, legal: Legal) -> bool:
    """Hard 18 and up always stands. Ten cards in thirteen bust it, so a hit loses over half a bet,
    which standing never does. These are over half of all hands, so it pays not to weigh them."""
    return situation.hand.total >= 18 and not situation.hand.is_soft and SPLIT not in legal


def _best(gains: Gains) -> Choice:
    def gain(choice: Choice) -> float:
        return sum(
            next((by_action[action] for action in choice if action in legal), float("-inf"))
            for legal, by_action in gains.items()
        )

    return max(CANDIDATES, key=gain)  # Of equals the first, so nothing forbidden is chosen.
