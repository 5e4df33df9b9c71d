"""Inside a player's process: from its Python file to the player class in it."""

import os
import sys
import traceback
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ...core.errors import InputError, Leave, error_text
from ...core.player import Player
from ...text.files import is_players_own, read_start
from ...text.missing_file import explain_missing_file
from ..player_classes import may_have_player
from ..syntax import LARGEST_FILE, is_standard
from .imports import OUTER_PACKAGE, OWN_PACKAGE, OwnImports

NO_CLASS = "no class in it is derived from blackjack.Player"


class NoPlayer(InputError):
    """The file is sound, and may be somebody's helper."""


class PlayerCode(NamedTuple):
    file: Path  # Its full path.
    depth: int  # How many folders lie between the top of its author's work and the file.
    shown: Path  # As it was typed, for messages.

    @property
    def module_name(self) -> str:
        """As in plain Python, so that a pickle means the same everywhere."""
        name = self.file.stem.replace(".", "_")
        return f"player_{name}" if is_standard(name) else name


class _Loader:
    def __init__(self, code: PlayerCode) -> None:
        self.code = code
        self.player_class: type[Player] | None = None
        self.classes: set[type[Player]] = set()  # All the players in the file.
        self._imports = OwnImports(code.file, code.depth)
        sys.argv[:] = [str(code.file)]

    def load(self) -> type[Player]:
        code = self.code
        source = read_start(code.file, LARGEST_FILE + 1)
        if len(source) > LARGEST_FILE:
            raise InputError(f"{code.shown}: the file is over 10 MB, too large for a player")
        self._imports.start_afresh()
        try:
            compiled = compile(source, code.file, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise InputError(describe_failure(error)) from error
        if not may_have_player(code.file, code.file.parents[code.depth]):
            raise NoPlayer(f"{code.shown}: {NO_CLASS}")  # It may be a script that trains one.
        module = sys.modules[code.module_name] = ModuleType(code.module_name)
        module.__file__ = str(code.file)
        module.__loader__ = SourceFileLoader(code.module_name, str(code.file))
        module.__package__ = OWN_PACKAGE  # For its relative imports.
        try:
            exec(compiled, vars(module))
        except (KeyboardInterrupt, Leave):
            raise
        except BaseException as error:
            raise InputError(describe_failure(error)) from error
        self.classes = _classes_in(module)
        self.player_class = _find_class(self.classes, code.shown)
        return self.player_class


_loader: _Loader | None = None


def enter(code: PlayerCode) -> None:
    """Give this process, which must be one of ours, to the player in a file. It is for good."""
    global _loader
    _loader = _loader or _Loader(code)


def entered_code() -> PlayerCode | None:
    return _loader.code if _loader else None


def player_class(afresh: bool = False) -> type[Player]:
    """If it is loaded `afresh`, its file and its modules are run again."""
    assert _loader
    if afresh or not _loader.player_class:
        return _loader.load()
    return _loader.player_class


def describe_failure(error: BaseException) -> str:
    """One line: the last of the player's own lines that was running, and what went wrong."""
    assert _loader
    explain_missing_file(error)
    problem, home, path = error_text(error), _loader.code.file.parent, _loader.code.shown
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
        problem = f"{type(error).__name__}: {error.msg}"
    own = [(file, line) for file, line in places if is_players_own(file) and os.path.isabs(file)]
    where = str(path)
    if own:
        file, line = own[-1]
        with suppress(ValueError):  # On Windows, no relative path leads to another drive.
            file = os.path.normpath(path.parent / os.path.relpath(os.path.realpath(file), home))
        where = f"{path if file == os.path.normpath(path) else file}, line {line}"
    if "null bytes" in problem:
        problem = "it, or a file that it imports, has the null bytes of UTF-16: save it as UTF-8"
    return f"{where}: {problem.replace(OWN_PACKAGE, '').replace(OUTER_PACKAGE, '.')}"


def classes_passed_over() -> tuple[str, ...]:
    """The other players in the file that was loaded. A base with a `decide` is one too."""
    if not (_loader and _loader.player_class):
        return ()
    others = _loader.classes - {_loader.player_class}
    return tuple(sorted(one.__name__ for one in others if one.decide is not Player.decide))


def _classes_in(module: ModuleType) -> set[type[Player]]:
    return {
        thing
        for thing in vars(module).values()
        if isinstance(thing, type) and issubclass(thing, Player)
        if thing.__module__ == module.__name__
    }


def _find_class(own: set[type[Player]], path: Path) -> type[Player]:
    wanted = (path.stem.replace("_", "").lower(), "myplayer")
    named = [player for player in own if player.__name__.lower() in wanted]
    found = named or [player for player in own if not own & set(player.__subclasses__())]
    if not found:
        raise NoPlayer(f"{path}: {NO_CLASS}")
    if len(found) > 1:
        names = ", ".join(sorted(player.__name__ for player in found))
        raise InputError(f"{path}: it has several players ({names}); name one after the file")
    if found[0].decide is Player.decide:
        raise NoPlayer(f"{path}: {found[0].__name__} has no method decide(self, view)")
    return found[0]
