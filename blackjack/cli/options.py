"""The parser, and the options that several commands share."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from ..core.errors import InputError
from ..core.rules import BLACKJACK_PAYS, PRESETS, Rules

PROGRAM = "python -m blackjack"
PLAYER_HELP = "a name, a .py file or a .csv chart, with any arguments: careful.py:limit=13"


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, examples: str) -> None:
        super().__init__(
            prog=f"{PROGRAM} {command}".strip(),
            description=description,
            epilog=examples.replace("$", PROGRAM),
            # With a width given, argparse need not import shutil, which is slow, to find one.
            formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=80),
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(message.removeprefix("argument "))

    def add_players(self) -> None:
        self.add_argument("players", nargs="+", metavar="PLAYER", help=PLAYER_HELP)

    def add_seed(self, default: int | None = None) -> None:
        self.add_argument(
            "--seed", type=int, default=default, metavar="N", help="deal the same cards every time"
        )

    def add_delay(self) -> None:
        self.add_argument(
            "--delay",
            type=number_between(0, 3600),
            metavar="SECONDS",
            help="the pause after each card; 0 for no animation",
        )

    def add_rounds(self, default: int | None, meaning: str) -> None:
        self.add_argument("--rounds", type=count, default=default, metavar="N", help=meaning)

    def add_formats(self, csv_help: str) -> None:
        formats = self.add_mutually_exclusive_group()
        formats.add_argument("--json", action="store_true", help="print JSON, for other programs")
        formats.add_argument("--csv", action="store_true", help=csv_help)

    def add_rules(self) -> None:
        group = self.add_argument_group("rules (from --hit-soft-17 on, for the casino only)")
        group.add_argument("--rules", choices=PRESETS, default="lab", help="lab by default")
        for flag, (field, _, settings) in RULE_OPTIONS.items():
            group.add_argument(flag, dest=field, default=None, **settings)


def whole_between(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return parse


def number_between(low: float, high: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        if not low <= (number := _number(text)) <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {low} to {high}")
        return number

    return parse


def count(text: str) -> int:
    """A count as people write big ones: 5000, 5k, 10M or 1e7."""
    exponent = {"k": "e3", "m": "e6", "b": "e9"}.get(text[-1:].lower())
    number = _number(text[:-1] + exponent if exponent else text)
    if not (1 <= number <= 1e15 and number.is_integer()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a count such as 500, 20k, 10M or 1e7")
    return int(number)


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return float("nan")  # Which is between no limits.


def _on(meaning: str) -> dict[str, Any]:
    return {"action": "store_true", "help": meaning}


# For each option: the field of Rules that it sets, when it means anything, and how it is parsed.
RULE_OPTIONS: dict[str, tuple[str, Callable[[Rules], bool], dict[str, Any]]] = {
    "--decks": (
        "decks",
        lambda rules: True,
        {"type": whole_between(1, 8), "metavar": "N", "help": "1 to 8"},
    ),
    "--penetration": (
        "penetration",
        lambda rules: not rules.cards_go_under,
        {"type": number_between(0, 1), "metavar": "F", "help": "the share dealt before a shuffle"},
    ),
    "--hit-soft-17": (
        "hit_soft_17",
        lambda rules: rules.soft_aces and not rules.player_deals,
        _on("the dealer draws on a soft 17"),
    ),
    "--no-double-after-split": (
        "double_after_split",
        lambda rules: rules.max_hands > 1 and rules.betting,
        {"action": "store_false", "help": "split hands may not be doubled"},
    ),
    "--double": (
        "double",
        lambda rules: rules.betting,
        {"choices": ("any", "9-11", "10-11"), "help": "the totals that may be doubled"},
    ),
    "--surrender": ("surrender", lambda rules: rules.betting, _on("allow late surrender")),
    "--max-hands": (
        "max_hands",
        lambda rules: rules.betting,
        {"type": whole_between(1, 4), "metavar": "N", "help": "split to at most N hands, 1 to 4"},
    ),
    "--resplit-aces": (
        "resplit_aces",
        lambda rules: rules.max_hands > 2 and rules.betting,
        _on("split aces may be split again"),
    ),
    "--blackjack-pays": (
        "blackjack_pays",
        lambda rules: rules.betting,
        {"choices": BLACKJACK_PAYS, "help": "3:2 by default"},
    ),
}


def rules_from(args: argparse.Namespace) -> Rules:
    preset = PRESETS[args.rules]
    given = {flag: row for flag, row in RULE_OPTIONS.items() if getattr(args, row[0]) is not None}
    rules = replace(preset, **{field: getattr(args, field) for field, _, _ in given.values()})
    for flag, (_, matters, _) in given.items():
        if not matters(preset):
            raise InputError(f"{flag} means nothing under {preset.name} rules: try --rules casino")
        if not matters(rules):
            raise InputError(f"{flag} means nothing with --max-hands {rules.max_hands}")
    return rules


def rule_words(rules: Rules) -> list[str]:
    """The options that give these rules."""
    words = ["--rules", rules.name]
    for flag, (field, _, _) in RULE_OPTIONS.items():
        if (setting := getattr(rules, field)) != getattr(PRESETS[rules.name], field):
            words += [flag] if isinstance(setting, bool) else [flag, str(setting)]
    return words


def command_line(*words: object) -> str:
    """A command that can be pasted into this system's shell."""
    import os
    import shlex
    import subprocess

    quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return f"{PROGRAM} {quote([str(word) for word in words])}"
