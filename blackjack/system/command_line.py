"""Commands for people to paste, written the way that this program was started."""

import os
import shlex
import shutil
import subprocess
import sys


def command_line(*words: object) -> str:
    script = os.path.basename(sys.argv[0]).lower().removesuffix(".exe") if sys.argv else ""
    if script == "blackjack":
        start = [_shortest(sys.argv[0])]
    else:
        start = [_shortest(sys.executable or "python"), "-m", "blackjack"]
    whole = [*start, *map(str, words)]
    if os.name == "nt":
        return subprocess.list2cmdline(whole)
    return shlex.join(whole)


def _shortest(program: str) -> str:
    """Its bare name if that finds it on the PATH, and otherwise its path."""
    name = os.path.basename(program).removesuffix(".exe")
    found = shutil.which(name)
    # Links are not followed: a virtual environment's Python is a link to another that lacks us.
    is_beside = found and _folder_of(found) == _folder_of(program)
    return name if is_beside else program


def _folder_of(path: str) -> str:
    return os.path.dirname(os.path.abspath(path))
