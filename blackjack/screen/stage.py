"""A game as scenes: the table, with the money and the rules below it, at a chosen pace."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..core.round import Step
from ..core.rules import Rules
from ..core.text import shorten
from ..game.snapshot import Score, ShownTable
from . import layout
from .cells import Cell
from .scores import compact


class Pace(NamedTuple):
    """Seconds between cards. By default a full table is dealt in two thirds of a second."""

    deal: float = 0.04
    card: float = 0.4

    @classmethod
    def of(cls, delay: float | None) -> "Pace":
        return cls() if delay is None else cls(delay, delay)

    def after(self, step: Step) -> float:
        if step == "deal":
            return self.deal
        return self.card / 2 if step == "turn" else self.card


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
