"""Which entries have the same code, whatever its comments, layout, line ends and class names."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..players.digest import code_digest, text_digest
from ..players.entry import Entry
from ..players.hand_ins.own_files import OwnFiles, fingerprint
from ..players.syntax import is_python, source_of
from ..players.template import template_digest


def copies_and_templates(used: Mapping[Entry, list[str]]) -> tuple[list[list[str]], list[str]]:
    """The names of those that are alike, and of those that are still the template.

    `used` has the names of each entry's files that were played.
    """
    # One file that is entered with different arguments is no copy of itself.
    alike: dict[tuple[str, ...], dict[Path | None, str]] = defaultdict(dict)
    for entry, names in used.items():
        if entry.files:
            alike[code_of(entry.files, names)].setdefault(entry.file, entry.name)
    templates = list(alike.pop((template_digest(),), {}).values())
    return [list(names.values()) for names in alike.values() if len(names) > 1], templates


def code_of(files: OwnFiles, names: Iterable[str]) -> tuple[str, ...]:
    """A hash of each of these files."""
    return tuple(sorted(_digest(files.root / name) for name in names))


def _digest(file: Path) -> str:
    text = source_of(file)
    if is_python(file):
        return code_digest(text)
    if "\ufffd" in text:  # It is not text.
        return fingerprint([file]) or ""
    return text_digest(text)
