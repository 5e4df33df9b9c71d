"""Whether a Python file has a player, as far as its classes' bases tell. Nothing is run."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from .syntax import files_for, imports_in, is_python, shared_tree, source_of

DottedName = ast.Name | ast.Attribute


def may_have_player(path: Path) -> bool:
    """False only if it surely has none, because no class in it is derived from anything."""
    source = source_of(path) if is_python(path) else ""
    tree = shared_tree(source)
    if not tree:
        return bool(re.search(r"(?m)^\s*class\s", source))
    return any(isinstance(node, ast.ClassDef) and node.bases for node in ast.walk(tree))


def seems_to_have_player(path: Path, root: Path) -> bool:
    """Whether a class in it can be traced to Player. Only running it can settle that."""
    if not may_have_player(path):
        return False
    if not shared_tree(source_of(path)):
        return True
    return any(_is_player(name, path, root, set()) for name in _class_names(path))


def files_with_bases_of(path: Path, root: Path) -> set[Path]:
    """The other files that its classes get their base classes from."""
    asked: set[tuple[str, Path]] = set()
    for name in _class_names(path):
        _is_player(name, path, root, asked)
    return {file for _, file in asked} - {path}


def _class_names(path: Path) -> list[str]:
    tree = shared_tree(source_of(path))
    return [node.name for node in tree.body if isinstance(node, ast.ClassDef)] if tree else []


def _is_player(name: str, path: Path, root: Path, asked: set[tuple[str, Path]]) -> bool:
    """Whether a name in this file stands for Player, or for a class that is derived from it."""
    if (name, path) in asked:
        return False
    asked.add((name, path))
    tree = shared_tree(source_of(path))
    if not tree:
        return True  # Loading it will show its error.
    for node in tree.body:
        sources = [one for one in _sources_of(name, node) if isinstance(one, DottedName)]
        if any(_is_player(ast.unparse(one), path, root, asked) for one in sources):
            return True
    for meaning in _meanings(name, path):
        module, _, member = meaning.rpartition(".")
        is_built_in = module.startswith("blackjack.players.")
        if is_built_in or (module.partition(".")[0] == "blackjack" and member == "Player"):
            return True
        files = files_for(module, path, root)
        if files and _is_player(member, files[-1], root, asked):
            return True
    return False


def _sources_of(name: str, statement: ast.stmt) -> list[ast.expr]:
    """The bases of a class of that name, or what the name is an alias for."""
    if isinstance(statement, ast.ClassDef) and statement.name == name:
        return statement.bases
    if isinstance(statement, ast.Assign) and getattr(statement.targets[0], "id", None) == name:
        return [statement.value]
    return []


def _meanings(name: str, path: Path) -> Iterator[str]:
    """The full names that a name may have, by the file's imports."""
    for imported, meaning in imports_in(path):
        if imported == "*":
            yield meaning.removesuffix("*") + name
        elif f"{name}.".startswith(f"{imported}."):
            yield meaning + name.removeprefix(imported)
