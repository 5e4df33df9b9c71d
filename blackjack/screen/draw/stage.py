"""A game as scenes: the table, with the money and the rules below it."""

from collections.abc import Mapping, Sequence

from ...core.rules import Rules
from ...game.snapshot import Score, ShownTable
from ...text.width import shorten
from ...text.words import compact
from . import layout
from .cells import Cell


def stage_cells(
    table: ShownTable,
    rules: Rules,
    scores: Sequence[Score],
    purses: Mapping[str, float],
    hint: Sequence[str] = (),
) -> list[Cell]:
    """Everything but the prompt. A seat without a purse shows its net."""
    labels = shorten([score.name for score in scores], layout.SEAT_WIDTH)
    cells = layout.table_cells(table, labels)
    if rules.betting:
        balances = {s.name: compact(float(s.net), layout.SEAT_WIDTH, "+") for s in scores}
        balances |= {name: compact(units, layout.SEAT_WIDTH) for name, units in purses.items()}
        cells += layout.money_cells(table, balances)
    return cells + layout.foot_cells(table, rules, hint)
