"""The parser, and the options that several commands share."""

import argparse
import re
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from ..core.cards import Card
from ..core.errors import InputError
from ..core.rules import (
    BLACKJACK_PAYS,
    HIGHEST_LIMIT,
    LAB,
    MAX_DECKS,
    MAX_HANDS,
    MIN_BET,
    PRESETS,
    Rules,
)
from ..text.cards import stacked_cards
from ..text.command_line import command_line
from . import COMMANDS
from .numbers import count, number_between, share, whole_between

PLAYER_HELP = (
    "a name, a .py file, a .csv chart, a folder or a zip; arguments go as in a.py:limit=13"
)
USUAL_RULES = "lab by default, but a tool uses casino for players who bet"


class Parser(argparse.ArgumentParser):
    def __init__(self, usage: str, description: str, examples: str) -> None:
        """`usage` is the command and what follows it, such as `watch PLAYER...`."""
        program = command_line()
        super().__init__(
            usage=f"{program} {usage} [options]".replace("%", "%%"),
            description=description,
            epilog=examples.replace("$", program),
            formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=80),
            allow_abbrev=False,
        )

    def read(self, words: list[str]) -> argparse.Namespace:
        """Options and players may come in any order."""
        after = words[words.index("--surrender") + 1 :][:1] if "--surrender" in words else []
        if after in (["early"], ["late"]) and not any(Path("players").glob(f"{after[0]}.*")):
            cure = "for early, use --early-surrender 10 or --early-surrender all"
            raise InputError(f"--surrender is late surrender, and takes no value: {cure}")
        args, extra = self.parse_known_intermixed_args(words)
        if extra and extra[0].startswith("-"):
            raise InputError(f"unknown option {extra[0]!r}: see --help")
        if extra:
            raise InputError(
                f"unexpected {extra[0]!r}: a command ({', '.join(COMMANDS)}) comes first"
            )
        return args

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

    def add_deck(self) -> None:
        self.add_argument(
            "--deck", metavar="CARDS", help='cards on top of the first shuffle: "AH 10S KD"'
        )

    def add_plain(self) -> None:
        self.add_argument(
            "--plain", action="store_true", help="print text and read lines, without curses"
        )

    def add_rounds(self, meaning: str) -> None:
        self.add_argument("--rounds", type=count, metavar="N", help=meaning)

    def add_rules(
        self,
        default: str | None = None,
        offered: Collection[str] = PRESETS,
        not_offered: Collection[str] = (),
    ) -> None:
        """Presets and options that are not offered are still read, so a command can say why not."""
        title = (
            "rules (from --hit-soft-17 on, for the casino only)" if "lab" in offered else "rules"
        )
        group = self.add_argument_group(title)
        group.add_argument(
            "--rules",
            choices=PRESETS,
            default=default,
            metavar=f"{{{','.join(offered)}}}",
            help=f"{default} by default" if default else USUAL_RULES,
        )
        for flag, option in RULE_OPTIONS.items():
            if flag in not_offered:
                option = option | {"help": argparse.SUPPRESS}
            group.add_argument(flag, **option)


def _option(field: str, meaning: str, **settings: Any) -> dict[str, Any]:
    return {"dest": field, "help": meaning, "default": None, **settings}


# Each sets a field of Rules.
RULE_OPTIONS = {
    "--decks": _option("decks", f"1 to {MAX_DECKS}", type=whole_between(1, MAX_DECKS), metavar="N"),
    "--penetration": _option(
        "penetration", "the share dealt before a shuffle", type=share, metavar="F"
    ),
    "--hit-soft-17": _option("hit_soft_17", "the dealer draws on soft 17", action="store_true"),
    "--no-double-after-split": _option(
        "double_after_split", "split hands may not be doubled", action="store_false"
    ),
    "--double": _option("double", "what may be doubled", choices=("any", "9-11", "10-11")),
    "--surrender": _option("surrender", "allow late surrender", action="store_true"),
    "--early-surrender": _option(
        "early_surrender", "before the peek: up to a 10, or against all", choices=("10", "all")
    ),
    "--no-hole-card": _option("hole_card", "the dealer's second card waits", action="store_false"),
    "--hit-split-aces": _option("hit_split_aces", "split aces may be hit", action="store_true"),
    "--max-hands": _option(
        "max_hands",
        f"split to at most N hands, 1 to {MAX_HANDS}",
        type=whole_between(1, MAX_HANDS),
        metavar="N",
    ),
    "--resplit-aces": _option("resplit_aces", "split aces may split again", action="store_true"),
    "--max-bet": _option(
        "max_bet",
        "in smallest bets; 100 by default",
        type=whole_between(MIN_BET, HIGHEST_LIMIT),
        metavar="N",
    ),
    "--blackjack-pays": _option("blackjack_pays", "3:2 by default", choices=BLACKJACK_PAYS),
}
FLAGS = {option["dest"]: flag for flag, option in RULE_OPTIONS.items()}


def rules_from(args: argparse.Namespace, usual: Rules = LAB) -> Rules:
    preset = PRESETS[args.rules] if args.rules else usual
    settings = {field: getattr(args, field) for field in FLAGS if getattr(args, field) is not None}
    for field in settings:
        if not preset.uses(field):
            cure = "try --rules casino"
            raise InputError(f"{FLAGS[field]} means nothing under {preset.name} rules: {cure}")
    try:
        rules = replace(preset, **settings)
    except InputError as error:  # It names fields, and here they are flags.
        message = re.sub(rf"\b({'|'.join(FLAGS)})\b(=\w+)?", lambda m: FLAGS[m[1]], str(error))
        raise InputError(message) from None
    for field in settings:
        other = rules.overruled_by(field)
        if other:
            raise InputError(f"{FLAGS[field]} means nothing with {' '.join(_words(rules, other))}")
    return rules


def stacked_from(args: argparse.Namespace, rules: Rules) -> list[Card]:
    try:
        return stacked_cards(args.deck, rules.decks)
    except InputError as error:
        raise InputError(f"--deck: {error}") from None


def rule_words(rules: Rules) -> list[str]:
    """The options that give these rules."""
    changed = [f for f in FLAGS if getattr(rules, f) != getattr(PRESETS[rules.name], f)]
    return ["--rules", rules.name, *(word for field in changed for word in _words(rules, field))]


def _words(rules: Rules, field: str) -> list[str]:
    value = getattr(rules, field)
    return [FLAGS[field]] if isinstance(value, bool) else [FLAGS[field], str(value)]
