"""What a student is told about their entry: its result, its mistakes, and hints."""

import ast
import re
import warnings
from pathlib import Path

from ..core.rules import MIN_BET
from ..players.hand_ins.entry import Entry
from ..players.hand_ins.find_player import source_of
from ..runners.subprocess_child import Fault
from ..simulation.figures import per_100
from ..text.rules import limit_notice
from ..text.width import paragraph
from ..text.words import plural
from .report import SLOW_RULE
from .solo import SoloResult
from .tournament import Ranked, TournamentReport

NOTE_TITLE = "Blackjack tournament:"
DEBUGGER = (
    "Hint: to use the debugger, put breakpoint() in your code, and run `simulate` with --jobs 1."
)
CARD_IS_NO_VALUE = (
    "Hint: line {} seems to use a card as if it were its value. A card is a number from 0 to 51."
    " Its value, from 1 to 10, is value(card), after `from blackjack import value`."
)


def score_lines(one: Ranked, report: TournamentReport) -> list[str]:
    lines = [f"It got {per_100(one.return_per_round, one.ci95)} units per 100 rounds."]
    for other in report.yardsticks:
        figure = per_100(other.return_per_round, other.ci95)
        lines.append(f"For comparison, {other.name} got {figure}.")
    return lines + limit_notice(one.name, one.bets_over_limit, one.rounds, report.rules)


def result_note(one: Ranked, report: TournamentReport, result: SoloResult | None) -> list[str]:
    lines = [f"Rank {one.rank} of {len(report.ranking)}.", *score_lines(one, report)]
    if one.slow:
        limit = f"It used up its {report.time_limit:g} seconds in {plural(one.rounds, 'round')}."
        lines += paragraph(f"{limit} {SLOW_RULE}")
    if not result:
        return [*lines, "", "The arena has no best chart, so there are no mistakes to list."]
    if report.rules.betting:
        lines += ["", *paragraph(_about_bets(one, report, result))]
    record = result.record
    mistakes = record.costliest_mistakes()
    if not mistakes:
        return [*lines, "", "It never played worse than basic strategy."]
    decisions = plural(record.decisions, "decision")
    return [
        *lines,
        "",
        f"It played worse than basic in about {record.mistakes:,} of {decisions}.",
        "Its costliest mistakes, each with the better play and the units lost:",
        *(f"  {mistake}" for mistake in mistakes),
    ]


def _about_bets(one: Ranked, report: TournamentReport, result: SoloResult) -> str:
    if result.largest_bet == result.average_bet == MIN_BET:
        return "It always bet 1 unit, so its bets neither gained nor cost anything."
    bets = f"Its average bet was {result.average_bet:.2f} units."
    basic = [other for other in report.yardsticks if other.name == "basic"]
    if not basic:
        return bets
    with_flat_bets = basic[0].return_per_round - result.record.cost_per_unit / one.rounds
    gain = 100 * (one.return_per_round - with_flat_bets)
    amount = f"{'gained' if gain > 0 else 'cost'} about {abs(gain):.1f} units per 100 rounds"
    return f"{bets} Compared with always betting 1, its bets {amount}."


def hints(entry: Entry, fault: Fault | None) -> list[str]:
    """For the slips that first-year students often make."""
    found = []
    if fault and fault.answer == "None":
        found.append("Hint: a method answers None when it ends without a `return`. Is one missing?")
    elif fault and fault.answer.startswith("'"):
        found.append(
            "Hint: answer with one of Action's members, such as Action.HIT, not with text."
        )
    line = _line_with_card_as_value(entry.file) if entry.file else None
    if line:
        found.append(CARD_IS_NO_VALUE.format(line))
    if fault and fault.round_number:
        found.append(DEBUGGER)
    return found


def _line_with_card_as_value(path: Path) -> int | None:
    """Where the up card is compared with a small number, or the cards are added up as they are."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            nodes = list(ast.walk(ast.parse(source_of(path))))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    names: dict[str, bool] = {}  # Whether all that is ever put in each variable is the up card.
    for node in nodes:
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            name = node.targets[0].id
            names[name] = names.get(name, True) and getattr(node.value, "attr", "") == "dealer_up"
    for node in nodes:
        if isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            has_card = any(
                getattr(side, "attr", "") == "dealer_up" or names.get(getattr(side, "id", ""))
                for side in sides
            )
            numbers = [n.value for side in sides for n in ast.walk(side) if type(n) is ast.Constant]
            if has_card and any(number in range(1, 12) for number in numbers):
                return node.lineno
        elif isinstance(node, ast.Call) and re.fullmatch(
            r"sum\([\w.]+\.cards\)", ast.unparse(node)
        ):
            return node.lineno
    return None
