"""Unpacking a whole class's zip, so that one student's files cannot spoil or replace another's."""

import os
from collections import Counter, defaultdict
from pathlib import Path
from zipfile import ZipInfo

from ...core.errors import InputError
from ...players.hand_ins.temporary import stop_if_full
from ...players.hand_ins.unzip import DEFLATE64, Unzipper, handed_in, opened_zip, parts_of
from .site_names import site_name


def is_left_by_system(name: str) -> bool:
    """Whether an operating system or Python has left it. It is nobody's work."""
    return name in ("__MACOSX", "__pycache__", ".DS_Store") or name.startswith("._")


def unpack_class(path: Path, unzipper: Unzipper) -> tuple[Path, dict[str, str]]:
    """Return the class's folder, and why each thing that is missing from it was refused."""
    folder = unzipper.new_folder()
    refused: dict[str, str] = {}
    with opened_zip(path) as (archive, files):
        if any(file.compress_type == DEFLATE64 for file in files):
            cure = "unpack it yourself, and give the folder"
            raise InputError(f"{path.name} is packed with Deflate64, which we cannot read: {cure}")
        files = [file for file in files if not any(map(is_left_by_system, parts_of(file)))]
        for name, own in _by_first_name(files, len(_wrapper(files))):
            is_folder = own[0].filename != name
            name = _free_name(name, is_folder, folder, refused)
            for file in own:
                file.filename = name + "".join(file.filename.partition("/")[1:])
            unzipper.start_entry()
            try:
                if is_folder:
                    (folder / name).mkdir()
                unzipper.extract(archive, handed_in(own, depth=1), folder)
            except (InputError, OSError) as error:
                stop_if_full(error)
                refused[name] = getattr(error, "strerror", None) or str(error)
    return folder, refused


def _by_first_name(files: list[ZipInfo], wrapped: int) -> list[tuple[str, list[ZipInfo]]]:
    """Take off the wrapping folders. Two members with one name may be two students' work."""
    groups = defaultdict(list)
    times: Counter[str] = Counter()
    for file in files:
        file.filename = file.filename.split("/", wrapped)[-1]
        times[file.filename] += 1
        first, slash, _ = file.filename.partition("/")
        groups[first, slash, times[file.filename]].append(file)
    return [(first, own) for (first, _, _), own in groups.items()]


def _free_name(name: str, is_folder: bool, folder: Path, refused: dict[str, str]) -> str:
    """Some disks take Ann.py and ann.py for one name, so it is the disk that is asked."""
    stem, suffix = (name, "") if is_folder else os.path.splitext(name)
    number = 1
    while name in refused or os.path.lexists(folder / name):
        number += 1
        name = f"{stem}#{number}{suffix}"
    return name


def _wrapper(files: list[ZipInfo]) -> tuple[str, ...]:
    """The folders that hold everything. Zipping a folder adds one."""
    paths = [parts_of(file) for file in files]
    wrapper: tuple[str, ...] = ()
    while paths and all(len(path) > len(wrapper) + 1 for path in paths):
        starts = {path[: len(wrapper) + 1] for path in paths}
        start = starts.pop()
        if starts or _is_a_students(start[-1]):
            break
        wrapper = start
    return wrapper


def _is_a_students(folder: str) -> bool:
    named = site_name(folder)
    return named is not None and not named.file
