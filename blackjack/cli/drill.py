"""`python -m blackjack drill`: practise basic strategy or counting."""

import argparse
import json
from random import Random

from ..core.errors import InputError
from ..drill.count_lesson import DEFAULT_DELAY, CountDrill
from ..drill.loop import Drill
from ..drill.progress_file import DEFAULT_NAME, ProgressFile
from ..drill.questions import TOPICS, Questions
from ..drill.report import mastered_so_far, progress_json, progress_lines
from ..screen.console import open_console
from ..strategy.odds.modelled_rules import why_no_odds
from ..system.output import say, say_data
from ..text.names import MAX_NAME, name_key
from ..text.words import listed
from . import DONE
from .numbers import number_between
from .options import Parser, rules_from, with_chart_ready

EXAMPLES = """\
examples:
  $ drill
  $ drill soft --name Ann --hit-soft-17
  $ drill count --delay 0.5
  $ drill --progress
"""


def run(words: list[str]) -> int:
    args = _parse(words)
    rules = rules_from(args)
    reason = why_no_odds(rules)
    if reason:
        raise InputError(f"{reason}: drill the lab or the casino")
    file = ProgressFile(args.name, rules)
    questions = Questions(with_chart_ready(rules), args.topic if args.topic in TOPICS else None)
    if args.json:
        say_data(json.dumps(progress_json(questions, file), indent=2))
    elif args.progress:
        say(progress_lines(questions, file))
    else:
        _practise(args, questions, file)
    return DONE


def _practise(args: argparse.Namespace, questions: Questions, file: ProgressFile) -> None:
    drill: Drill | CountDrill | None = None
    try:
        with open_console(args.plain) as console:
            if args.topic == "count":
                delay = DEFAULT_DELAY if args.delay is None else args.delay
                drill = CountDrill(questions.rules, file, console, Random(args.seed), delay)
            else:
                drill = Drill(questions, file, console, Random(args.seed))
            drill.run()
    finally:
        if drill and drill.score.answers:
            lines = [f"You got {drill.score.with_share()}."]
            if isinstance(drill, Drill):
                lines.append(f"You have {mastered_so_far(questions, file.progress)}.")
            say([*lines, file.problem or "Your progress is saved. Add --progress to see it."])


def _parse(words: list[str]) -> argparse.Namespace:
    parser = Parser(
        "drill [TOPIC]", "Learn basic strategy, one hand and one key at a time.", EXAMPLES
    )
    add = parser.add_argument
    topics = [*TOPICS, "count"]
    add(
        "topic",
        nargs="?",
        metavar="TOPIC",
        help=f"{listed(topics, 'or')}; the whole chart by default",
    )
    add("--name", default=DEFAULT_NAME, help="whose progress this is")
    add("--progress", action="store_true", help="print the progress so far, and ask nothing")
    add("--json", action="store_true", help="with --progress, print JSON")
    pace = f"for count: the time for each card; {DEFAULT_DELAY:g} by default, and 0 waits for a key"
    add("--delay", type=number_between(0, 3600), metavar="SECONDS", help=pace)
    parser.add_seed()
    parser.add_plain()
    parser.add_rules("casino", offered=("lab", "casino"))
    args = parser.read(words)
    if args.topic not in (None, *topics):
        raise InputError(f"there is no drill called {args.topic!r}: choose {listed(topics, 'or')}")
    if args.json and not args.progress:
        raise InputError("--json goes with --progress")
    if args.delay is not None and args.topic != "count":
        raise InputError("--delay is the pace of the cards in drill count")
    if not 0 < len(name_key(args.name)) <= MAX_NAME:
        raise InputError(f"--name must have from 1 to {MAX_NAME} characters")
    return args
