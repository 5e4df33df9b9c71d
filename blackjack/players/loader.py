"""From a Python file to the player class in it."""

import os
import sys
import traceback
from contextlib import suppress
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from ..core.errors import InputError, Leave, error_text
from ..core.player import Player
from ..text.files import is_players_own, read_start
from .home import Home
from .own_modules import OUTER_PACKAGE, OWN_PACKAGE
from .syntax import LARGEST_FILE


class NoPlayer(InputError):
    """The file is sound, and may be somebody's helper."""


def load_class(path: Path, depth: int, serial: int) -> type[Player]:
    """Run the file afresh, under a name that cannot clash with a real module such as `random`.

    It may import from so many folders above its own.
    """
    return _load(path, depth, f"{__name__}.file_{serial}_{depth}_{bytes(path.resolve()).hex()}")


def _load(path: Path, depth: int, name: str) -> type[Player]:
    source = read_start(path, LARGEST_FILE + 1)
    if len(source) > LARGEST_FILE:
        raise InputError(f"{path}: the file is over 10 MB, too large for a player")
    whole_path = path.resolve()
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, str(whole_path))))
    module.__file__ = str(whole_path)
    sys.modules[name] = module  # Dataclasses look themselves up there.
    module.__package__ = OWN_PACKAGE  # For its relative imports.
    module.__spec__ = None  # Or Python would warn that it disagrees with `__package__`.
    home = Home(whole_path, depth)
    vars(module)["__builtins__"] = home.modules.builtins
    try:
        home.call(home.modules.hide_namesakes)
        home.call(exec, compile(source, whole_path, "exec", dont_inherit=True), vars(module))
    except (KeyboardInterrupt, Leave):
        raise
    except BaseException as error:
        raise InputError(describe_failure(path, error)) from error
    found = _find_class(module, path)
    found.__home__ = home  # type: ignore[attr-defined]
    return found


class _PlayerModuleFinder(Loader):
    """A pickled player names its module. The name holds the path, so any process can load it."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name.startswith(f"{__name__}.file_") else None

    def exec_module(self, module: ModuleType) -> None:
        *_, depth, path = module.__name__.split("_")
        _load(Path(os.fsdecode(bytes.fromhex(path))), int(depth), module.__name__)


__path__: list[str] = []  # Python looks for modules only inside a package.
sys.meta_path.append(_PlayerModuleFinder())


def describe_failure(path: Path, error: BaseException) -> str:
    """One line: the last of the player's own lines that was running, and what went wrong."""
    problem, home = error_text(error), path.resolve().parent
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


def _find_class(module: ModuleType, path: Path) -> type[Player]:
    own = {
        thing
        for thing in vars(module).values()
        if isinstance(thing, type) and issubclass(thing, Player)
        if thing.__module__ == module.__name__
    }
    wanted = (path.stem.replace("_", "").lower(), "myplayer")
    named = [player for player in own if player.__name__.lower() in wanted]
    found = named or [player for player in own if not own & set(player.__subclasses__())]
    if not found:
        raise NoPlayer(f"{path}: no class in it is derived from blackjack.Player")
    if len(found) > 1:
        names = ", ".join(sorted(player.__name__ for player in found))
        raise InputError(f"{path}: it has several players ({names}); name one after the file")
    if found[0].decide is Player.decide:
        raise NoPlayer(f"{path}: {found[0].__name__} has no method decide(self, view)")
    return found[0]
