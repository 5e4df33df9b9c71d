"""Opens the pickles that releases up to 1.6 wrote. Nothing else imports this file.

They named a player's module `blackjack.players.loader.file_SERIAL_DEPTH_PATH`, with the path in
hex, and before 1.6 with no depth. Unpickling imports that name, so this file must keep its own.
"""

import copyreg
import os
import pickle
import sys
from functools import partial
from importlib import import_module
from importlib.abc import Loader, PathEntryFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path, PureWindowsPath
from types import ModuleType
from typing import Any

from ..core.errors import InputError
from ..core.player import Player
from .process import instances
from .process.loading import entered_code, player_class
from .process.stand_in import (
    LoadedFile,
    StandIn,
    find_pickled_file,
    instance_behind,
    load_pickled_file,
)

_placeholders: dict[ModuleType, dict[str, type]] = {}  # By old module, and then by name.


class _OldModules(PathEntryFinder, Loader):
    def find_spec(self, name: str, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name.startswith(f"{__name__}.file_") else None

    def exec_module(self, module: ModuleType) -> None:
        _, _, *depth, in_hex = module.__name__.split("_")
        path = os.fsdecode(bytes.fromhex(in_hex))
        find = partial(_find, module, path, int(depth[0]) if depth else 0)
        vars(module)["__getattr__"] = find


# Python looks for a module's sub-modules in its `__path__`, with the finder that it has cached.
__path__ = [__file__]
sys.path_importer_cache[__file__] = _OldModules()


def _find(old: ModuleType, path: str, depth: int, name: str) -> Any:
    """What the file calls `name`, wherever the file is now."""
    if name.startswith("__"):
        raise AttributeError(name)
    stem, code = PureWindowsPath(path).stem, entered_code()
    if code and stem != code.file.stem and code.file.with_stem(stem).exists():
        return getattr(import_module(stem), name)
    if code and (stem == code.file.stem or not os.path.exists(path)):  # It may have been renamed.
        return getattr(import_module(code.module_name), name)
    found = PathFinder.find_spec(stem)
    if found and found.origin and _is_that_file(Path(found.origin), path):
        return getattr(import_module(stem), name)  # As in train.py, beside the player.
    file = find_pickled_file(path)
    module = _importable_name(file)
    if module in sys.modules:  # The program has imported it, and so wants ordinary objects.
        return getattr(sys.modules[module], name)
    if name in _placeholders.get(old, {}):  # Pickling one again looks for this very class.
        return _placeholders[old][name]
    loaded = load_pickled_file(file, depth)
    if loaded.load(_is_player, name):
        _placeholders.setdefault(old, {})
        return type(name, (), {"__new__": lambda cls: _empty_player(loaded, name)})
    if old not in _placeholders:  # It is data, and no part of a stand-in.
        if not module:
            raise InputError(f"this pickle needs {file}: put that file's folder on sys.path")
        return getattr(import_module(module), name)
    placeholder = type(name, (_Placeholder,), {"__module__": old.__name__})
    _placeholders.setdefault(old, {})[name] = placeholder
    return placeholder


def _importable_name(file: Path) -> str:
    """Such as players.careful. It is empty if no folder on `sys.path` leads to the file."""
    for folder in map(Path, sys.path):
        if file.resolve().is_relative_to(folder.resolve()):
            parts = file.resolve().relative_to(folder.resolve()).with_suffix("").parts
            if all(map(str.isidentifier, parts)):
                return ".".join(parts)
    return ""


def _is_that_file(file: Path, old_path: str) -> bool:
    return not os.path.exists(old_path) or file.samefile(old_path)


class _Placeholder:
    """Holds an object whose class only the player's process has, until it is sent there."""

    def __new__(cls, *args: object) -> "_Placeholder":
        self = super().__new__(cls)
        vars(self).update(_args=args, _was_called=False, _state=None, _values=[], _items={})
        return self

    def __init__(self, *args: object) -> None:
        self._was_called = True

    def __setstate__(self, state: object) -> None:
        self._state = state

    def append(self, value: object) -> None:
        self._values.append(value)

    def __setitem__(self, key: object, value: object) -> None:
        self._items[key] = value

    def __getattr__(self, name: str) -> Any:
        cure = "put its file's folder on sys.path before you load the pickle"
        raise AttributeError(f"{type(self).__name__} is a player's own class: {cure}")

    def __reduce__(self) -> tuple[Any, ...]:
        contents = self._state, iter(self._values), iter(self._items.items())
        if self._was_called:
            return type(self), self._args, *contents
        return vars(copyreg)["__newobj__"], (type(self), *self._args), *contents


def _empty_player(file: LoadedFile, name: str) -> StandIn:
    """Unpickling gives it its state next."""
    stand_in = file.new_stand_in(partial(_new_player, name))
    instance = instance_behind(stand_in)
    assert instance

    def set_state(state: object) -> None:
        instance.apply(_set_state, pickle.dumps(state))

    object.__setattr__(stand_in, "__setstate__", set_state)
    return stand_in


# The rest run in the player's process.
def _class_called(name: str) -> Any:
    return getattr(sys.modules[player_class().__module__], name)


def _is_player(name: str) -> bool:
    return isinstance(_class_called(name), type) and issubclass(_class_called(name), Player)


def _new_player(name: str) -> Any:
    return _class_called(name).__new__(_class_called(name))


def _set_state(player: Any, pickled: bytes) -> None:
    state = instances.unpickle(pickled)
    if hasattr(player, "__setstate__"):
        player.__setstate__(state)
    else:
        vars(player).update(state)
