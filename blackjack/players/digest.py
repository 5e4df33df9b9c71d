"""A hash of a file's code, which its comments, layout, tests and class names do not change."""

import ast
from hashlib import sha256

from .syntax import is_main_guard, syntax_tree


def text_digest(text: str) -> str:
    return sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()


def code_digest(source: str) -> str:
    tree = syntax_tree(source)
    if not tree:
        return text_digest(source)
    tree.body = [one for one in tree.body if _may_change_play(one)]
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
        return text_digest(ast.dump(tree))
    except RecursionError:
        return text_digest(source)


def _may_change_play(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.FunctionDef):
        has_answer = any(isinstance(node, ast.Return) for node in ast.walk(statement))
        return has_answer or not statement.name.startswith("test_")
    if isinstance(statement, ast.ImportFrom):
        return statement.module != "blackjack"
    return not is_main_guard(statement)


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
