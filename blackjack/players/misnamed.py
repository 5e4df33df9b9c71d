"""Methods that were meant to be called by the game, and never will be."""

import ast
import difflib
import re

from ..core.player import METHODS
from .entry import Entry
from .hand_ins.find_player import source_of, syntax_tree

# A word in a method's name, and the method that it suggests.
WORDS = {"bet": "bet", "wager": "bet", "stake": "bet", "insure": "insure", "insurance": "insure"}


def misnamed_methods(entry: Entry) -> list[str]:
    """A sentence for each that is like one of the game's, and that the player never uses itself."""
    sources = [source_of(file) for file in entry.modules]
    tree = syntax_tree(sources[0]) if sources else None
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)] if tree else []
    names = [
        node.name
        for one in classes
        for node in one.body
        if one.bases and isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    ]
    sentences = []
    for name in names:
        meant = _meant_by(name)
        is_used = len(re.findall(rf"\b{name}\b", "\n".join(sources))) > 1
        if meant and meant not in names and not is_used:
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
