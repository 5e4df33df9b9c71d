"""Where a player's process finds modules: as plain Python does, and in three more ways.

The standard library comes before the player's folder. The folders above that one, up to the top of
its author's work, come after it. And the folder is a package too, as in `players.tables`.
"""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from ...core.errors import PACKAGE_FOLDER
from ...text.files import is_library_file
from ..syntax import files_for, imports_in, is_standard, modules_used_by

# Made up, for relative imports. Players' pickles hold these names.
OUTER_PACKAGE, OWN_PACKAGE = "_outer", "_outer._home"


class OwnImports:
    """Python asks this about a module just before it searches `sys.path`."""

    def __init__(self, file: Path, depth: int) -> None:
        """The file lies so many folders below the top of its author's work."""
        self._file = file
        self._folders = [str(folder) for folder in list(file.parents)[: depth + 1]]
        self._own_names = {OUTER_PACKAGE}
        game = os.path.dirname(os.path.dirname(PACKAGE_FOLDER))
        if game not in sys.path + self._folders:
            # A process that the player spawns finds the game through `sys.path`. We have it, and
            # whatever else lies beside it will not be there when the player is handed in.
            sys.path.append(game)
            sys.path_importer_cache[game] = None
        self._pythons_path = sys.path.copy()
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def start_afresh(self) -> None:
        """As a new Python would, in the player's folder. Only the libraries stay imported."""
        os.chdir(self._file.parent)
        sys.path[:] = self._folders + self._pythons_path
        for name in list(sys.modules):
            if name.partition(".")[0] in self._own_names:
                del sys.modules[name]

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        if name in (OUTER_PACKAGE, OWN_PACKAGE):
            folder = self._file.parent
            return _package(name, folder.parent if name == OUTER_PACKAGE else folder)
        if path is not None:
            return None
        if is_standard(name):
            return PathFinder.find_spec(name, self._pythons_path)
        found = PathFinder.find_spec(name)
        places = (found.submodule_search_locations or [found.origin or ""]) if found else []
        if any(map(is_library_file, places)):
            return found
        added = [folder for folder in sys.path if folder not in self._pythons_path]
        if not PathFinder.find_spec(name, self._folders + added):
            is_folders_name = name in ("players", self._file.parent.name)
            if not (is_folders_name or (not found and self._stands_for_folder(name))):
                return found
            found = _package(name, self._file.parent)
        self._own_names.add(name)
        return found

    def _stands_for_folder(self, name: str) -> bool:
        """A course site drops the folder's name, so `lab3.tables` is found wherever `tables` is."""
        folder = self._file.parent
        return any(
            imported.startswith(f"{name}.") and files_for(imported, self._file, folder)
            for module in modules_used_by(self._file, folder)
            for _, imported in imports_in(module)
        )


def _package(name: str, folder: Path) -> ModuleSpec:
    spec = ModuleSpec(name, None)
    spec.submodule_search_locations = [str(folder)]
    return spec
