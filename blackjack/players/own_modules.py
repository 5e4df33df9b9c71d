"""A player's own modules. They are in `sys.modules` only while its code is being run or imported.

Two students, and the program that plays them, may each have a `utils.py`.
"""

import builtins
import importlib
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from ..text.files import is_library_file
from .syntax import files_for, imports_in, is_standard, modules_used_by
from .temporary_change import TemporaryChange

OUTER_PACKAGE, OWN_PACKAGE = "_outer", "_outer._home"  # Made up, for relative imports.
PICKLE_FUNCTIONS = ("dump", "dumps", "load", "loads")


class _Finder:
    """Python asks this before its own finders, about any module that is not in `sys.modules`."""

    in_use: "OwnModules | None" = None

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        return self.in_use.find(name, path) if self.in_use else None


_finder = _Finder()
sys.meta_path.insert(0, _finder)


class _Loader(SourceFileLoader):
    builtins: dict[str, Any]

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self.builtins
        super().exec_module(module)


class _ModuleProxy(ModuleType):
    """A standard module, with some of its functions replaced."""

    def __init__(self, module: ModuleType, functions: Mapping[str, Callable[..., Any]]) -> None:
        super().__init__(module.__name__)
        self._module = module
        vars(self).update(functions)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._module, name)


class OwnModules:
    def __init__(self, file: Path, depth: int) -> None:
        """The file lies so many folders below the top of its author's work."""
        self._file = file
        # From its own up to that top, and then any that it has put on `sys.path`.
        self._folders = [str(folder) for folder in list(file.parents)[: depth + 1]]
        self._names: set[str] = set()
        self._modules: dict[str, ModuleType] = {}  # By those names, while they are not in use.
        self._hidden: dict[str, ModuleType] = {}  # The program's namesakes, while they are.
        self._programs_path: list[str] = []
        self._imported: dict[object, ModuleType] = {}
        # Its modules get these, so that an `import` inside a method finds its own at any time.
        self.builtins = vars(builtins) | {"__import__": self._import}

    @property
    def are_in_use(self) -> bool:
        return _finder.in_use is self

    def use(self, change: TemporaryChange) -> None:
        """Put them in `sys.modules`, until the change is undone."""
        if not self.are_in_use:
            change.undo_by(self._swap, _finder.in_use)  # One player may have called another.
            self._swap(self)

    @staticmethod
    def _swap(new: "OwnModules | None") -> None:
        if _finder.in_use:
            _finder.in_use._take_out()
        _finder.in_use = new
        if new:
            new._put_in()

    def _put_in(self) -> None:
        self._programs_path = sys.path.copy()
        for name in self._names:
            if name in sys.modules:
                self._hide(name)
        sys.modules.update(self._modules)

    def _take_out(self) -> None:
        self._modules = {name: sys.modules.pop(name) for name in self._names if name in sys.modules}
        sys.modules.update(self._hidden)
        self._hidden = {}
        if sys.path != self._programs_path:
            self._take_back_path()

    def _take_back_path(self) -> None:
        self._folders = self._search_path()
        for folder in self._added_to_path():
            sys.path.remove(folder)
            sys.path_importer_cache.pop(folder, None)  # A rival's "lib" is another folder.

    def _added_to_path(self) -> list[str]:
        added = [folder for folder in sys.path if folder not in self._programs_path]
        return [folder for folder in added if not is_library_file(os.path.join(folder, ""))]

    def _search_path(self) -> list[str]:
        added = [os.path.abspath(folder) for folder in self._added_to_path()]
        return self._folders + [folder for folder in added if folder not in self._folders]

    def _hide(self, package: str) -> None:
        for name in list(sys.modules):
            if f"{name}.".startswith(f"{package}."):
                self._hidden[name] = sys.modules.pop(name)

    def hide_namesakes(self) -> None:
        """A library that unpickles the player's data takes whatever is in `sys.modules`."""
        for name in _names_in(self._folders[0]):
            self._hide_if_namesake(name)

    def _hide_if_namesake(self, package: str) -> None:
        """A module that the program has imported from the very same file is shared with it."""
        if package in self._names or package not in sys.modules:
            return
        own = self._find_package(package)
        programs = getattr(sys.modules[package], "__spec__", None)
        if own and not (programs and _places(own) <= _places(programs)):
            self._names.add(package)
            self._hide(package)

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """What an `import` statement calls, in the player's own files."""
        fromlist = tuple(fromlist or ())
        if not level and is_standard(name):
            return self._for_player(__import__(name, globals, locals, fromlist))
        statement = name, fromlist, level, (globals or {}).get("__package__")
        if statement not in self._imported:
            with self._in_use_for("" if level else name):
                self._imported[statement] = __import__(name, globals, locals, fromlist, level)
        return self._imported[statement]

    def _for_player(self, module: ModuleType) -> ModuleType:
        """In a `Game`, the real `importlib` and `pickle` would not find the player's modules."""
        if module is importlib:
            return _ModuleProxy(module, {"import_module": self._import_module})
        if module.__name__ == "pickle":
            functions = {
                name: self._with_own_modules(getattr(module, name)) for name in PICKLE_FUNCTIONS
            }
            return _ModuleProxy(module, functions)
        return module

    def _with_own_modules(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: object, **kwargs: object) -> Any:
            with self._in_use_for(""):
                self.hide_namesakes()
                return function(*args, **kwargs)

        return call

    def _import_module(self, name: str, package: str | None = None) -> ModuleType:
        with self._in_use_for(name):
            return importlib.import_module(name, package)

    @contextmanager
    def _in_use_for(self, name: str) -> Iterator[None]:
        with ExitStack() as stack:
            if not self.are_in_use:  # Or a thread of the player's would wait for the player.
                self.use(stack.enter_context(TemporaryChange()))
            self._hide_if_namesake(name.partition(".")[0])
            yield

    def find(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        """With None, Python goes on to look in the usual places."""
        package, is_inside, _ = name.partition(".")
        if name in (OUTER_PACKAGE, OWN_PACKAGE):
            folder = self._file.parent if is_inside else self._file.parent.parent
            spec: ModuleSpec | None = _package(name, [str(folder)])
        elif is_inside:
            spec = PathFinder.find_spec(name, path) if package in self._names else None
        else:
            spec = self._find_package(name)
        if spec:
            self._names.add(name)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
            spec.loader.builtins = self.builtins
        return spec

    def _find_package(self, name: str) -> ModuleSpec | None:
        """As in plain Python, a file comes before an installed library, and a bare folder after."""
        if is_standard(name) or name == "__main__":
            return None
        own = PathFinder.find_spec(name, self._search_path())
        if own and own.origin:
            return own
        outside = PathFinder.find_spec(name)
        if outside and any(map(is_library_file, _places(outside))):
            return None
        if own:
            return _package(name, list(own.submodule_search_locations or ()))
        if name in ("players", self._file.parent.name) or (
            not outside and self._stands_for_folder(name)
        ):
            return _package(name, self._folders[:1])
        return None

    def _stands_for_folder(self, name: str) -> bool:
        """A course site drops the folder's name, so `lab3.tables` is found wherever `tables` is."""
        folder = self._file.parent
        return any(
            imported.startswith(f"{name}.") and files_for(imported, self._file, folder)
            for module in modules_used_by(self._file, folder)
            for _, imported in imports_in(module)
        )


@lru_cache(64)  # `evenings` loads a player thousands of times, perhaps from a crowded folder.
def _names_in(folder: str) -> list[str]:
    try:
        names = [name.removesuffix(".py") for name in os.listdir(folder)]
    except OSError:
        return []
    return [name for name in names if name.isidentifier()]


def _package(name: str, folders: list[str]) -> ModuleSpec:
    spec = ModuleSpec(name, None)
    spec.submodule_search_locations = folders
    return spec


def _places(spec: ModuleSpec) -> set[str]:
    """A package's folders, or a module's file."""
    return set(map(os.path.realpath, spec.submodule_search_locations or [spec.origin or ""]))
