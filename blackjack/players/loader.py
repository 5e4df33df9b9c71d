"""From a Python file to the player class in it."""

import builtins
import hashlib
import os
import re
import sys
import sysconfig
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

from ..core.errors import InputError, Leave, error_text, is_engine_file
from ..core.player import Player
from ..text.files import read_start

LIBRARIES = ("<", *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib")))
LARGEST_FILE = 10_000_000
MADE_UP_PACKAGE = r"_above_file_\w+(\._own)?"


class NoPlayer(InputError):
    """The file is sound, and may be somebody's helper."""


def load_class(path: Path, serial: int) -> type[Player]:
    """Run the file afresh, under a name that cannot clash with a real module such as `random`."""
    source = _read_source(path)
    name = f"{__name__}.file_{serial}_{bytes(path.resolve()).hex()}"
    return _find_class(_run(source, path, name), path)


def _read_source(path: Path) -> bytes:
    source = read_start(path, LARGEST_FILE + 1)
    if len(source) > LARGEST_FILE:
        raise InputError(f"{path}: the file is over 10 MB, too large for a player")
    return source


def _run(source: bytes, path: Path, name: str) -> ModuleType:
    whole_path = path.resolve()
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, str(whole_path))))
    module.__file__ = str(whole_path)
    sys.modules[name] = module  # Dataclasses look themselves up there.
    _allow_relative_imports(module, whole_path.parent)
    folders = [whole_path.parent]
    own_folder = re.escape(os.fsencode(whole_path.parent.name))
    if re.search(rb"(from|import) +%b\b" % own_folder, source):  # As in `from src.tools import`.
        folders.append(whole_path.parent.parent)
    helpers = HelperModules(folders)
    vars(module)["__builtins__"] = helpers.builtins
    try:
        with helpers.importing():
            exec(compile(source, whole_path, "exec", dont_inherit=True), vars(module))
    except (KeyboardInterrupt, Leave):
        raise
    except BaseException as error:
        raise InputError(describe_failure(path, error)) from error
    return module


def _allow_relative_imports(module: ModuleType, folder: Path) -> None:
    """Put the module in a made-up package for its folder, inside one for the folder above."""
    above = f"_above_file_{hashlib.sha256(module.__name__.encode()).hexdigest()[:12]}"
    for stale in [name for name in sys.modules if name.startswith(f"{above}.")]:
        del sys.modules[stale]
    module.__package__ = f"{above}._own"
    module.__spec__ = None  # Or Python would warn that it disagrees with `__package__`.
    for name, place in ((above, folder.parent), (module.__package__, folder)):
        package = sys.modules[name] = ModuleType(name)
        package.__path__ = [str(place)]


class _PlayerModuleFinder(Loader):
    """A pickled player names its module. The name holds the path, so any process can load it."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name.startswith(f"{__name__}.file_") else None

    def exec_module(self, module: ModuleType) -> None:
        path = Path(os.fsdecode(bytes.fromhex(module.__name__.rpartition("_")[2])))
        _run(_read_source(path), path, module.__name__)


__path__: list[str] = []  # Python looks for modules only inside a package.
sys.meta_path.append(_PlayerModuleFinder())


def is_players_own(file: str) -> bool:
    return not (is_engine_file(file) or file.startswith(LIBRARIES))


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
        file = os.path.normpath(path.parent / os.path.relpath(os.path.realpath(file), home))
        where = f"{path if file == os.path.normpath(path) else file}, line {line}"
    if "null bytes" in problem:
        problem = "it, or a file that it imports, has the null bytes of UTF-16: save it as UTF-8"
    return f"{where}: {re.sub(MADE_UP_PACKAGE, '', problem)}"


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


# It ends our entry in `sys.path`, so that a new process, which inherits that, can tell it too.
MARK = os.sep * 2


class HelperModules:
    """The modules beside a player's file, kept apart from every other player's.

    Two students may each have a `utils.py`, and Python keeps one module for each name. So only one
    player's helpers are in `sys.modules` at a time. They are swapped in when that player imports.
    """

    _in_use: ClassVar["HelperModules | None"] = None
    _lock = threading.RLock()

    def __init__(self, folders: list[Path]) -> None:
        self._folders = folders
        self._modules: dict[str, ModuleType] = {}
        self.builtins = vars(builtins) | {"__import__": self._import}

    @contextmanager
    def importing(self) -> Iterator[None]:
        with self._lock:
            if HelperModules._in_use is not self:
                if HelperModules._in_use:
                    HelperModules._in_use._put_away()
                self._bring_out()
            before = set(sys.modules)
            try:
                yield
            finally:
                new = filter(self._is_ours, set(sys.modules) - before)
                self._modules |= {name: sys.modules[name] for name in new}

    def _import(self, name: str, *args: Any, **kwargs: Any) -> ModuleType:
        # Some players import in `decide`, so a module that is already loaded must come quickly.
        if HelperModules._in_use is self and name in sys.modules:
            return __import__(name, *args, **kwargs)
        with self.importing():
            return __import__(name, *args, **kwargs)

    def _is_ours(self, name: str) -> bool:
        if re.match(MADE_UP_PACKAGE, name):  # No other player can have these names.
            return False
        top = vars(sys.modules.get(name.partition(".")[0]) or builtins)
        places = top.get("__path__") or [top.get("__file__") or ""]
        return any(Path(os.path.realpath(os.path.dirname(p))) in self._folders for p in places if p)

    def _bring_out(self) -> None:
        HelperModules._in_use = self
        sys.modules.update(self._modules)
        sys.path[:] = [place for place in sys.path if not str(place).endswith(MARK)]
        # After the real libraries, so that a `random.py` is no threat to them.
        place = len(sys.path)
        if sys.path[-1:] == [os.getcwd()]:
            place -= 1
        sys.path[place:place] = [f"{folder}{MARK}" for folder in self._folders]

    def _put_away(self) -> None:
        for name in self._modules:
            sys.modules.pop(name, None)
