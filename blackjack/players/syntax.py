"""What a student's Python files define and import. Their syntax trees tell, and nothing is run."""

import ast
import os
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from ..core.errors import InputError
from ..text.files import as_text, read_start

DottedName = ast.Name | ast.Attribute
LARGEST_FILE = 10_000_000
LARGEST_PARSED = 1_000_000  # A tree takes hundreds of times the memory of its source.


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def is_standard(module: str) -> bool:
    """No file of a student's takes the place of one of these."""
    package = module.partition(".")[0]
    return package in sys.stdlib_module_names or package == "blackjack"


def source_of(path: Path) -> str:
    try:
        return as_text(read_start(path, LARGEST_FILE))
    except InputError:
        return ""


def syntax_tree(source: str) -> ast.Module | None:
    """None if it is huge, or is not Python. Running it will say why not."""
    if len(source) > LARGEST_PARSED:
        return None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


_shared_tree = lru_cache(8)(syntax_tree)  # Nothing here changes a tree.


def has_syntax_error(path: Path) -> bool:
    source = source_of(path)
    return len(source) <= LARGEST_PARSED and _shared_tree(source) is None


def imports_in(path: Path) -> list[tuple[str, str]]:
    """Each name that it imports, and what that stands for: ("S", "base.Strategy")."""
    tree = _shared_tree(source_of(path))
    imports = []
    for node in ast.walk(tree) if tree else []:
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = ""
            if isinstance(node, ast.ImportFrom):
                start = "." * node.level + (f"{node.module}." if node.module else "")
            imports += [(one.asname or one.name, start + one.name) for one in node.names]
    return imports


def module_names_in(files: Iterable[Path]) -> set[str]:
    """Every part of every name that these files import."""
    names = [name for file in files if is_python(file) for _, name in imports_in(file)]
    return {part for name in names for part in name.split(".")}


def files_for(dotted_name: str, importer: Path, root: Path) -> list[Path]:
    """The files under the root that importing this name runs, with the innermost last."""
    if is_standard(dotted_name):
        return []
    parts = dotted_name.lstrip(".").split(".")
    for folder in importer.parents:
        if not folder.is_relative_to(root):
            break
        # The first part may be a name for the folder itself, as in `players.tables`.
        files = list(_modules_along(folder, parts)) or list(_modules_along(folder, parts[1:]))
        if files:
            return files
    return []


def _modules_along(folder: Path, parts: list[str]) -> Iterator[Path]:
    for part in parts:
        yield from filter(os.path.isfile, [folder / part / "__init__.py", folder / f"{part}.py"])
        folder /= part


def modules_used_by(player: Path, root: Path) -> list[Path]:
    """The file, and then all under the root that it imports, directly or through another."""
    used = [player]
    for file in used:  # The list grows as we go.
        for _, name in imports_in(file):
            used += [one for one in files_for(name, file, root) if one not in used]
    return used


def may_have_player(path: Path) -> bool:
    """False only if it surely has none, because no class in it is derived from anything."""
    source = source_of(path) if is_python(path) else ""
    tree = _shared_tree(source)
    if not tree:
        return bool(re.search(r"(?m)^\s*class\s", source))
    return any(isinstance(node, ast.ClassDef) and node.bases for node in ast.walk(tree))


def seems_to_have_player(path: Path, root: Path) -> bool:
    """Whether a class in it can be traced to Player. Only running it can settle that."""
    if not may_have_player(path):
        return False
    if not _shared_tree(source_of(path)):
        return True
    return any(_is_player(name, path, root, set()) for name in _class_names(path))


def files_with_bases_of(path: Path, root: Path) -> set[Path]:
    """The other files that its classes get their base classes from."""
    asked: set[tuple[str, Path]] = set()
    for name in _class_names(path):
        _is_player(name, path, root, asked)
    return {file for _, file in asked} - {path}


def _class_names(path: Path) -> list[str]:
    tree = _shared_tree(source_of(path))
    return [node.name for node in tree.body if isinstance(node, ast.ClassDef)] if tree else []


def _is_player(name: str, path: Path, root: Path, asked: set[tuple[str, Path]]) -> bool:
    """Whether a name in this file stands for Player, or for a class that is derived from it."""
    if (name, path) in asked:
        return False
    asked.add((name, path))
    tree = _shared_tree(source_of(path))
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
