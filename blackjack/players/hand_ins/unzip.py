"""Unpacking handed-in zips into a temporary folder, within limits."""

import struct
import tempfile
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath

from ...core.errors import InputError, error_text
from .temporary import stop_if_full, stopping_if_full, temporary_folder

MOST_BYTES, MOST_FILES = 50_000_000, 2000  # For each entry.
MOST_BYTES_IN_ALL = 2_000_000_000
MOST_FOLDERS_DEEP, MOST_ZIPS_DEEP = 12, 3
DEFLATE64, UNIX, UTF8_FLAG = 9, 3, 0x800  # As a zip numbers them.
NOT_HANDED_IN = {"__macosx", "__pycache__", "site-packages", "node_modules", "venv"}
NOT_HANDED_IN |= {".git", ".hg", ".svn", ".idea", ".vs", ".vscode", ".history", ".ds_store"}
NOT_HANDED_IN |= {".venv", ".tox", ".metadata", ".gradle", ".jj", ".ipynb_checkpoints"}
NOT_HANDED_IN |= {".mypy_cache", ".pytest_cache", ".ruff_cache"}
ENVIRONMENT_SIGNS = ("pyvenv.cfg", "conda-meta")
# What a virtual environment puts in its folder. Anything else there is the student's.
ENVIRONMENT_PARTS = {*ENVIRONMENT_SIGNS, "bin", "lib", "lib64", "libs", "library", "include"}
ENVIRONMENT_PARTS |= {"scripts", "share", "etc", "dlls", "tools", "ssl", "man"}
UNICODE_PATH = 0x7075  # The number of a zip's extra field that holds a name in UTF-8.
LONGEST_NAME = 240  # Bytes. Disks allow 255, and a number may have to be added.


def is_clutter(name: str) -> bool:
    """Whether a file or folder is something that a tool has left."""
    return name.startswith("._") or name.lower() in NOT_HANDED_IN


def is_hidden(name: str) -> bool:
    """Such a file is never a player, but a player may read it."""
    return name.startswith(".")


class Unzipper:
    """What it unpacks lasts for as long as it does."""

    def __init__(self) -> None:
        self._folder: Path | None = None
        self._bytes_in_all = 0
        self.start_entry()

    def start_entry(self) -> None:
        """The limits hold for each entry, over all its zips."""
        self._bytes = self._files = 0

    @stopping_if_full()
    def new_folder(self) -> Path:
        if not self._folder:
            self._folder = temporary_folder(self)
        return Path(tempfile.mkdtemp(dir=self._folder))

    def unpack(self, path: Path) -> Path:
        """Return a new folder with all that is in one entry's zip."""
        folder = self.new_folder()
        with opened_zip(path) as (archive, files):
            files = handed_in(files)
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
            problem = "it unpacks to over 50 MB, or takes the class over 2 GB"
            raise InputError(problem + _about_hidden_folder(files))
        if self._files > MOST_FILES:
            raise InputError(f"it has over {MOST_FILES:,} files{_about_hidden_folder(files)}")
        if any(len(parts_of(file)) > MOST_FOLDERS_DEEP + 1 for file in files):
            raise InputError(f"its folders go over {MOST_FOLDERS_DEEP} deep")
        self._bytes_in_all += size
        for file in files:
            try:
                if not file.is_dir() and (to / file.filename).exists():  # It is a later copy.
                    file.filename = _as_later_copy(file.filename, to)
                archive.extract(file, to)
            except Exception as error:  # Each way of compressing has errors of its own.
                stop_if_full(error)
                reason = "it has a password" if file.flag_bits & 1 else error_text(error)
                raise InputError(f"{file.filename:.100} cannot be unpacked: {reason}") from None


def _about_hidden_folder(files: list[zipfile.ZipInfo]) -> str:
    """The one with the most files, which its student may not know is there."""
    hidden = Counter(part for file in files for part in parts_of(file)[:-1] if is_hidden(part))
    if not hidden:
        return ""
    return f", counting the hidden folder {max(hidden, key=hidden.__getitem__)}"


@contextmanager
def opened_zip(path: Path) -> Iterator[tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]]:
    """The zip, and its files and empty folders, under names that are safe to unpack."""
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
            name = _name_of(file).replace("\\", "/")
            parts = [_short(part) for part in name.split("/") if part not in ("", ".", "..")]
            if parts:
                file.filename = "/".join(parts) + ("/" if name.endswith("/") else "")
                files.append(file)
        filled = {parent for file in files for parent in PurePosixPath(file.filename).parents}
        files = [
            one for one in files if not (one.is_dir() and PurePosixPath(one.filename) in filled)
        ]
        yield archive, files


def handed_in(files: list[zipfile.ZipInfo], depth: int = 0) -> list[zipfile.ZipInfo]:
    """Without what tools have left. The first `depth` parts of each path are not looked at."""
    paths = [parts_of(file) for file in files]
    environments = {
        path[:at] for path in paths for at, part in enumerate(path) if part in ENVIRONMENT_SIGNS
    }

    def is_left_by_tool(path: tuple[str, ...], at: int) -> bool:
        in_environment = path[:at] in environments and path[at].lower() in ENVIRONMENT_PARTS
        return in_environment or is_clutter(path[at])

    return [
        file
        for file, path in zip(files, paths, strict=True)
        if not any(is_left_by_tool(path, at) for at in range(depth, len(path)))
    ]


def _name_of(file: zipfile.ZipInfo) -> str:
    """macOS and Linux write UTF-8 without saying so, and macOS splits accents from letters."""
    name = _unicode_path(file.extra)
    if not name:
        name = file.filename
        if file.create_system == UNIX and not file.flag_bits & UTF8_FLAG:
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name)


def _unicode_path(extra: bytes) -> str:
    """Windows tools put the true name in this field, which Python reads only from 3.12."""
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        if kind == UNICODE_PATH:
            return extra[9 : 4 + size].decode(errors="replace")  # After a version and a checksum.
        extra = extra[4 + size :]
    return ""


def _short(name: str) -> str:
    """A name that no disk would take loses its middle."""
    data, kept = name.encode(errors="replace"), LONGEST_NAME // 2 - 10
    if len(data) <= LONGEST_NAME:
        return name
    start, end = (part.decode(errors="ignore") for part in (data[:kept], data[-kept:]))
    return f"{start}~{zlib.crc32(data):08x}~{end}"


def _as_later_copy(name: str, folder: Path) -> str:
    path = PurePosixPath(name)
    copies = (path.with_name(f"{path.stem} ({number}){path.suffix}") for number in count(1))
    return next(str(copy) for copy in copies if not (folder / copy).exists())


def parts_of(file: zipfile.ZipInfo) -> tuple[str, ...]:
    return PurePosixPath(file.filename).parts
