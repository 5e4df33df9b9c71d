"""Commands for people to paste, written the way that this program was started."""

import os
import shlex
import shutil
import sys


def command_line(*words: object) -> str:
    script = os.path.basename(sys.argv[0]).lower().removesuffix(".exe") if sys.argv else ""
    if script == "blackjack":
        start = [_shortest(sys.argv[0])]
    else:
        start = [_shortest(sys.executable or "python"), "-m", "blackjack"]
    whole = [*start, *map(str, words)]
    if os.name == "nt":
        from subprocess import list2cmdline

        return list2cmdline(whole)
    return shlex.join(whole)


def _shortest(program: str) -> str:
    """Its bare name if that finds it on the PATH, and otherwise its path."""
    name = os.path.basename(program).removesuffix(".exe")
    found = shutil.which(name)
    # Links are not followed: a virtual environment's Python is a link to another that lacks us.
    if found and os.path.dirname(os.path.abspath(found)) == os.path.dirname(
        os.path.abspath(program)
    ):
        return name
    return program
