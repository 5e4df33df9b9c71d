"""Links to files that are too many or too large to copy. One becomes a copy if it is changed."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

# Python announces these just before it changes a file, or might. The file's name comes first.
CHANGES = {"os.mkdir", "os.remove", "os.rmdir", "os.truncate", "shutil.rmtree", "sqlite3.connect"}
WRITING = os.O_WRONLY | os.O_RDWR


class Links:
    def __init__(self) -> None:
        self._originals: dict[Path, Path] = {}  # By the place of each link.

    def add(self, original: Path, place: Path) -> None:
        """A hard link needs one disk, and on Windows a symbolic one needs a privilege."""
        for link in (os.symlink,) if original.is_dir() else (os.link, os.symlink):
            try:
                link(original.resolve(), place)
            except OSError:
                continue
            self._originals[place] = original
            return
        self._copy(original, place)

    def _copy(self, original: Path, place: Path) -> None:
        """A folder's copy holds links."""
        if original.is_dir():
            place.mkdir()
            for inner in original.iterdir():
                if inner.is_file() or (inner.is_dir() and not inner.is_symlink()):
                    self.add(inner, place / inner.name)
        else:
            shutil.copyfile(original, place)

    def protect_originals(self) -> None:
        """For as long as this process lasts."""
        if self._originals:
            sys.addaudithook(self._before)

    def _before(self, event: str, details: tuple[Any, ...]) -> None:
        if event in CHANGES or (event == "open" and details[2] & WRITING):
            self._replace_links_to(details[0])
        elif event == "os.rename":
            self._replace_links_to(details[0])
            self._replace_links_to(details[1])

    def _replace_links_to(self, name: Any) -> None:
        if isinstance(name, int):
            return
        path = Path(os.path.abspath(os.fsdecode(name)))
        for place in [*reversed(path.parents), path]:
            original = self._originals.pop(place, None)
            if original and os.path.lexists(place):
                place.unlink()
                self._copy(original, place)
