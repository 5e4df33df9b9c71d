"""Basic strategy: the solver's charts, shipped as data so that nobody waits for them.

Regenerate them with `python -m blackjack.strategy.basic`.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

from ..core.cards import VALUES
from ..core.player import Action, View
from ..core.rules import CASINO, LAB, Rules
from .charts.chart import Chart
from .charts.reader import chart_lines, read_chart

FOLDER = Path(__file__).with_name("charts") / "shipped"
SOLVED_DECKS = (1, 2, 6)


def chart_path(rules: Rules) -> Path:
    decks = rules.decks if rules.decks in SOLVED_DECKS else SOLVED_DECKS[-1]
    if not rules.soft_aces:
        return FOLDER / f"lab-{decks}.csv"
    options = ["h17" if rules.hit_soft_17 else "s17"]
    options += ["das"] * rules.double_after_split + ["surrender"] * rules.surrender
    return FOLDER / f"casino-{decks}-{'-'.join(options)}.csv"


@cache
def basic_chart(rules: Rules) -> Chart:
    return read_chart(chart_path(rules)).under(rules)


def basic_action(view: View) -> Action:
    return basic_chart(view.rules).choose(view.hand, VALUES[view.dealer_up], view.legal)


def solved_rules() -> Iterator[Rules]:
    for decks in SOLVED_DECKS:
        yield replace(LAB, decks=decks)
        for h17, das, surrender in product((False, True), repeat=3):
            yield replace(
                CASINO, decks=decks, hit_soft_17=h17, double_after_split=das, surrender=surrender
            )


if __name__ == "__main__":
    from .odds.solver import solve

    for rules in solved_rules():
        lines = chart_lines(solve(rules)[0])
        chart_path(rules).write_text("\n".join(lines) + "\n", encoding="ascii", newline="\n")
        print(chart_path(rules).name)
