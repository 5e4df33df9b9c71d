"""A file that is uploaded again gets a number: player-1.py, or player (1).py."""

import re
from collections import Counter
from pathlib import Path

from ..syntax import is_python, module_names_in
from .own_files import copy_into, files_in, name_in
from .player_files import CHOSEN_NAME, is_zip
from .unzip import Unzipper

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_AFTER_EVERY_NUMBER = "1000"
CANVAS_NUMBER = rf"-(?:{_UUID}|\d{{1,3}})"  # After -7, Canvas adds a UUID.
_NUMBERED = re.compile(rf"(.+?)((?: ?\(\d{{1,3}}\)|{CANVAS_NUMBER})+)(\.[^.]+)")


def without_number(name: str) -> str:
    match = _NUMBERED.fullmatch(name)
    return match[1] + match[3] if match else name


def copy_number(name: str) -> tuple[int, ...]:
    match = _NUMBERED.fullmatch(name)
    numbers = re.sub(_UUID, _AFTER_EVERY_NUMBER, match[2]) if match else ""
    return tuple(map(int, re.findall(r"\d+", numbers)))


def with_latest_copies(folder: Path, unzipper: Unzipper) -> tuple[Path, list[str]]:
    """The folder, or a copy in which player (1).py has replaced player.py, and what it replaced."""
    visible = files_in(folder)
    code = [one for one in visible if one.parent == folder and (is_python(one) or is_zip(one))]
    code.sort(key=lambda file: copy_number(file.name))
    renamed = _own_names(code)
    if not renamed:
        return folder, []
    copy, files = unzipper.new_folder(), files_in(folder, with_hidden=True)
    copy_into(copy, {one: name_in(folder, one) for one in files if one not in renamed} | renamed)
    latest = {name: file for file, name in renamed.items()}
    replaced = []
    for file in code:
        later = latest.get(without_number(file.name), file)
        if later != file:
            replaced.append(f"{file.name} (replaced by {later.name})")
    return copy, replaced


def _own_names(code: list[Path]) -> dict[Path, str]:
    """A number may be meant, as in bot-2.py. It goes where the name without it is known.

    A number in brackets is a browser's, so it also goes where there are several copies.
    """
    names = {file: without_number(file.name) for file in code if copy_number(file.name)}
    if not names:
        return {}
    copies = Counter(without_number(file.name) for file in code)
    known = {CHOSEN_NAME, *module_names_in(code)}
    return {
        file: name
        for file, name in names.items()
        if Path(name).stem in known or (copies[name] > 1 and "(" in file.name)
    }
