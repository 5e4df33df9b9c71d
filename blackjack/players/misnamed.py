"""Methods that were meant to be called by the game, and never will be."""

import ast
import difflib
import re

from ..core.player import METHODS
from .entry import Entry
from .syntax import is_python, source_of, syntax_tree

# A word in a method's name, and the method that it suggests.
WORDS = {"bet": "bet", "wager": "bet", "stake": "bet", "insure": "insure", "insurance": "insure"}


def misnamed_methods(entry: Entry) -> list[str]:
    """A sentence for each that is like one of the game's, and that the player never uses itself."""
    trees = [syntax_tree(source_of(file)) for file in entry.played if is_python(file)]
    if not (trees and trees[0]):
        return []
    nodes = [node for tree in trees if tree for node in ast.walk(tree)]
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    used |= {node.id for node in nodes if isinstance(node, ast.Name)}
    classes = [node for node in ast.walk(trees[0]) if isinstance(node, ast.ClassDef)]
    names = [
        node.name
        for one in classes
        for node in one.body
        if one.bases and isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    ]
    sentences = []
    for name in names:
        meant = _meant_by(name)
        if meant and meant not in names and name not in used:
            sentences.append(
                f"{name}() is never called. The game asks for {meant}(), so rename it."
            )
    return sentences


def _meant_by(name: str) -> str | None:
    plain = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
    by_word = [WORDS[word] for word in plain.split("_") if word in WORDS]
    by_ending = [method for method in METHODS if plain.endswith(method)]
    found = by_word or by_ending or difflib.get_close_matches(plain, METHODS, 1, 0.75)
    return found[0] if found else None
