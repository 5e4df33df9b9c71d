"""Commands for people to paste, written the way that this program was started."""

import os
import re
import shlex
import shutil
import sys

if sys.platform == "win32":
    from subprocess import list2cmdline as join_words
else:
    from shlex import join as join_words


def command_line(*words: object) -> str:
    script = os.path.basename(sys.argv[0]).lower().removesuffix(".exe") if sys.argv else ""
    if script == "blackjack":
        return _joined(_shortest(sys.argv[0]), *words)
    return module_command("blackjack", *words)


def portable_command(*words: object) -> str:
    """For someone at another computer. Double quotes work in the shells of every system."""
    quoted = []
    for word in map(str, words):
        is_safe_in_quotes = re.fullmatch(r"[\w ()'.,/:=+-]+", word) and shlex.quote(word) != word
        quoted.append(f'"{word}"' if is_safe_in_quotes else shlex.quote(word))
    return " ".join(["python3 -m blackjack", *quoted])


def module_command(module: str, *words: object) -> str:
    return _joined(_shortest(sys.executable or "python"), "-m", module, *words)


def _joined(*words: object) -> str:
    return join_words([str(word) for word in words])


def _shortest(program: str) -> str:
    """Its bare name if that finds it on the PATH, and otherwise its path."""
    name = os.path.basename(program).removesuffix(".exe")
    found = shutil.which(name)
    # Links are not followed: a virtual environment's Python is a link to another that lacks us.
    is_beside = found and _folder_of(found) == _folder_of(program)
    return name if is_beside else program


def _folder_of(path: str) -> str:
    return os.path.dirname(os.path.abspath(path))
