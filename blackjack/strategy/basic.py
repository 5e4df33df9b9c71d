"""Basic strategy: the solver's charts. The usual ones are shipped, so that nobody waits for them.

Regenerate those with `python -m blackjack.strategy.basic`.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

from ..core.cards import ACE, VALUES
from ..core.errors import InputError
from ..core.player import Action, View
from ..core.rules import CASINO, LAB, Rules
from ..text.files import cache_folder, replace_file
from .charts.chart import Chart, rows_for
from .charts.reader import chart_lines, read_chart
from .odds.solver import solve

FOLDER = Path(__file__).with_name("charts") / "shipped"
SOLVED_DECKS = (1, 2, 6)
SOLVER_VERSION = 2  # Raise it when a change to the odds would change a chart.
SWAY_THE_CHART = ["decks", "soft_aces", "stands_on_21", "hit_soft_17", "double", "max_hands"]
SWAY_THE_CHART += ["double_after_split", "resplit_aces", "hit_split_aces"]
SWAY_THE_CHART += ["surrender", "early_surrender"]

_solved: dict[str, Chart] = {}


def chart_path(rules: Rules) -> Path:
    decks = rules.decks if rules.decks in SOLVED_DECKS else SOLVED_DECKS[-1]
    if not rules.soft_aces:
        return FOLDER / f"lab-{decks}.csv"
    options = ["h17" if rules.hit_soft_17 else "s17"]
    if rules.double_after_split:
        options.append("das")
    if rules.surrender:
        options.append("surrender")
    return FOLDER / f"casino-{decks}-{'-'.join(options)}.csv"


@cache
def basic_chart(rules: Rules) -> Chart:
    chart = read_chart(chart_path(rules)) if is_shipped(rules) else solved_chart(rules)
    return chart.under(rules)


def is_shipped(rules: Rules) -> bool:
    """Whether a shipped chart is as good as the best, to 0.005 points."""
    may_lose_extra_bets = rules.betting and rules.soft_aces and not rules.peeks_under(ACE)
    return not (may_lose_extra_bets or rules.hit_split_aces or rules.early_surrender != "none")


def solved_chart(
    rules: Rules, on_progress: Callable[[int, int], None] = lambda done, of: None
) -> Chart:
    """Solve once, and keep the chart in the user's cache. Trouble there only costs time."""
    name = "-".join(str(getattr(rules, field)) for field in SWAY_THE_CHART).lower()
    name = f"chart-{SOLVER_VERSION}-{name}-{'peek' if rules.peeks_under(ACE) else 'nopeek'}.csv"
    if name not in _solved:
        with suppress(InputError, OSError):
            chart = read_chart(cache_folder() / name)
            if chart.rows == rows_for(rules):
                _solved[name] = chart
    if name not in _solved:
        _solved[name] = solve(rules, on_progress)[0]
        with suppress(OSError):
            cache_folder().mkdir(parents=True, exist_ok=True)
            replace_file(cache_folder() / name, _as_file(_solved[name]))
    return _solved[name]


def _as_file(chart: Chart) -> bytes:
    return "".join(f"{line}\n" for line in chart_lines(chart)).encode()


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
    for rules in solved_rules():
        chart_path(rules).write_bytes(_as_file(solve(rules)[0]))
        print(chart_path(rules).name)
