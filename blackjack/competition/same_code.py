"""Which entries have the same code, whatever its comments, layout, line ends and class names."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from ..players.digest import code_digest, text_digest
from ..players.entry import Entry
from ..players.hand_ins.own_files import fingerprint
from ..players.syntax import is_python, source_of
from ..players.template import TEMPLATE


def copies_and_templates(used: Mapping[Entry, list[str]]) -> tuple[list[list[str]], list[str]]:
    """The names of those that are alike, and of those that are still the template.

    `used` has the names of each entry's files that were played.
    """
    template = (code_digest(TEMPLATE.format(name="a", class_name="A")),)
    # One file that is entered with different arguments is no copy of itself.
    alike: dict[tuple[str, ...], dict[Path | None, str]] = defaultdict(dict)
    for entry, names in used.items():
        if entry.files:
            digests = tuple(sorted(_digest(entry.files.root / name) for name in names))
            alike[digests].setdefault(entry.file, entry.name)
    templates = list(alike.pop(template, {}).values())
    return [list(names.values()) for names in alike.values() if len(names) > 1], templates


def _digest(file: Path) -> str:
    text = source_of(file)
    if is_python(file):
        return code_digest(text)
    if "\ufffd" in text:  # It is not text.
        return fingerprint([file]) or ""
    return text_digest(text)
