"""A file that is uploaded again gets a number: player-1.py, or player (1).py."""

import re
import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from ...core.errors import InputError
from .find_player import imported_by, source_of

_NUMBERED = re.compile(r"(.+?)((?: ?\(\d{1,3}\)|-\d{1,3})+)(\.[^.]+)")


def without_number(name: str) -> str:
    match = _NUMBERED.fullmatch(name)
    return match[1] + match[3] if match else name


def copy_number(name: str) -> tuple[int, ...]:
    match = _NUMBERED.fullmatch(name)
    return tuple(map(int, re.findall(r"\d+", match[2]))) if match else ()


def all_source(files: Sequence[Path]) -> str:
    return "\n".join(source_of(file) for file in files if file.suffix.lower() == ".py")


def own_names(files: Sequence[Path]) -> dict[Path, str]:
    """The files whose numbers only say that they are later copies, with the names that they had.

    A number may be meant, as in lab-3.py or part-2.csv. So it goes only if there is an earlier
    copy, or if the code asks for the file without it.
    """
    numbered = [file for file in files if copy_number(file.name)]
    if not numbered:
        return {}
    copies = Counter(without_number(file.name) for file in files)
    source = all_source(files)
    imported = imported_by([file for file in files if file.suffix.lower() == ".py"])
    names = {}
    for file in sorted(numbered, key=lambda file: copy_number(file.name)):
        own = without_number(file.name)
        is_copy = copies[own] > 1 and (file.suffix.lower() in (".py", ".zip") or "(" in file.name)
        is_wanted = Path(own).stem in imported or own in source or file.with_name(own) in files
        if (is_copy or is_wanted) and file.name not in source:
            names[file] = own
    return names


def copy_into(folder: Path, names: Mapping[Path, str]) -> None:
    """Copy each file under its new name. A later one replaces an earlier one."""
    for file, name in names.items():
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / name)
        except OSError as error:
            raise InputError(
                f"{name} cannot be read: {error.strerror or 'it is no file'}"
            ) from None
