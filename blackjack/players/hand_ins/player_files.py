"""Which of a student's files may be players. Which one counts is found by playing them."""

import re
from pathlib import Path

from ...core.errors import InputError
from ...strategy.charts.chart import HARD, Row
from ...strategy.charts.labels import parse_hands
from ...strategy.charts.reader import looks_like_chart, read_part
from ..player_classes import may_have_player, missing_module, seems_to_have_player
from ..syntax import is_python, source_of
from ..template import is_template
from .own_files import name_in
from .wrong_files import OTHER_ARCHIVES, is_meant_as_code, why_no_player

CHOSEN_NAME = "player"  # By giving a file this name, a student says that it is the one.
TEST_FOLDERS = ("test", "tests")
_TEST_FILE = re.compile(r"(?i)test_.*|.*_tests?|tests?|conftest")
_DECIDE = re.compile(r"def decide\((self, *)?view\b")


def player_files(files: list[Path], root: Path) -> list[list[Path]]:
    """In groups. One counts only if no file in those before it has a player.

    They are player.py, the other Python files, player.csv, the other charts, the files that cannot
    be loaded for want of a base, and templates.
    """
    own = [one for one in outside_test_folders(files, root) if not is_test(one)]
    charts = [one for one in own if looks_like_chart(one)]
    if _are_parts_of_a_chart(charts):
        charts = [charts[0].parent]
    code = [one for one in own if may_have_player(one, root)]
    code.sort(key=lambda one: len(one.parts))  # Old versions are often put in a sub-folder.
    templates = list(filter(is_template, code))
    without_base = [one for one in code if missing_module(one, root) and not has_chosen_name(one)]
    code = [one for one in code if one not in templates + without_base]
    groups = []
    for kind in (code, charts):
        groups.append([one for one in kind if has_chosen_name(one)])
        groups.append([one for one in kind if not has_chosen_name(one)])
    return [*groups, without_base, templates]


def unplayable_files(files: list[Path], root: Path) -> list[Path]:
    """Those that may hold a student's player, but not in a form that is played."""
    return [one for one in files if _is_unplayable(one, root)]


def _is_unplayable(path: Path, root: Path) -> bool:
    if is_python(path) and is_test(path):
        return seems_to_have_player(path, root) and "test" not in source_of(path).lower()
    if is_python(path):  # Its class may have no base, or it may have no class.
        return bool(_DECIDE.search(source_of(path))) and not may_have_player(path, root)
    if is_meant_as_code(path) or not path.suffix:
        return "(Player)" in source_of(path)
    return path.name.lower().endswith(OTHER_ARCHIVES)


def file_that_shows_why_not(files: list[Path], root: Path) -> Path:
    """For work with no player. Loading it will say what is wrong, such as a chart's first line.

    Raise InputError, with advice, if there is no such file.
    """
    files = outside_test_folders(files, root)
    files = [one for one in files if not is_test(one)] or files
    found = list(filter(is_python, files)) or [one for one in files if one.suffix.lower() == ".csv"]
    found = list(filter(has_chosen_name, found)) or found
    if not found or any(map(is_meant_as_code, files)):
        raise InputError(why_no_player(files))
    if len(found) > 1:
        names = ", ".join(name_in(root, file) for file in found[:5])
        raise InputError(f"it has no player ({names}): write a class derived from blackjack.Player")
    return found[0]


def has_chosen_name(path: Path) -> bool:
    return path.stem.lower() == CHOSEN_NAME


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def is_test(path: Path) -> bool:
    return bool(_TEST_FILE.fullmatch(path.stem))


def outside_test_folders(files: list[Path], root: Path) -> list[Path]:
    def is_inside(file: Path) -> bool:
        return any(part.lower() in TEST_FOLDERS for part in file.relative_to(root).parent.parts)

    return [one for one in files if not is_inside(one)]


def _are_parts_of_a_chart(charts: list[Path]) -> bool:
    """They lie side by side, and no two of them both say how to play hard 12."""
    is_together = len(charts) > 1 and len({file.parent for file in charts}) == 1
    return is_together and sum(map(_has_hard_12, charts)) <= 1


def _has_hard_12(file: Path) -> bool:
    try:
        plays = [one for one in read_part(file) if one.is_coded]
    except InputError:  # Reading the whole chart will say what is wrong.
        return False
    rows = [parse_hands(" ".join(one.labels), one.section) or [] for one in plays]
    return any(Row(HARD, 12) in own for own in rows)
