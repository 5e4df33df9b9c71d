"""The one rule for which of a student's files is the player. docs/tournament.md states it."""

import re
from pathlib import Path

from ...core.errors import InputError
from ...strategy.charts.chart import HARD, Row
from ...strategy.charts.labels import parse_hands
from ...strategy.charts.reader import looks_like_chart, read_part
from ..syntax import has_syntax_error, is_python, may_have_player, modules_used_by
from .own_files import name_in
from .wrong_files import is_meant_as_code, why_no_player

USUAL_NAMES = ("player", "main")  # In the order that they count.
TEST_FOLDERS = ("test", "tests")
_TEST_FILE = re.compile(r"(?i)test_.*|.*_tests?|tests?|conftest")


def find_player(files: list[Path], root: Path) -> tuple[Path, list[Path]]:
    """Return the player's file, a zip or a folder of a chart's parts, and the other candidates.

    Raise InputError, with advice, where the rule gives no answer.
    """
    files = [one for one in files if not _is_among_tests(one, root)]
    own = [one for one in files if not is_test(one)]
    with_players = [one for one in files if may_have_player(one, root)]
    players = [one for one in with_players if one in own]
    charts = [one for one in own if looks_like_chart(one)]
    zips = [one for one in own if is_zip(one)]
    if not players and _are_parts_of_a_chart(charts):
        return charts[0].parent, zips
    candidates = players or charts or zips
    if not candidates:
        return _file_that_shows_why_not(own or files, root), []
    found = _by_the_rule(candidates, root)
    # A file with no tree may be the one that was meant, so its student must hear of its error.
    broken = [one for one in found if is_python(one) and has_syntax_error(one)]
    if len(found) > 1 and not broken:
        names = ", ".join(name_in(root, file) for file in found[:5])
        cure = f"hand in only one, or call only one player{found[0].suffix}"
        raise InputError(f"it has several players ({names}): {cure}")
    player = (broken or found)[0]
    return player, [one for one in [*with_players, *charts, *zips] if one != player]


def _by_the_rule(candidates: list[Path], root: Path) -> list[Path]:
    for name in USUAL_NAMES:
        named = [one for one in candidates if one.stem.lower() == name]
        if named:
            return named
    modules = filter(is_python, candidates)
    imported = {one for file in modules for one in modules_used_by(file, root)[1:]}
    return [one for one in candidates if one not in imported] or candidates


def _file_that_shows_why_not(files: list[Path], root: Path) -> Path:
    """Loading it will say what is wrong, such as a missing import or a chart's first line."""
    modules = [one for one in files if is_python(one)]
    found = _by_the_rule(modules or [one for one in files if one.suffix.lower() == ".csv"], root)
    if not found or any(map(is_meant_as_code, files)):
        raise InputError(why_no_player(files))
    if len(found) > 1:
        names = ", ".join(name_in(root, file) for file in found[:5])
        raise InputError(f"it has no player ({names}): write a class derived from blackjack.Player")
    return found[0]


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def is_test(path: Path) -> bool:
    return bool(_TEST_FILE.fullmatch(path.stem))


def _is_among_tests(path: Path, root: Path) -> bool:
    return any(folder.lower() in TEST_FOLDERS for folder in path.relative_to(root).parent.parts)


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
