"""How far a learner has come: the chart so far, the weak hands, and each day's score."""

from dataclasses import asdict

from ...screen.cells import Style, as_lines
from ...strategy.charts.chart import CODES, ChartCell, Row
from ...text.rules import heading
from ...text.width import clip, paragraph
from .progress import BETS, PLAYS, DrillProgress
from .progress_file import ProgressFile
from .questions import Questions
from .screen import CHART_WIDTH, ShownChart, chart_cells

LETTERS = {choice[0]: code[0] for code, choice in CODES.items()}  # These are the keys too.
WEAK_SHOWN = 10


def shown_charts(
    questions: Questions,
    progress: DrillProgress,
    asked: ChartCell | None = None,
    is_answered: bool = False,
) -> list[ShownChart]:
    """One for each kind of row. An obvious row is left out unless it is being asked."""
    rows = {cell.row for cell in questions.that_matter}
    if asked:
        rows.add(asked.row)
    charts: dict[str, dict[Row, dict[int, tuple[str, Style]]]] = {}
    for cell in questions.cells:
        if cell.row not in rows:
            continue
        letter, known = LETTERS[questions.plays[cell]], progress.cells.get(cell)
        shown: tuple[str, Style] = (".", "dim")
        if cell == asked:
            shown = (letter, "lose") if is_answered else ("?", "title")
        elif known:
            shown = (letter, "mastered") if known.is_mastered else (letter.lower(), "learning")
            if asked and not is_answered and (cell.row == asked.row or cell.up == asked.up):
                shown = (" ", shown[1])  # Its neighbours would give the answer away.
        charts.setdefault(cell.row.kind, {}).setdefault(cell.row, {})[cell.up] = shown
    return list(charts.values())


def weak_cells(questions: Questions, progress: DrillProgress) -> list[ChartCell]:
    """Those that were missed and are not yet mastered, with the costliest miss first."""
    known = progress.cells
    met = [cell for cell in questions.cells if cell in known]
    weak = [cell for cell in met if known[cell].misses and not known[cell].is_mastered]
    return sorted(weak, key=lambda cell: -known[cell].cost)


def progress_json(questions: Questions, file: ProgressFile) -> dict[str, object]:
    progress, cells = file.progress, questions.that_matter
    weak, test = [], progress.last_test
    for cell in weak_cells(questions, progress):
        known = progress.cells[cell]
        hand = {"hand": str(cell.row), "up": cell.up, "play": questions.plays[cell].value}
        weak.append(hand | {"misses": known.misses, "cost": known.cost})
    return {
        "name": file.name,
        "rules": asdict(questions.rules),
        "cells": len(cells),
        "met": sum(cell in progress.cells for cell in cells),
        "mastered": progress.mastered(cells),
        "answers": progress.answers,
        "right": sum(score.right for score in progress.days.values()),
        "weak": weak,
        "days": [{"day": str(day), **asdict(progress.days[day])} for day in sorted(progress.days)],
        "counts": asdict(progress.counts),
        "quickest_deck": progress.quickest_deck,
        "scores": {kind: asdict(score) for kind, score in progress.scores.items()},
        "last_test": test and {"day": str(test.day), "ready": test.is_ready},
    }


def progress_lines(questions: Questions, file: ProgressFile) -> list[str]:
    progress = file.progress
    lines = [
        *heading(questions.rules),
        f"{clip(file.name, 40)} has {progress.standing(questions.that_matter, 'cell')}.",
    ]
    charts = shown_charts(questions, progress)
    for first in range(0, len(charts), 2):
        cells = []
        for index, chart in enumerate(charts[first : first + 2]):
            cells += chart_cells(chart, index * (CHART_WIDTH + 2), 0)
        lines += ["", *as_lines(cells)]
    plays = ", ".join(f"{letter} is {action.value}" for action, letter in LETTERS.items())
    legend = "A capital is mastered, a small letter is being learnt, and a dot is still to come."
    lines += ["", *paragraph(f"{plays}. {legend}")]
    weak = weak_cells(questions, progress)[:WEAK_SHOWN]
    if weak:
        lines += ["", "The costliest weak hands, and the share of a bet that the last miss cost:"]
    for cell in weak:
        play = f"{cell}: {questions.plays[cell].value}"
        lines.append(f"  {play:<30}{progress.cells[cell].cost:7.1%}")
    if progress.days:
        lines += ["", "Each day:"]
    lines += [f"  {day}  {progress.days[day].with_share()}" for day in sorted(progress.days)]
    if progress.counts.answers:
        lines += ["", f"Counting: {progress.counts.with_share()}."]
    if progress.quickest_deck is not None:
        lines.append(f"The quickest deck with no slip took {progress.quickest_deck:.1f} seconds.")
    for kind, title in ((BETS, "Bets"), (PLAYS, "Index plays")):
        if kind in progress.scores:
            lines.append(f"{title}: {progress.scores[kind].with_share()}.")
    if progress.last_test:
        day, is_ready = progress.last_test
        lines.append(f"The test on {day} said: {'ready' if is_ready else 'not ready yet'}.")
    return lines
