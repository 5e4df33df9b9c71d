"""Which entries have the same code, whatever its comments, layout, line ends and class names."""

import ast
from collections import defaultdict
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from ..players.entry import Entry
from ..players.hand_ins.own_files import fingerprint
from ..players.syntax import is_python, source_of, syntax_tree
from ..players.template import TEMPLATE


def copies_and_templates(used: Mapping[Entry, list[str]]) -> tuple[list[list[str]], list[str]]:
    """The names of those that are alike, and of those that are still the template.

    `used` has the names of each entry's files that were played.
    """
    template = (_code_digest(TEMPLATE.format(name="a", class_name="A")),)
    # One file that is entered with different arguments is no copy of itself.
    alike: dict[tuple[str, ...], dict[Path | None, str]] = defaultdict(dict)
    for entry, names in used.items():
        if entry.files:
            digests = tuple(sorted(_digest(entry.files.root / name) for name in names))
            alike[digests].setdefault(entry.file, entry.name)
    templates = list(alike.pop(template, {}).values())
    return [list(names.values()) for names in alike.values() if len(names) > 1], templates


def _digest(file: Path) -> str:
    text = source_of(file)
    if is_python(file):
        return _code_digest(text)
    if "\ufffd" in text:  # It is not text.
        return fingerprint([file]) or ""
    return _text_digest(text)


def _text_digest(text: str) -> str:
    return sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()


def _code_digest(source: str) -> str:
    tree = syntax_tree(source)
    if not tree:
        return _text_digest(source)
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    numbers = {node.name: f"class {number}" for number, node in enumerate(classes)}
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            node.name = numbers[node.name]
        if isinstance(node, ast.Name):
            node.id = numbers.get(node.id, node.id)
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [one for one in node.body if not _is_docstring(one)]
    try:
        return _text_digest(ast.dump(tree))
    except RecursionError:
        return _text_digest(source)


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
