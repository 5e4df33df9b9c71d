"""Unpacking handed-in zips into a temporary folder, within limits."""

import tempfile
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from ...core.errors import InputError, error_text
from .temporary import temporary_folder

MOST_BYTES, MOST_FILES = 50_000_000, 2000  # For each entry.
MOST_BYTES_IN_ALL = 2_000_000_000
MOST_FOLDERS_DEEP, MOST_ZIPS_DEEP = 12, 3
DEFLATE64, UNIX, UTF8_FLAG = 9, 3, 0x800  # As a zip numbers them.
NOT_HANDED_IN = {"__macosx", "__pycache__", "site-packages", "node_modules", "venv"}


def is_clutter(name: str) -> bool:
    """Whether a file or folder is something that a tool has left."""
    return name.startswith(".") or name.lower() in NOT_HANDED_IN


class Unzipper:
    """What it unpacks lasts for as long as it does."""

    def __init__(self) -> None:
        self._folder: Path | None = None
        self._bytes_in_all = 0
        self.start_entry()

    def start_entry(self) -> None:
        """The limits hold for each entry, over all its zips."""
        self._bytes = self._files = 0

    def new_folder(self) -> Path:
        if not self._folder:
            self._folder = temporary_folder(self)
        return Path(tempfile.mkdtemp(dir=self._folder))

    def unpack(self, path: Path) -> Path:
        """Return a new folder with all that is in one entry's zip."""
        folder = self.new_folder()
        with opened_zip(path) as (archive, files):
            if any(file.compress_type == DEFLATE64 for file in files):
                cure = "hand in the .py files themselves, or a zip with only those in it"
                raise InputError(f"{path.name} is packed with Deflate64, as large zips are: {cure}")
            self.extract(archive, files, folder)
        return folder

    def extract(self, archive: zipfile.ZipFile, files: list[zipfile.ZipInfo], to: Path) -> None:
        size = sum(file.file_size for file in files)  # zipfile unpacks no more than is declared.
        self._bytes += size
        self._files += len(files)
        if self._bytes > MOST_BYTES or self._bytes_in_all + size > MOST_BYTES_IN_ALL:
            raise InputError("it unpacks to over 50 MB, or takes the class over 2 GB")
        if self._files > MOST_FILES:
            raise InputError(f"it has over {MOST_FILES:,} files")
        if any(len(parts_of(file)) > MOST_FOLDERS_DEEP + 1 for file in files):
            raise InputError(f"its folders go over {MOST_FOLDERS_DEEP} deep")
        self._bytes_in_all += size
        for file in files:
            try:
                archive.extract(file, to)
            except Exception as error:  # Each way of compressing has errors of its own.
                reason = "it has a password" if file.flag_bits & 1 else error_text(error)
                raise InputError(f"{file.filename:.100} cannot be unpacked: {reason}") from None


@contextmanager
def opened_zip(path: Path) -> Iterator[tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]]:
    """The zip, and the files in it that are worth unpacking."""
    if path.exists() and not path.is_file():  # Reading a pipe might never end.
        raise InputError(f"{path.name} cannot be unpacked: it is not a file")
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        reason = getattr(error, "strerror", None) or "it is damaged, or is not a zip"
        raise InputError(f"{path.name} cannot be unpacked: {reason}") from None
    with archive:
        files = []
        for file in archive.infolist():
            # Some Windows tools write backslashes. No name may lead out of the folder.
            parts = _name_of(file).replace("\\", "/").split("/")
            if parts[-1] not in ("", ".", ".."):
                file.filename = "/".join(part for part in parts if part not in ("", ".", ".."))
                files.append(file)
        venvs = tuple(f.filename[:-10] for f in files if f.filename.endswith("/pyvenv.cfg"))
        files = [file for file in files if not file.filename.startswith(venvs)]
        yield archive, [file for file in files if not any(map(is_clutter, parts_of(file)))]


def _name_of(file: zipfile.ZipInfo) -> str:
    """macOS and Linux write UTF-8 without saying so, and macOS splits accents from letters."""
    name = file.filename
    if file.create_system == UNIX and not file.flag_bits & UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name)


def parts_of(file: zipfile.ZipInfo) -> tuple[str, ...]:
    return PurePosixPath(file.filename).parts
