"""From a Python file to the player class in it."""

import sys
import traceback
import zlib
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from ..core.errors import InputError, safely
from ..core.player import Player
from .helpers import Helpers


class NoPlayer(InputError):
    """The file is sound, and may be somebody's helper."""


def load_class(path: Path) -> type[Player]:
    """Run the file afresh, under a name that cannot clash with a real module such as `random`."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    whole_path = path.resolve()
    name = f"blackjack_player_{zlib.crc32(bytes(whole_path)):08x}"
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, str(whole_path))))
    module.__file__ = str(whole_path)
    sys.modules[name] = module  # Dataclasses look themselves up there.
    helpers = Helpers(whole_path.parent)
    vars(module)["__builtins__"] = helpers.builtins
    try:
        with helpers.importing():
            exec(compile(source, whole_path, "exec", dont_inherit=True), vars(module))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise InputError(describe_failure(path, error)) from error
    return _find_class(module, path)


def describe_failure(path: Path, error: BaseException) -> str:
    """One line: the file, the last line of it that was running, and what went wrong."""
    whole_path, problem = str(path.resolve()), safely(str, error)
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == whole_path]
    if isinstance(error, SyntaxError) and error.filename == whole_path:
        lines, problem = [error.lineno], error.msg
    where = f"{path}, line {lines[-1]}" if lines else path
    return f"{where}: {type(error).__name__}: {' '.join(problem.split())}".removesuffix(": ")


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
