"""A player's home is the folder that its file is in. Its modules and its data are found there."""

import os
import sys
import sysconfig
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from ..core.player import METHODS, Player, has_own, real_player
from .betting_systems import BettingSystem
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
                if outer and outer is not self:  # One player has called another.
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


def call_at_home(owner: object, work: Callable[..., Answer], *args: object) -> Answer:
    """The `owner` is a player or its class."""
    home = home_of(owner)
    return home.call(work, *args) if home else work(*args)


def proxy_at_home(player: Player) -> Player:
    """What our own commands play with. The player itself is left as its author made it."""
    home = home_of(player)
    return PlayerProxy(player, home.call) if home else player


def instance_at_home(proxy: Player) -> Player:
    """What a program is given, since it may read, copy or pickle the player, or ask its class."""
    player = real_player(proxy)
    for name in METHODS:
        if home_of(player) and has_own(player, name) and callable(getattr(player, name)):
            vars(player)[name] = partial(call_at_home, player, getattr(player, name))
    return player


def stay_at_home(player: Player, play: Callable[[Player], Answer]) -> Answer:
    """Call `play(player)` in the player's home, which spares each call the time of going there."""
    player = real_player(player)
    if isinstance(player, BettingSystem) and player.plays:
        return call_at_home(real_player(player.plays), play, player)
    return call_at_home(player, play, player)
