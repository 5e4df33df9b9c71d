"""Text measured in screen cells, so that no name can shift a column or steer a terminal."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile, zip_longest

from ..core.cards import SUIT_LETTERS, SUIT_SYMBOLS

WIDTH = 80  # Of a report.
ROOM_FOR_ELLIPSIS = 16

_SYMBOLS = SUIT_SYMBOLS + "▲▁▂▃▄▅▆▇─●…╱╲↑↓←→✓✗·★†"
_SYMBOL_STAND_INS = str.maketrans(_SYMBOLS, SUIT_LETTERS + "^__..--=-o~/\\^v<>+x-*!")
_STAND_INS = _SYMBOL_STAND_INS | str.maketrans("█│", "#|")


def printable(text: str) -> str:
    """Replace control characters, and drop the invisible ones that change their neighbours."""
    if text.isascii() and text.isprintable():
        return text
    kept = ""
    for char in unicodedata.normalize("NFC", plain_spaces(text)):
        if unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f":
            continue
        if kept or _char_width(char):  # A leading accent would land in the cell before.
            kept += char if char.isprintable() else "?"
    return kept


def plain_spaces(text: str) -> str:
    """Make no-break and ideographic spaces, and their like, into ordinary ones."""
    return "".join(" " if unicodedata.category(char) == "Zs" else char for char in text)


def _char_width(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me") or "\u1160" <= char <= "\u11ff":
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_char_width, text))


@lru_cache(4096)  # Every frame clips much the same texts.
def clip(text: str, cells: int) -> str:
    text = printable(text)[: 4 * max(cells, 0)]  # Room for a few accents on each letter.
    while text and width(text) > cells:
        text = text[:-1]
    return text


def pad(text: str, cells: int) -> str:
    text = clip(text, cells)
    return text + " " * (cells - width(text))


def fit(text: str, cells: int) -> str:
    """Like `clip`, but a number is kept whole or left out: it is never cut through."""
    text = printable(text)
    kept = clip(text, cells)
    if text[len(kept) :][:1].isdigit():
        return kept.rstrip("0123456789").rstrip() or kept
    return kept


def shorten(names: Sequence[str], cells: int) -> dict[str, str]:
    """Fit names into `cells`. Those that still look alike are numbered: Alexan, Alex#2."""
    labels: dict[str, str] = {}
    for name in names:
        label, number = _telling_part(name, names, cells), 1
        while label in labels.values():
            number += 1
            label = f"{clip(name, cells - 1 - len(str(number)))}#{number}"
        labels[name] = label
    return labels


def _telling_part(name: str, names: Sequence[str], cells: int) -> str:
    """Where there is room, cut what a name shares with another, and keep where they part."""
    if width(printable(name)) <= cells:
        return clip(name, cells)
    shared = max(_shared_start(name, other) for other in [*names, ""] if other != name)
    if cells < ROOM_FOR_ELLIPSIS:
        words_shared = re.sub(r"[^\W_]*$", "", name[:shared])
        is_alike = shared >= cells and words_shared[-1:] in (" ", "_", "-")
        return clip(name[len(words_shared) :] if is_alike else name, cells) or clip(name, cells)
    if width(name[:shared]) < cells - 3:
        return clip(name, cells - 1) + "…"
    room = cells - 1 - cells // 4
    start = max(min(shared - room // 2, len(name) - room), 0)
    tail = name[start:]
    tail = clip(tail, room) if width(tail) <= room else clip(tail, room - 1) + "…"
    return f"{clip(name, cells - 1 - width(tail))}…{tail}"


def _shared_start(one: str, other: str) -> int:
    """How many characters two names begin with that are the same."""
    return len(list(takewhile(bool, map(str.__eq__, one, other))))


def to_ascii(text: str) -> str:
    """The nearest ASCII that fills the same cells: letters for suits, `e` for `é`."""
    if text.isascii():
        return text
    plain = ""
    for char in text.translate(_STAND_INS):
        base = unicodedata.normalize("NFD", char)[0]
        plain += base if base.isascii() else "?" * _char_width(char)
    return plain


def without_symbols(text: str) -> str:
    """For the Linux console, whose fonts have people's letters but no suits or half blocks."""
    return text.translate(_SYMBOL_STAND_INS)


def is_utf8(encoding: str) -> bool:
    return encoding.lower().replace("-", "") == "utf8"


def wrap(phrases: Sequence[str], cells: int, separator: str = ", ") -> list[str]:
    """Join phrases into lines, breaking only between them."""
    lines = list(phrases[:1])
    for phrase in phrases[1:]:
        if width(lines[-1] + separator + phrase + separator.rstrip()) <= cells:
            lines[-1] += separator + phrase
        else:
            lines[-1] += separator.rstrip()
            lines.append(phrase)
    return lines


def paragraph(text: str, cells: int = WIDTH) -> list[str]:
    return wrap([clip(word, cells) for word in text.split()], cells, " ")


def broken_lines(text: str, cells: int, most: int) -> list[str]:
    """Break text between words, or inside one that is too long. Past `most` lines, it ends in …"""
    rest = printable(text).strip()
    lines: list[str] = []
    while width(rest) > cells and len(lines) < most - 1:
        line = clip(rest, cells)
        if " " in rest[: len(line) + 1]:
            line = rest[: len(line) + 1].rpartition(" ")[0]
        lines.append(line)
        rest = rest[len(line) :].lstrip()
    return [*lines, rest if width(rest) <= cells else clip(rest, cells - 1) + "…"]


def two_columns(lines: Sequence[str], left_width: int | None = None) -> list[str]:
    """The second half of a list beside the first. By default, the left is as wide as it needs."""
    half = (len(lines) + 1) // 2
    if left_width is None:
        left_width = max(map(len, lines[:half]), default=0) + 1
    pairs = zip_longest(lines[:half], lines[half:], fillvalue="")
    return [f"{left:<{left_width}} {right}".rstrip() for left, right in pairs]


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """A table: a place and a name on the left, and then figures lined up on the right."""
    places, names, *figures = (max(map(width, column)) for column in zip(*rows, strict=True))
    return [
        (
            pad(place, max(places + 1, 3))
            + pad(name, names)
            + "".join(f"  {text:>{room}}" for text, room in zip(rest, figures, strict=True))
        ).rstrip()
        for place, name, *rest in rows
    ]
