"""One learner's file. Every later release must read it, so a new key is always optional."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import asdict
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import Any

from ...core.errors import InputError, whole_number
from ...core.rules import CASINO, LAB, Rules
from ...play.match.saved_game import rules_from_json
from ...strategy.basic import SWAY_THE_CHART
from ...strategy.charts.chart import ROWS, UP_CARDS, ChartCell
from ...text.files import (
    clear_stale_drafts,
    make_state_folder,
    replace_file,
    state_folder,
    state_folder_locked,
)
from ...text.json_files import member, number_member, open_json, read_json_bytes, whole_member
from ...text.names import name_key
from .answer_score import AnswerScore
from .progress import TOP_LEVEL, CellProgress, Choice, DrillProgress, TestResult

FORMAT, VERSION = "blackjack drill progress", 1
WHAT = "file of drill progress"
DEFAULT_NAME = "P1"  # So the coach's corrections of an unnamed first seat reach an unnamed drill.
CELLS = {str(cell): cell for cell in (ChartCell(row, up) for row in ROWS for up in UP_CARDS)}


class ProgressFile:
    def __init__(self, name: str, rules: Rules, may_save: bool = True) -> None:
        """Raises InputError if the file is there and cannot be used."""
        self.name = name
        self._rules = _rules_that_matter(rules)
        self._may_save = may_save
        self.progress = DrillProgress()
        self.problem: str | None = None  # Why the last change is not saved.
        self._contents = b""  # The file as we last saw it.
        try:
            self.path = state_folder() / _file_name(name, self._rules)
        except OSError as error:
            raise InputError(f"the drill cannot keep your progress: {error.strerror}") from None
        self._read()

    def _read(self) -> None:
        if not os.path.exists(self.path):
            if self._contents:  # It has been reset since.
                self.progress, self._contents = DrillProgress(), b""
            return
        contents = read_json_bytes(self.path)
        if contents and contents == self._contents:
            return
        try:
            self.progress = _decode(open_json(contents, FORMAT, VERSION, WHAT))
        except InputError as error:
            raise InputError(f"{self.path}: {error!s:.200}; drill --reset starts afresh") from None
        self._contents = contents

    @contextmanager
    def changing(self) -> Iterator[DrillProgress]:
        """Read the file first, because the coach or another drill may have added to it."""
        self.problem = None
        with state_folder_locked() if self._may_save else nullcontext():
            yield from self._read_and_write()

    def _read_and_write(self) -> Iterator[DrillProgress]:
        try:
            self._read()
        except InputError:
            self.problem = "Progress is not being saved, because its file is damaged."
        yield self.progress
        if self._may_save and not self.problem:
            try:
                self._write()
            except OSError as error:
                self.problem = f"Progress cannot be saved ({error.strerror})."

    def _write(self) -> None:
        head = {"format": FORMAT, "version": VERSION, "name": self.name, "rules": self._rules}
        contents = json.dumps(head | _encode(self.progress)).encode() + b"\n"
        make_state_folder()
        replace_file(self.path, contents)
        if not self._contents:
            clear_stale_drafts(self.path.parent)
        self._contents = contents


def _rules_that_matter(rules: Rules) -> dict[str, object]:
    """Only the changes to a preset are named, so a new rule option cannot rename an old file."""
    preset = CASINO if rules.betting else LAB
    fields = sorted([*SWAY_THE_CHART, "peek", "hole_card"])
    changes = {f: getattr(rules, f) for f in fields if getattr(rules, f) != getattr(preset, f)}
    return {"name": preset.name, **changes}


def _letters(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name_key(name))[:20]


def _file_name(name: str, rules: dict[str, object]) -> str:
    digest = sha256(json.dumps([name_key(name), rules]).encode()).hexdigest()
    return f"drill-{_letters(name)}-{rules.get('name')}-{digest[:10]}.json"


def latest_choice(name: str, usual: str, usual_counter: str) -> Choice | None:
    """A file with no choice in it stands for its table, if it was used for a drill."""
    found = []
    for path in _files_named_like(name):
        with suppress(InputError, OSError):  # `damaged_files` tells of it.
            progress, changes = _progress_and_rules(path)
            if path.name != _file_name(name, changes):
                continue
            if not progress.choice and (progress.questions_asked or progress.counts.answers):
                preset = CASINO if changes.get("name") == CASINO.name else LAB
                rules = rules_from_json(asdict(preset) | changes)
                progress.choice = Choice(0, rules, usual_counter if progress.has_counted else usual)
            if progress.choice:
                found.append((progress.choice.number, path.stat().st_mtime, progress.choice))
    return max(found, key=lambda one: one[:2])[-1] if found else None


def damaged_files(name: str) -> list[Path]:
    """Any of them may have been for this learner's latest table."""
    damaged = []
    for path in _files_named_like(name):
        try:
            _progress_and_rules(path)
        except InputError:
            damaged.append(path)
    return damaged


def _files_named_like(name: str) -> list[Path]:
    try:
        return sorted(state_folder().glob(f"drill-{_letters(name)}-*.json"))
    except OSError:
        return []


def _progress_and_rules(path: Path) -> tuple[DrillProgress, dict[str, object]]:
    saved = open_json(read_json_bytes(path), FORMAT, VERSION, WHAT)
    return _decode(saved), member(saved, "rules", dict)


def forget_progress(name: str, rules: Rules) -> None:
    """Even if its file is damaged."""
    with state_folder_locked():
        (state_folder() / _file_name(name, _rules_that_matter(rules))).unlink(missing_ok=True)


def _encode(progress: DrillProgress) -> dict[str, object]:
    cells: dict[str, dict[str, object]] = {"cells": {}, "other_cells": {}}
    for cell, known in progress.cells.items():
        part = "cells" if isinstance(cell, ChartCell) else "other_cells"
        cells[part][str(cell)] = vars(known) | {"day": known.day.isoformat()}
    choice, test = progress.choice, progress.last_test
    return {
        **cells,
        "days": {day.isoformat(): asdict(score) for day, score in progress.days.items()},
        "counts": asdict(progress.counts),
        "quickest_deck": progress.quickest_deck,
        "scores": {kind: asdict(score) for kind, score in progress.scores.items()},
        "choice": choice and choice._asdict() | {"rules": asdict(choice.rules)},
        "last_test": test and {"day": test.day.isoformat(), "ready": test.is_ready},
    }


def _decode(saved: dict[str, Any]) -> DrillProgress:
    saved = {"other_cells": {}, "scores": {}, "choice": None, "last_test": None} | saved
    try:
        whole_member(saved, "version", 1)
        progress = DrillProgress(counts=_score(member(saved, "counts", dict)))
        if member(saved, "quickest_deck", int, float, type(None)) is not None:
            progress.quickest_deck = number_member(saved, "quickest_deck")
        for day, score in member(saved, "days", dict).items():
            progress.days[_day(day)] = _score(score)
        for kind, score in member(saved, "scores", dict).items():
            progress.scores[kind] = _score(score)
        for cell, known in member(saved, "cells", dict).items():
            if cell not in CELLS:
                raise InputError(f"{cell!r} is not a cell of a chart")
            progress.cells[CELLS[cell]] = _cell_progress(known)
        for cell, known in member(saved, "other_cells", dict).items():
            progress.cells[cell] = _cell_progress(known)
        if saved["choice"] is not None:
            progress.choice = _choice(saved["choice"])
        if saved["last_test"] is not None:
            test = saved["last_test"]
            day = _day(member(test, "day", str))
            progress.last_test = TestResult(day, member(test, "ready", bool))
    except InputError as error:
        raise InputError(f"the drill's progress is damaged: {error}") from None
    return progress


def _cell_progress(saved: Any) -> CellProgress:
    return CellProgress(
        whole_number("level", member(saved, "level", int), 0, TOP_LEVEL),
        whole_member(saved, "question", 0),
        _day(member(saved, "day", str)),
        whole_member(saved, "misses", 0),
        number_member(saved, "cost"),
    )


def _choice(saved: Any) -> Choice:
    rules = rules_from_json(member(saved, "rules", dict))
    if rules.name not in (CASINO.name, LAB.name):
        raise InputError(f"there is no drill for {rules.name!r} rules")
    return Choice(whole_member(saved, "number", 0), rules, member(saved, "strategy", str))


def _score(saved: Any) -> AnswerScore:
    answers = whole_member(saved, "answers", 0)
    return AnswerScore(answers, whole_number("right", member(saved, "right", int), 0, answers))


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise InputError(f"{text!r} is not a day") from None
