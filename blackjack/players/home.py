"""A player's home is the folder that its file is in. Its modules and its data are found there."""

import os
import sys
import sysconfig
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from ..core.player import METHODS, Player, real_player
from .proxy import PlayerProxy
from .syntax import files_for, imports_in, is_standard, modules_used_by

Answer = TypeVar("Answer")
LIBRARY_FOLDERS = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
OUTER_PACKAGE, OWN_PACKAGE = "_outer", "_outer._home"  # Made up, for relative imports.


class _Process:
    """A process has one working folder and one `sys.modules`, so players take turns with them."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.folder: str | None = None  # The one that `in_folder` has entered.
        self.running: Home | None = None  # Whose code is running now.
        self.in_modules: Home | None = None  # Whose modules are in `sys.modules`.

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Python asks this first, at every import."""
        return self.running.find_module(name) if self.running else None


_process = _Process()
sys.meta_path.insert(0, _process)


@contextmanager
def in_folder(folder: Path) -> Iterator[None]:
    with _process.lock:
        before, entered_before = os.getcwd(), _process.folder
        try:
            with suppress(FileNotFoundError):  # A player that is loaded can outlive its folder.
                os.chdir(folder)
            _process.folder = str(folder)
            yield
        finally:
            _process.folder = entered_before
            os.chdir(before)


def stop_waiting_for_stuck_player() -> None:
    """Its turn will never end, so the others need a new lock."""
    _process.lock = threading.RLock()


class Home:
    """One for each loading of a file, since two students may each have a `utils.py`."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._folder = str(file.parent)
        self._names: set[str] = set()  # Of the modules that it has imported from its folder.
        self._set_aside: dict[str, ModuleType] = {}  # Those modules, during another player's turn.

    def call(self, work: Callable[..., Answer], *args: object) -> Answer:
        with _process.lock:
            outer, _process.running = _process.running, self
            try:
                if _process.in_modules is not self:
                    self._swap_modules_in()
                if _process.folder == self._folder:
                    return work(*args)
                with in_folder(self._file.parent):
                    return work(*args)
            finally:
                _process.running = outer
                if outer:  # One player has called another.
                    outer._swap_modules_in()

    def _swap_modules_in(self) -> None:
        last, _process.in_modules = _process.in_modules, self
        if last:
            loaded = [name for name in last._names if name in sys.modules]
            last._set_aside = {name: sys.modules.pop(name) for name in loaded}
        sys.modules.update(self._set_aside)

    def find_module(self, name: str) -> ModuleSpec | None:
        """Real libraries come first, so that a `random.py` is no threat to them."""
        package, is_inside, _ = name.partition(".")
        if name in (OUTER_PACKAGE, OWN_PACKAGE):
            self._names.add(name)
            return _package(name, self._file.parent if is_inside else self._file.parent.parent)
        if package in self._names:
            self._names.add(name)
        if is_inside or is_standard(name) or PathFinder.find_spec(name, LIBRARY_FOLDERS):
            return None  # Python finds it in the usual way.
        spec = PathFinder.find_spec(name, [self._folder])
        if not spec and self._stands_for_folder(name):
            spec = _package(name, self._file.parent)
        if spec:
            self._names.add(name)
        return spec

    def _stands_for_folder(self, name: str) -> bool:
        """A course site drops the folder's name, so `lab3.tables` is found wherever `tables` is."""
        folder = self._file.parent
        if name in ("players", folder.name):
            return True
        if PathFinder.find_spec(name):
            return False
        return any(
            imported.startswith(f"{name}.") and files_for(imported, self._file, folder)
            for module in modules_used_by(self._file, folder)
            for _, imported in imports_in(module)
        )


def _package(name: str, folder: Path) -> ModuleSpec:
    spec = ModuleSpec(name, None)
    spec.submodule_search_locations = [str(folder)]
    return spec


def home_of(maker: object) -> Home | None:
    """The loader gives one to a class from a file. Built-in players and charts need none."""
    return getattr(maker, "__home__", None)


class PlayerAtHome(PlayerProxy):
    """It calls a player's methods in its home. Other attributes lead to the player's own."""

    def __init__(self, player: Player) -> None:
        super().__init__(player, player.__home__.call)  # type: ignore[attr-defined]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.proxied, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("name", *METHODS):
            vars(self)[name] = value
        if name not in METHODS:  # A new method may call the old one, which must stay as it is.
            setattr(self.proxied, name, value)

    def __reduce__(self) -> tuple[object, ...]:
        return PlayerAtHome, (self.proxied,)


def stay_at_home(player: Player, play: Callable[[Player], Answer]) -> Answer:
    """Call `play(player)` in the player's home, which spares each call the time of going there."""
    home = home_of(player) or home_of(getattr(player, "plays", None))  # For a betting system.
    return home.call(play, real_player(player)) if home else play(player)
