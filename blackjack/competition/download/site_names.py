"""How course sites name a student's files. docs/reference.md has an example of each rule."""

import re
import time
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol

from ...text.width import printable

DATE_LAYOUTS = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y %m %d")


class NamingRule(NamedTuple):
    site: str
    # Its groups are the `student`, their `id`, the `file`'s own name and `when` it came. A match
    # for `comment` marks something that was typed, or a receipt. `who` tells students apart.
    pattern: str


_CANVAS_STUDENT = r"(?P<student>.+?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)"
# Canvas takes any _NUMBER_ out of a name, but a group's last _1 survives. An ID is usually longer.
_CANVAS_GROUP = r"(?P<student>(?:(?!_\d+_).)+_\d\d?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d\d+)"
_CANVAS_ANON = r"(?P<late>LATE_|late_)?(?P<student>anon)_(?P<id>[A-Za-z0-9]+)"
_CANVAS_FILE = r"_(?P<when>[1-9]\d*)_(?P<file>.+)"
_CANVAS_COMMENT = r"_(?P<file>(?P<comment>text|link)\.html)"

NAMING_RULES = [
    NamingRule(
        "Moodle",
        r"(?P<student>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|(?P<comment>[a-z]+))"
        r"(?:_(?P<file>.*))?",
    ),
    NamingRule(
        "Blackboard",  # The word before the date is "attempt", in the course's language.
        r"(?P<who>.+_(?P<student>(?P<id>[^_]+)))_[^_]+_(?P<when>\d{4}(?:-\d\d){5})"
        r"(?:_(?P<file>.+)|(?P<comment>\.txt))",
    ),
    NamingRule(
        "Brightspace",  # The date is written as the teacher's settings say, and has a year.
        r"(?P<id>\d+)-\d+ - (?P<student>.+?) - (?P<when>(?:(?! - ).)*20\d\d(?:(?! - ).)+)"
        r"(?: - (?P<file>.+))?",
    ),
    NamingRule("Canvas", _CANVAS_ANON + _CANVAS_FILE),
    NamingRule("Canvas", _CANVAS_ANON + _CANVAS_COMMENT),
    NamingRule("Canvas", _CANVAS_GROUP + _CANVAS_FILE),
    NamingRule("Canvas", _CANVAS_GROUP + _CANVAS_COMMENT),
    NamingRule("Canvas", _CANVAS_STUDENT + _CANVAS_FILE),
    NamingRule("Canvas", _CANVAS_STUDENT + _CANVAS_COMMENT),
]


class SiteName(NamedTuple):
    site: str
    who: str
    student: str
    student_id: str
    file: str  # Empty for a folder.
    when: tuple[int, ...]  # The greater is the later. It is empty if that cannot be told.
    is_comment: bool
    is_late: bool


def site_name(name: str) -> SiteName | None:
    for site, pattern in NAMING_RULES:
        match = re.fullmatch(pattern, name)
        if match:
            parts = {key: text or "" for key, text in match.groupdict().items()}
            return SiteName(
                site,
                who=parts.get("who") or f"{parts['student']}_{parts['id']}",
                student=printable(parts["student"]),
                student_id=printable(parts["id"]),
                file=parts["file"] if parts["file"].strip(".") else "",
                when=_in_order(parts.get("when", "")),
                is_comment=bool(parts.get("comment")),
                is_late=bool(parts.get("late")),
            )
    return None


def blackboard_user(who: str, everyone: Collection[str]) -> str:
    """`who` is the assignment's title and a user name, and either may have underscores in it."""
    parts = who.split("_")
    title = max((at for at, part in enumerate(parts[:-1]) if " " in part), default=0) + 1
    others = [one.split("_") for one in everyone]
    while title < len(parts) - 1 and all(one[: title + 1] == parts[: title + 1] for one in others):
        # Words that everyone has are the title's, unless they only lead up to a number: st_001.
        leads_to_number = all("".join(one[title + 1 :]).isdecimal() for one in others)
        is_doubtful = len(everyone) == 1 or leads_to_number or " " in parts[title - 1]
        if is_doubtful and not parts[title].isdecimal():
            break
        title += 1
    return printable("_".join(parts[title:]))


def _in_order(when: str) -> tuple[int, ...]:
    """The numbers in 9001, 2026-03-01-10-15-00 or Mar 1, 2026 915 AM, the weightiest first."""
    if re.fullmatch(r"[\d-]*", when):
        return tuple(map(int, re.findall(r"\d+", when)))
    match = re.fullmatch(r"(?i)(.+?),?\s(\d\d?)\D?(\d\d)\s?(?:([AP])\.?M\.?)?", when)
    date = _date(match[1]) if match else None
    if not (match and date):
        return ()
    hour = int(match[2])
    if match[4]:
        hour = hour % 12 + (12 if match[4].upper() == "P" else 0)
    return *date, hour, int(match[3])


def _date(text: str) -> tuple[int, int, int] | None:
    """Only a month that is a word, or a year that comes first, shows which number is the day."""
    words = " ".join(re.findall(r"\w+", text))
    for layout in DATE_LAYOUTS:
        with suppress(ValueError):
            return time.strptime(words, layout)[:3]
    return None


class Named(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def student(self) -> str | None: ...

    @property
    def student_id(self) -> str | None: ...


def labels_by_name(entries: Sequence[Named]) -> dict[str, str]:
    """What people are shown for each: the student's name, with their ID if two have that name."""
    times = Counter(one.student or one.name for one in entries)
    with_ids = Counter((one.student, one.student_id) for one in entries)
    labels = {}
    for one in entries:
        if one.student and times[one.student] == 1:
            labels[one.name] = one.student
        elif one.student and with_ids[one.student, one.student_id] == 1:
            labels[one.name] = f"{one.student} ({one.student_id})"
        else:
            labels[one.name] = one.name
    return labels
