"""A long run's report, in the form that the options ask for. Only --force replaces a file."""

import argparse
import os
import signal
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..simulation.formats import Sheet, as_csv, as_json
from ..simulation.workbook import as_workbook
from ..strategy.charts.reader import looks_like_chart
from ..text.files import replace_file
from ..text.output import complain, say, say_data
from ..text.width import paragraph, printable
from . import DONE, FAILED, INTERRUPTED
from .tool_options import ToolParser


def add_report_options(parser: ToolParser, rows: str) -> None:
    parser.add_formats(f"print CSV, with {rows}")
    meaning = "also save those rows for Excel, as .xlsx or .csv"
    parser.add_argument("--excel", type=_excel_file, metavar="FILE", help=meaning)
    parser.add_argument("--force", action="store_true", help="replace files that exist already")


def _excel_file(text: str) -> Path:
    """It is checked before the run, so that no run is wasted."""
    path = Path(text)
    if path.suffix.lower() not in (".xlsx", ".csv") or os.path.isdir(path):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a file name such as marks.xlsx or marks.csv"
        )
    if not can_write_in(path.parent):
        raise argparse.ArgumentTypeError(f"there is no folder {str(path.parent)!r} to write in")
    if looks_like_chart(path):
        raise argparse.ArgumentTypeError(f"{text!r} is a strategy chart: choose another name")
    return path


def can_write_in(folder: Path) -> bool:
    return os.path.isdir(folder) and os.access(folder, os.W_OK)


def check_may_write(paths: Iterable[Path | None], is_forced: bool) -> None:
    there = [path for path in paths if path and os.path.lexists(path)]
    if there and not is_forced:
        more = f" and {len(there) - 1:,} more" if there[1:] else ""
        raise InputError(f"this would replace {there[0]}{more}: --force allows it")


def show_report(
    args: argparse.Namespace,
    report: Any,
    lines: list[str],
    sheet: Sheet,
    notices: Sequence[str],
) -> None:
    if args.json or args.csv:
        say_data(as_json(report) if args.json else as_csv(sheet))
        for notice in notices:
            complain(notice)
    else:
        say(lines)
        for notice in notices:
            say(["", *paragraph(notice)])


def excel_file(path: Path | None, sheet: Sheet, workbook: Sheet) -> dict[Path, bytes]:
    if not path:
        return {}
    if path.suffix.lower() == ".xlsx":
        return {path: as_workbook(workbook)}
    # Without a byte-order mark, Excel would read it in the machine's old code page.
    return {path: f"{as_csv(sheet)}\n".encode("utf-8-sig", "replace")}


def write_files(files: dict[Path, bytes], is_forced: bool, has_finished: bool) -> int:
    """Return the exit status."""
    if not has_finished:
        if files:
            complain("the run did not finish, so no file is written")
        return INTERRUPTED
    status = DONE
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Or two runs' files might be mixed.
    for path, contents in files.items():
        try:
            check_may_write([path], is_forced)  # It may have appeared during the run.
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, contents)
        except (InputError, OSError) as error:  # Excel may have it open.
            complain(printable(f"cannot write {path}: {getattr(error, 'strerror', error)}"))
            status = FAILED
    signal.signal(signal.SIGINT, handler)
    return status
