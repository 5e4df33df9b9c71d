"""Temporary folders that go when their owner does, even if the program has to end at once."""

import shutil
import tempfile
import weakref
from collections.abc import Callable
from pathlib import Path

_removers: list[Callable[[], object]] = []


def temporary_folder(owner: object) -> Path:
    folder = Path(tempfile.mkdtemp(prefix="blackjack-"))
    _removers.append(weakref.finalize(owner, shutil.rmtree, folder, ignore_errors=True))
    return folder


def remove_temporary_folders() -> None:
    for remove in _removers:
        remove()
