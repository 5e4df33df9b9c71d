"""A report for other programs."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import repeat
from typing import TYPE_CHECKING, Any

from ..text.rules import rules_in_full
from ..text.width import printable
from .results import Report

if TYPE_CHECKING:
    from .evenings import EveningsReport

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
LUCK_REMOVED_FIGURES = ("return_per_round", "ci95", "edge", "score", "n0", "risk_of_ruin")


def as_json(report: Any) -> str:
    return json.dumps(asdict(report), indent=2)


def as_csv(report: Report) -> str:
    fair = report.luck_removed.players if report.luck_removed else repeat(None)
    header = ["name", *FIGURES, "rounds", "seed", "partial"]
    header += [f"luck_removed_{figure}" for figure in LUCK_REMOVED_FIGURES]
    header += ["edge", "edge_ci95", "bets_over_limit", "rules"]
    run = report.rounds, report.seed, report.partial
    return csv_text(
        header,
        (
            [
                player.name,
                *members(player, FIGURES),
                *run,
                *members(own, LUCK_REMOVED_FIGURES),
                player.edge,
                player.edge_ci95,
                player.bets_over_limit,
                rules_in_full(report.rules),
            ]
            for player, own in zip(report.players, fair, strict=False)
        ),
    )


def evenings_csv(report: "EveningsReport") -> str:
    keys = ["name", "ahead", "broke", "mean", "ci95", "median", "worst"]
    more = ["money_bet", "rounds_played", "bets_over_limit", "bets_over_purse"]
    return csv_text(
        [*keys, "luck_removed_mean", "luck_removed_ci95", "evenings", "seed", *more],
        (
            [
                *members(one, keys),
                *members(one.luck_removed, keys[3:5]),
                report.evenings,
                report.seed,
                *members(one, more),
            ]
            for one in report.players
        ),
    )


def members(thing: object, names: Sequence[str]) -> list[object]:
    return [getattr(thing, name, None) for name in names]


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([_as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return text.getvalue().rstrip("\n")


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from taking a name for a formula, a number or a date."""
    name = printable(name)
    is_plain = name[:1].isalpha() and name.lower() not in ("true", "false")
    # Where the separator is a semicolon, a formula could start after one.
    return (name if is_plain else f"'{name}").replace(";", ";'")
