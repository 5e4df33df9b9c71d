"""A long run's report, in the form that the options ask for."""

import argparse
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..players.entry import Entry, stand_in_notices
from ..simulation.formats import Sheet, as_csv, as_json
from ..simulation.workbook import as_workbook
from ..strategy.charts.reader import looks_like_chart
from ..text.output import complain, say, say_data
from ..text.width import paragraph
from .own_reports import check_may_replace, write_report
from .tool_options import ToolParser


def add_report_options(parser: ToolParser, rows: str) -> None:
    parser.add_formats(f"print CSV, with {rows}")
    meaning = "also save those rows for Excel, as .xlsx or .csv"
    parser.add_argument("--excel", type=_excel_file, metavar="FILE", help=meaning)


def _excel_file(text: str) -> Path:
    """It is checked before the run, so that no run is wasted."""
    path = Path(text)
    if path.suffix.lower() not in (".xlsx", ".csv") or os.path.isdir(path):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a file name such as marks.xlsx or marks.csv"
        )
    if not os.access(path.parent, os.W_OK) or not os.path.isdir(path.parent):
        raise argparse.ArgumentTypeError(f"there is no folder {str(path.parent)!r} to write in")
    if looks_like_chart(path):
        raise argparse.ArgumentTypeError(f"{text!r} is a strategy chart: choose another name")
    try:
        check_may_replace(path, "it")
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return path


def show_report(
    args: argparse.Namespace,
    report: Any,
    lines_of: Callable[[Any], list[str]],
    sheet_of: Callable[[Any], Sheet],
    entries: Sequence[Entry],
    about_rules: Sequence[str],
    workbook_of: Callable[[Any], Sheet] | None = None,
) -> None:
    if args.json or args.csv:
        say_data(as_json(report) if args.json else as_csv(sheet_of(report)))
        for notice in stand_in_notices(entries):
            complain(notice)
    else:
        say([*about_rules, *lines_of(report)])
        for notice in stand_in_notices(entries):
            say(["", *paragraph(notice)])
    if args.excel:
        if args.excel.suffix.lower() == ".xlsx":
            contents = as_workbook((workbook_of or sheet_of)(report))
        else:  # Without a byte-order mark, Excel would read it in the machine's old code page.
            contents = f"{as_csv(sheet_of(report))}\n".encode("utf-8-sig", "replace")
        write_report(args.excel, contents, "--excel")
