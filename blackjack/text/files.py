"""Where each system keeps a program's files, and how to read and write them safely."""

import json
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..core.errors import InputError, is_engine_file

STALE_SECONDS = 60  # No write takes this long.
STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
LIBRARY_FOLDERS = {"site-packages", "dist-packages"}  # pip's, wherever it has been told to install.


def state_folder() -> Path:
    return _folder("XDG_STATE_HOME", ".local/state", "Library/Application Support", "games")


def make_state_folder() -> Path:
    """It holds people's names and scores, so other users of the machine may not read it."""
    folder = state_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def is_same_file(one: Path | None, other: Path | None) -> bool:
    return one is not None and other is not None and one.resolve() == other.resolve()


def is_library_file(file: str) -> bool:
    return file.startswith(STANDARD_LIBRARY) or not LIBRARY_FOLDERS.isdisjoint(Path(file).parts)


def is_players_own(file: str) -> bool:
    """Of a file in a traceback. Code that has no file has a name such as <string>."""
    return not (file.startswith("<") or is_engine_file(file) or is_library_file(file))


@contextmanager
def state_folder_locked() -> Iterator[None]:
    """Meanwhile, no other program of ours gets past this. The system unlocks it if we are killed.

    Where there can be no lock there can be no saving either, and that is reported in its turn.
    """
    with ExitStack() as stack:
        with suppress(OSError):
            lock = stack.enter_context((make_state_folder() / ".lock").open("ab"))
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def cache_folder() -> Path:
    return _folder("XDG_CACHE_HOME", ".cache", "Library/Caches", "cache")


def _folder(variable: str, on_unix: str, on_macos: str, on_windows: str) -> Path:
    chosen = os.environ.get(variable, "")
    if os.path.isabs(chosen):
        return Path(chosen, "blackjack")
    home = os.path.expanduser("~")
    if not os.path.isabs(home):
        raise FileNotFoundError(2, "there is no home folder")
    if sys.platform == "win32":
        local = os.environ.get("LOCALAPPDATA") or Path(home, "AppData", "Local")
        return Path(local, "blackjack", on_windows)
    return Path(home, on_macos if sys.platform == "darwin" else on_unix, "blackjack")


def replace_file(path: Path, data: bytes) -> None:
    """Whenever the program is stopped, the file holds all of the old data or all of the new."""
    draft = path.with_name(f".{os.getpid()}-{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def clear_stale_drafts(folder: Path) -> None:
    """Remove the temporary files of `replace_file` that a killed program has left."""
    for draft in folder.glob(".*-????????.tmp"):
        with suppress(OSError):
            is_ours = re.fullmatch(r"\.\d+-[0-9a-f]{8}\.tmp", draft.name)
            if is_ours and draft.stat().st_mtime < time.time() - STALE_SECONDS:
                draft.unlink()


def read_start(path: Path, size: int) -> bytes:
    """So many bytes at most of a file that a user has named."""
    try:
        if path.exists() and not path.is_file():  # Reading a pipe or a device might never end.
            raise ValueError("this is not a file")
        with path.open("rb") as file:
            return file.read(size)
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', error)}") from None


def as_text(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32. Whatever an older encoding has beyond ASCII becomes U+FFFD."""
    return data.decode(json.detect_encoding(data), "replace")
