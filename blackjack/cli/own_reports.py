"""Reports in files. One is replaced or removed only while it is still as we wrote it."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ..core.errors import InputError
from ..text.files import make_state_folder, read_start, replace_file, state_folder

RECORD = "reports.sha256"  # In the state folder: a line for each file that has been written.
LARGEST_REPORT = 50_000_000


def is_as_we_wrote_it(path: Path) -> bool:
    try:
        digest = sha256(read_start(path, LARGEST_REPORT)).hexdigest()
        return digest in (state_folder() / RECORD).read_text("ascii", "replace")
    except (InputError, OSError):
        return False


def check_may_replace(path: Path, option: str) -> None:
    if os.path.lexists(path) and not is_as_we_wrote_it(path):
        problem = f"{option} would overwrite {path}, which is not as we wrote it"
        raise InputError(f"{problem}: move it, or choose another name")


def write_report(path: Path, contents: bytes, option: str) -> None:
    check_may_replace(path, option)  # Again, because it may have been edited during the run.
    try:
        replace_file(path, contents)
    except OSError as error:  # Excel may have it open.
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    # If this fails, the only harm is that the file will not be replaced next time.
    with suppress(OSError), (make_state_folder() / RECORD).open("a") as record:
        print(sha256(contents).hexdigest(), file=record)
