"""The modules beside a player's file, kept apart from every other player's.

Two students may each have a `utils.py`, and Python keeps one module for each name. So only one
player's helpers are in `sys.modules` at a time, and they are swapped in when that player imports.
"""

import builtins
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

# It ends our entry in `sys.path`, so that a new process, which inherits that, can tell it too.
MARK = os.sep * 2


class Helpers:
    _in_use: ClassVar["Helpers | None"] = None
    _lock = threading.RLock()

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._modules: dict[str, ModuleType] = {}
        self.builtins = vars(builtins) | {"__import__": self._import}

    @contextmanager
    def importing(self) -> Iterator[None]:
        with self._lock:
            if Helpers._in_use is not self:
                if Helpers._in_use:
                    Helpers._in_use._put_away()
                self._bring_out()
            before = set(sys.modules)
            try:
                yield
            finally:
                new = filter(self._is_ours, set(sys.modules) - before)
                self._modules |= {name: sys.modules[name] for name in new}

    def _import(self, name: str, *args: Any, **kwargs: Any) -> ModuleType:
        if Helpers._in_use is self and name in sys.modules:  # Some players import in `decide`.
            return __import__(name, *args, **kwargs)
        with self.importing():
            return __import__(name, *args, **kwargs)

    def _is_ours(self, name: str) -> bool:
        top = vars(sys.modules.get(name.partition(".")[0]) or builtins)
        places = top.get("__path__") or [top.get("__file__") or ""]
        return any(Path(os.path.realpath(os.path.dirname(p))) == self._folder for p in places if p)

    def _bring_out(self) -> None:
        Helpers._in_use = self
        sys.modules.update(self._modules)
        sys.path[:] = [place for place in sys.path if not str(place).endswith(MARK)]
        # After the real libraries, so that a `random.py` is no threat to them.
        sys.path.insert(len(sys.path) - (sys.path[-1:] == [os.getcwd()]), f"{self._folder}{MARK}")

    def _put_away(self) -> None:
        for name in self._modules:
            sys.modules.pop(name, None)
