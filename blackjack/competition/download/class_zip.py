"""Unpacking a whole class's zip, so that one student's files cannot spoil the rest."""

from collections import defaultdict
from pathlib import Path

from ...core.errors import InputError
from ...players.hand_ins.unzip import DEFLATE64, Unzipper, opened_zip, parts_of
from .site_names import site_name


def unpack_class(path: Path, unzipper: Unzipper) -> tuple[Path, dict[str, str]]:
    """Return the class's folder, and why each entry that is missing from it was refused."""
    folder, refused = unzipper.new_folder(), {}
    with opened_zip(path) as (archive, files):
        if any(file.compress_type == DEFLATE64 for file in files):
            cure = "unpack it yourself, and give the folder"
            raise InputError(f"{path.name} is packed with Deflate64, which we cannot read: {cure}")
        wrapper = _wrapper([parts_of(file) for file in files])
        by_entry = defaultdict(list)
        for file in files:
            by_entry[parts_of(file)[len(wrapper)]].append(file)
        for name, own in by_entry.items():
            unzipper.start_entry()
            try:
                unzipper.extract(archive, own, folder)
            except InputError as error:
                refused[name] = str(error)
    return folder.joinpath(*wrapper), refused


def _wrapper(paths: list[tuple[str, ...]]) -> tuple[str, ...]:
    """The folders that hold everything. Zipping a folder adds one."""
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
