"""What a student's Python files import. Their syntax trees tell, and nothing is run."""

import ast
import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from ..core.errors import InputError
from ..text.files import as_text, read_start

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


shared_tree = lru_cache(16)(syntax_tree)  # Nothing here changes a tree.


def names_in(code: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(code) if isinstance(node, ast.Name)}


def is_main_guard(node: ast.AST) -> bool:
    """What is under one is not run when the file is loaded as a player."""
    if not isinstance(node, ast.If) or node.orelse:
        return False
    return ast.unparse(node.test) == "__name__ == '__main__'"


def has_syntax_error(path: Path) -> bool:
    source = source_of(path)
    return len(source) <= LARGEST_PARSED and shared_tree(source) is None


def imports_in(path: Path) -> list[tuple[str, str]]:
    """Each name that it imports, and what that stands for: ("S", "base.Strategy")."""
    return _imports_in_source(source_of(path))


@lru_cache(64)
def _imports_in_source(source: str) -> list[tuple[str, str]]:
    tree = shared_tree(source)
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
