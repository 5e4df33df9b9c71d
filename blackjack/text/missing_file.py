"""What to say when a player cannot find a file by a relative name."""

import os
import re
from pathlib import Path
from traceback import extract_tb

from ..core.errors import PlayerError
from .files import is_players_own, is_same_file


def explain_missing_file(error: BaseException) -> None:
    """Add advice to the error, if that is its cause. Call it in the folder where the player ran."""
    cause = error.__cause__ if isinstance(error, PlayerError) else error
    if not isinstance(cause, FileNotFoundError) or hasattr(cause, "advice"):
        return
    name = _name_in(cause)
    files = [frame.filename for frame in extract_tb(cause.__traceback__)]
    own = [Path(file) for file in files if is_players_own(file)]
    if not (name and own) or os.path.isabs(name):
        return
    advice = _advice(Path(name), own[-1])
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


def _advice(name: Path, code: Path) -> str:
    """`players/limits.csv` is `limits.csv`, if that is where the file lies beside the code."""
    endings = [Path(*name.parts[start:]) for start in range(len(name.parts))]
    beside = next((one for one in endings if os.path.exists(code.parent / one)), name)
    folder = os.getcwd()
    if is_same_file(Path(folder), code.parent):  # It may be a copy, whose path would mean nothing.
        folder = f"the folder that {code.name} is in"
    spelling = f'Path(__file__).parent / "{beside.as_posix()}"'
    return f"It ran in {folder}. A file beside {code.name} is {spelling}"
