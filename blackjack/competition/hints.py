"""Hints for the slips that first-year students often make."""

import ast
import re
from pathlib import Path

from ..players.entry import Entry
from ..players.misnamed import misnamed_methods
from ..players.syntax import source_of, syntax_tree
from .tournament import Tournament

DEBUGGER = (
    "Hint: to use the debugger, put breakpoint() in your code, and run `simulate` with --jobs 1."
)
CARD_IS_NO_VALUE = (
    "Hint: line {} seems to use a card as if it were its value. A card is a number from 0 to 51."
    " Its value, from 1 to 10, is value(card), after `from blackjack import value`."
)
IDLE_BET = "Hint: bet() was never called, because {} rules have no bets. Casino rules do."
PRINTING_IS_SLOW = "Hint: it is slow because it prints so much. Take out the calls to print()."
CARD = r"[\w.]+\.dealer_up|[\w.]+\.(cards|seen)\[[^:]*\]"
CARDS = r"[\w.]+\.(cards|seen)(\[.*:.*\])?"


def hints(entry: Entry, contest: Tournament) -> list[str]:
    fault = contest.faults.get(entry)
    found = []
    if fault and fault.answer == "None":
        found.append("Hint: a method answers None when it ends without a `return`. Is one missing?")
    elif fault and fault.answer.startswith("'"):
        found.append(
            "Hint: answer with one of Action's members, such as Action.HIT, not with text."
        )
    found += [f"Hint: {sentence}" for sentence in misnamed_methods(entry)]
    if contest.has_idle_bet(entry):
        found.append(IDLE_BET.format(contest.settings.rules.name))
    if contest.is_slowed_by_printing(entry):
        found.append(PRINTING_IS_SLOW)
    line = line_with_card_as_value(entry.file) if entry.file else None
    if line:
        found.append(CARD_IS_NO_VALUE.format(line))
    if fault and fault.round_number:
        found.append(DEBUGGER)
    return found


def line_with_card_as_value(path: Path) -> int | None:
    """Where a card is compared with a small number, or cards are added or counted as they are."""
    tree = syntax_tree(source_of(path))
    nodes = list(ast.walk(tree)) if tree else []
    try:
        card_names = _names_of_cards(nodes)
        for node in nodes:
            if isinstance(node, ast.Compare) and _compares_card_with_value(node, card_names):
                return node.lineno
            if isinstance(node, ast.Call) and _code_matches(
                rf"sum\({CARDS}\)|{CARDS}\.count\(\d+\)", node
            ):
                return node.lineno
    except RecursionError:
        pass
    return None


def _code_matches(pattern: str, node: ast.AST) -> bool:
    return bool(re.fullmatch(pattern, ast.unparse(node)))


def _names_of_cards(nodes: list[ast.AST]) -> set[str]:
    """The variables that never hold anything but a card."""
    cards: set[str] = set()
    others: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Assign):
            target, is_card = node.targets[0], _code_matches(CARD, node.value)
        elif isinstance(node, ast.For | ast.comprehension):
            target, is_card = node.target, _code_matches(CARDS, node.iter)
        elif isinstance(node, ast.AugAssign):
            target, is_card = node.target, False
        else:
            continue
        if isinstance(target, ast.Name):
            (cards if is_card else others).add(target.id)
    return cards - others


def _compares_card_with_value(node: ast.Compare, card_names: set[str]) -> bool:
    sides = [node.left, *node.comparators]
    has_card = any(
        _code_matches(f"{CARD}|{CARDS}", side) or ast.unparse(side) in card_names for side in sides
    )
    others = [side for side in sides if not _code_matches(f"{CARD}|{CARDS}", side)]
    numbers = [one.value for side in others for one in ast.walk(side) if type(one) is ast.Constant]
    return has_card and any(number in range(1, 12) for number in numbers)
