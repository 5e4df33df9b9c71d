"""A report for other programs."""

import csv
import io
import json
from dataclasses import asdict

from ...text.width import printable
from ..results import Report

FIGURES = (
    "return_per_round",
    "ci95",
    "sd",
    "average_bet",
    "wins",
    "losses",
    "ties",
    "risk_of_ruin",
)
FAIR_FIGURES = ("return_per_round", "ci95", "edge", "score", "n0", "risk_of_ruin")


def as_json(report: Report) -> str:
    return json.dumps(asdict(report), indent=2)


def as_csv(report: Report) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(
        [
            "name",
            *FIGURES,
            "rounds",
            "seed",
            "partial",
            *(f"luck_removed_{f}" for f in FAIR_FIGURES),
        ]
    )
    for place, player in enumerate(report.players):
        fair = report.luck_removed and report.luck_removed.players[place]
        figures = [getattr(player, figure) for figure in FIGURES]
        writer.writerow(
            [
                _as_text(player.name),
                *figures,
                report.rounds,
                report.seed,
                report.partial,
                *(getattr(fair, f, None) for f in FAIR_FIGURES),
            ]
        )
    return text.getvalue().rstrip("\n")


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from taking a name for a formula, a number or a date."""
    name = printable(name)
    is_plain = name[:1].isalpha() and name.lower() not in ("true", "false")
    # Where the separator is a semicolon, a formula could start after one.
    return (name if is_plain else f"'{name}").replace(";", ";'")
