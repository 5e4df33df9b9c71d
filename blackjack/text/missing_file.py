"""What to say when a player cannot find a file by a relative name, or one of its modules."""

import os
import re
from pathlib import Path
from traceback import extract_tb
from types import ModuleType

from ..core.errors import MAY_HAVE_ADVICE, PlayerError
from .files import is_players_own, is_same_file

RENAME = "Your own {} has the same name as the game, so rename it, and its imports"


def explain_missing_file(error: BaseException) -> None:
    """Add advice to the error, if that is its cause. Call it in the folder where the player ran."""
    cause = error.__cause__ if isinstance(error, PlayerError) else error
    if not isinstance(cause, MAY_HAVE_ADVICE) or hasattr(cause, "advice"):
        return
    files = [frame.filename for frame in extract_tb(cause.__traceback__)]
    own = [Path(file) for file in files if is_players_own(file)]
    if not own:
        return
    if isinstance(cause, FileNotFoundError):
        advice = _about_file(_name_in(cause), own[-1])
    else:
        advice = _about_namesake(cause, own[-1])
    if not advice:
        return
    vars(cause)["advice"] = advice
    if isinstance(error, PlayerError):
        error.summary = f"{error.summary.removesuffix('.')}. {advice}"
        error.details = f"{error.details.removesuffix('.')}. {advice}"
        error.args = (*error.args[:-1], error.details)


def _name_in(error: FileNotFoundError) -> str:
    if isinstance(error.filename, str | os.PathLike):
        return os.fsdecode(error.filename)
    in_message = re.fullmatch(r"(.+) not found\.", str(error))  # NumPy gives it only there.
    return in_message[1] if in_message else ""


def _about_file(missing: str, code: Path) -> str:
    """`players/limits.csv` is `limits.csv`, if that is where the file lies beside the code."""
    if not missing or os.path.isabs(missing):
        return ""
    name = Path(missing)
    endings = [Path(*name.parts[start:]) for start in range(len(name.parts))]
    beside = next((one for one in endings if os.path.exists(code.parent / one)), name)
    folder = os.getcwd()
    if is_same_file(Path(folder), code.parent):  # It may be a copy, whose path would mean nothing.
        folder = f"the folder that {code.name} is in"
    spelling = f'Path(__file__).parent / "{beside.as_posix()}"'
    return f"It ran in {folder}. A file beside {code.name} is {spelling}"


def _about_namesake(error: ImportError | AttributeError, code: Path) -> str:
    """`blackjack` always means the game, even if the player's author has a package of that name."""
    if isinstance(error, ImportError):
        module = error.name or ""
    else:
        module = error.obj.__name__ if isinstance(error.obj, ModuleType) else ""
    if module.partition(".")[0] != "blackjack":
        return ""
    for folder in code.parents:
        own_file, own_package = folder / "blackjack.py", folder / "blackjack"
        if own_file != code and os.path.isfile(own_file):
            return RENAME.format("file blackjack.py")
        # A clone of the game has this name too, but it has no modules at its top.
        if any(own_package.glob("*.py")) and not os.path.exists(own_package / "core" / "round.py"):
            return RENAME.format("package blackjack")
    return ""
