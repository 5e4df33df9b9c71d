"""Whether a Python file has a player, as far as its classes' bases tell. Nothing is run."""

import ast
import builtins
import re
import sys
from collections.abc import Iterator
from enum import IntEnum
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

from ..text.files import is_library_file
from .syntax import (
    files_for,
    imports_in,
    is_main_guard,
    is_python,
    is_standard,
    modules_used_by,
    names_in,
    shared_tree,
    source_of,
)

# For a file that cannot be parsed, such as one with a syntax error.
SIGNS_OF_A_PLAYER = re.compile(r"\bPlayer\b|\bdef\s+decide\b|\bclass\s+\w+\s*\(")
CHANGES_PATH = re.compile(r"\bsys\.path\b|\bfrom sys import\b|\baddsitedir\b")


class IsPlayer(IntEnum):
    NO = 0
    BASE_IS_MISSING = 1  # Its module may be a library, or one that was not handed in.
    MAYBE = 2  # A base comes from somewhere that cannot be read, so only running it would tell.
    YES = 3


def may_have_player(path: Path, root: Path) -> bool:
    """Only such a file is ever run. Its author's own modules are under the `root`."""
    return _has_player(path, root) != IsPlayer.NO


def missing_module(path: Path, root: Path) -> str:
    """One that this machine lacks, if the file's classes have no other way to be players."""
    if _has_player(path, root) != IsPlayer.BASE_IS_MISSING:
        return ""
    files = modules_used_by(path, root)
    if any(CHANGES_PATH.search(source_of(file)) for file in files):
        return ""  # It may find the module after all.
    for file in files:
        for _, full_name in imports_in(file):
            if _is_missing(full_name, file, root):
                return full_name.partition(".")[0]
    return ""


def seems_to_have_player(path: Path, root: Path) -> bool:
    return _has_player(path, root) == IsPlayer.YES


def _has_player(path: Path, root: Path) -> IsPlayer:
    source = source_of(path) if is_python(path) else ""
    tree = shared_tree(source)
    if not tree:
        return IsPlayer.YES if SIGNS_OF_A_PLAYER.search(source) else IsPlayer.NO
    tracer = _Tracer()
    statements = [one for one in tree.body if not is_main_guard(one)]
    functions = {one.name: one for one in statements if isinstance(one, ast.FunctionDef)}
    others = [one for one in statements if not isinstance(one, ast.FunctionDef)]

    def best_in(code: list[ast.stmt]) -> IsPlayer:
        bases = [base for one in code for node in ast.walk(one) for base in _bases_in(node)]
        return max((tracer.expression(base, path, root) for base in bases), default=IsPlayer.NO)

    # A function may hand its class out, as in `Mine = make_player(14)`, or keep it to itself.
    in_functions = min(best_in(_used_on_loading(functions, others)), IsPlayer.MAYBE)
    return max(best_in(others), in_functions)


def _used_on_loading(
    functions: dict[str, ast.FunctionDef], statements: list[ast.stmt]
) -> list[ast.stmt]:
    """The functions that these statements or any decorator name, and those that they name."""
    code: list[ast.AST] = [*statements]
    code += [decorator for one in functions.values() for decorator in one.decorator_list]
    used: list[ast.stmt] = []
    for part in code:  # The list grows as we go.
        for name in names_in(part) & functions.keys():
            if functions[name] not in used:
                used.append(functions[name])
                code.append(functions[name])
    return used


def _bases_in(node: ast.AST) -> list[ast.expr]:
    """Of a class statement, or of a call such as `type("Mine", (Player,), methods)`."""
    match node:
        case ast.ClassDef():
            return node.bases
        case ast.Call(func=ast.Name("type"), args=[_, ast.Tuple(elts=bases), _]):
            return bases
    return []


class _Tracer:
    """Follows a base back, through assignments and imports, to where it comes from."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, Path], IsPlayer | None] = {}

    def expression(self, node: ast.expr, path: Path, root: Path) -> IsPlayer:
        if isinstance(node, ast.Subscript | ast.Call):  # Such as Generic[T], or namedtuple(...).
            maker = node.value if isinstance(node, ast.Subscript) else node.func
            may_give_any_class = getattr(maker, "id", "") in ("type", "getattr", "eval")
            if may_give_any_class or "Player" in names_in(node):
                return IsPlayer.MAYBE
            is_from_library = self.expression(maker, path, root) == IsPlayer.NO
            return IsPlayer.NO if is_from_library else IsPlayer.MAYBE
        name = ast.unparse(node)
        found = self._name(name, path, root) if re.fullmatch(r"[\w.]+", name) else None
        if found is not None:
            return found
        if name == "Player":  # Its import was forgotten.
            return IsPlayer.YES
        return IsPlayer.NO if hasattr(builtins, name) else IsPlayer.MAYBE

    def _name(self, name: str, path: Path, root: Path) -> IsPlayer | None:
        """None if the file neither defines it nor imports it."""
        if (name, path) not in self._known:
            self._known[name, path] = None  # It may lead back to itself.
            self._known[name, path] = max(self._meanings(name, path, root), default=None)
        return self._known[name, path]

    def _meanings(self, name: str, path: Path, root: Path) -> Iterator[IsPlayer]:
        tree = shared_tree(source_of(path))
        if not tree:
            yield IsPlayer.YES  # Loading it will show its error.
            return
        for imported, meaning in imports_in(path):
            if imported == "*":
                found = self._imported(meaning.removesuffix("*") + name, path, root)
                if found is not None:
                    yield found
            elif f"{name}.".startswith(f"{imported}."):
                found = self._imported(meaning + name.removeprefix(imported), path, root)
                if found is not None:
                    yield found
                elif _is_missing(meaning, path, root):
                    yield IsPlayer.BASE_IS_MISSING
                else:
                    yield IsPlayer.MAYBE
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef) and node.name == name:
                yield IsPlayer.NO
                yield from (self.expression(base, path, root) for base in node.bases)
            elif isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == name:
                yield self.expression(node.value, path, root)

    def _imported(self, full_name: str, path: Path, root: Path) -> IsPlayer | None:
        module, _, member = full_name.rpartition(".")
        package = full_name.partition(".")[0]
        if package == "blackjack":
            is_player = member == "Player" or module.startswith("blackjack.players.")
            return IsPlayer.YES if is_player else None
        if is_standard(package):
            return IsPlayer.NO if member != "Player" else None
        files = files_for(module or ".", path, root)
        if files:
            return self._name(member, files[-1], root)
        folder = _folder_of_library(package)
        if not folder:
            return None  # It may be the student's own module, which they have not handed in.
        # A course may install a library with a base for its students' players.
        files = files_for(module, folder / package, folder)
        is_readable = bool(files) and shared_tree(source_of(files[-1])) is not None
        if is_readable and self._name(member, files[-1], folder) == IsPlayer.YES:
            return IsPlayer.YES
        return IsPlayer.NO


def _is_missing(full_name: str, importer: Path, root: Path) -> bool:
    package = full_name.partition(".")[0]
    if not package or package in sys.modules or files_for(full_name, importer, root):
        return False
    return find_spec(package) is None


def _folder_of_library(package: str) -> Path | None:
    """The one that it is installed in, such as site-packages."""
    for folder in filter(is_library_file, sys.path):
        if package and PathFinder.find_spec(package, [folder]):
            return Path(folder)
    return None
