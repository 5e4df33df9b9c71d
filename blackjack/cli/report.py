"""A long run's report, in the form that the options ask for."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..simulation.formats import Sheet, as_csv, as_json
from ..strategy.charts.reader import looks_like_chart
from ..system.files import replace_file
from ..system.output import say, say_data
from .options import Parser


def add_report_options(parser: Parser, rows: str) -> None:
    parser.add_formats(f"print CSV, with {rows}")
    meaning = "also save that CSV in a file that Excel opens rightly"
    parser.add_argument("--excel", type=_excel_file, metavar="FILE", help=meaning)


def _excel_file(text: str) -> Path:
    """It is checked before the run, so that no run is wasted."""
    path = Path(text)
    if path.suffix.lower() != ".csv" or os.path.isdir(path):
        raise argparse.ArgumentTypeError(f"{text!r} is not a file name such as marks.csv")
    if not os.access(path.parent, os.W_OK) or not os.path.isdir(path.parent):
        raise argparse.ArgumentTypeError(f"there is no folder {str(path.parent)!r} to write in")
    if looks_like_chart(path):
        raise argparse.ArgumentTypeError(f"{text!r} is a strategy chart: choose another name")
    return path


def show_report(
    args: argparse.Namespace,
    report: Any,
    lines_of: Callable[[Any], list[str]],
    sheet_of: Callable[[Any], Sheet],
) -> None:
    if args.json:
        say_data(as_json(report))
    elif args.csv:
        say_data(as_csv(sheet_of(report)))
    else:
        say(lines_of(report))
    if args.excel:
        try:
            # Without a byte-order mark, Excel would read it in the machine's old code page.
            replace_file(args.excel, f"{as_csv(sheet_of(report))}\n".encode("utf-8-sig", "replace"))
        except OSError as error:  # Excel may have it open.
            raise InputError(f"cannot write {args.excel}: {error.strerror}") from None
