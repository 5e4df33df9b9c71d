"""Temporary folders that go when their owner does, and what to say when there is no room."""

import errno
import shutil
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
MOST_CAUSES = 10
PREFIX = "blackjack-"


class TemporaryFolderFull(OSError):
    """It is the machine's fault, so it must never count against a student."""

    def __str__(self) -> str:
        cure = "make room there, or set TMPDIR to another folder"
        return f"the temporary folder {tempfile.gettempdir()} has no room left: {cure}"


def is_lack_of_room(error: BaseException | None) -> bool:
    """Of the error itself, or of any that caused it."""
    for _ in range(MOST_CAUSES):  # An error may be its own cause.
        if isinstance(error, TemporaryFolderFull):
            return True
        if isinstance(error, OSError) and error.errno in NO_ROOM:
            return True
        error = error.__cause__ if error is not None else None
    return False


@contextmanager
def stopping_if_full() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        stop_if_full(error)
        raise


def stop_if_full(error: BaseException) -> None:
    if is_lack_of_room(error):
        raise TemporaryFolderFull from error


def temporary_folder(owner: object) -> Path:
    folder = Path(tempfile.mkdtemp(prefix=PREFIX))
    weakref.finalize(owner, shutil.rmtree, folder, ignore_errors=True)
    return folder


def is_our_temporary_folder(folder: Path) -> bool:
    """A player may lie in the system's temporary folder, beside its own copies."""
    return folder.name.startswith(PREFIX) and folder.parent.samefile(tempfile.gettempdir())
