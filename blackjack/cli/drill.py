"""`python -m blackjack drill`: from basic strategy to a test of whether you are ready."""

import argparse
import json
from random import Random

from ..core.errors import InputError
from ..core.rules import CASINO
from ..core.seed import seed_or_new
from ..learn.drill.card_flasher import DEFAULT_DELAY
from ..learn.drill.learner import Learner
from ..learn.drill.loop import Drill
from ..learn.drill.progress_file import DEFAULT_NAME, damaged_files, forget_progress
from ..learn.drill.questions import TOPICS
from ..learn.drill.report import progress_json, progress_lines
from ..learn.drill.strategy import FIRST_STRATEGY, USUAL_COUNTER
from ..learn.readiness_test import ReadinessTest
from ..play.table_game import TableOptions
from ..screen.cells import Notice
from ..screen.console import Console, open_console
from ..screen.plain import PlainConsole
from ..screen.question import yes_or_no
from ..strategy.counting import SYSTEMS
from ..strategy.odds.modelled_rules import why_no_odds
from ..text.names import MAX_NAME, name_key
from ..text.output import complain, say, say_data
from ..text.progress import Progress
from ..text.rules import heading
from ..text.signals import signals_end_tidily
from ..text.width import clip, paragraph
from ..text.words import listed
from . import DONE
from .numbers import count, number_between
from .options import FLAGS, Parser, rule_words, rules_from
from .tool_options import with_chart_ready

COUNTING = ["count", "bets", "plays"]
ALL_TOPICS = [*TOPICS, *COUNTING, "test"]
ABOUT = """\
Learn to play well. Your table and your strategy are remembered.

the steps, in order:
  drill         basic strategy; or just hard, soft, pairs or surrender
  drill count   keeping the count
  drill bets    what to bet at each count
  drill plays   the plays that change with the count
  drill test    two shoes at the real table: are you ready?"""
EXAMPLES = """\
examples:
  $ drill --name Ann --decks 2 --hit-soft-17
  $ drill count --strategy ko --delay 0.5
  $ drill test --strategy basic
  $ drill --progress
"""


@signals_end_tidily()
def run(words: list[str]) -> int:
    args = _parse(words)
    learner = _learner(args)
    reminder = _reminder(args, learner)
    if args.reset:
        _reset(learner)
        return DONE
    _check_strategy(args, learner)
    if args.progress:
        _show_progress(args, learner, reminder)
    else:
        _practise(args, learner, reminder)
    return DONE


def _has_rule_options(args: argparse.Namespace) -> bool:
    return any(getattr(args, field) is not None for field in ("rules", *FLAGS))


def _learner(args: argparse.Namespace) -> Learner:
    latest = Learner.as_last_time(args.name)
    rules = rules_from(args, CASINO) if _has_rule_options(args) else latest.rules
    reason = why_no_odds(rules)
    if reason:
        raise InputError(f"{reason}: drill the lab or the casino")
    return latest.choosing(with_chart_ready(rules), args.strategy)


def _reminder(args: argparse.Namespace, learner: Learner) -> list[str]:
    lines = []
    if not _has_rule_options(args):
        for path in damaged_files(args.name):
            lines.append(f"Your progress at another table cannot be read: {path.name}")
    if not _has_rule_options(args) and learner.rules != CASINO:
        lines.append(f"This is your latest table: {' '.join(rule_words(learner.rules))}")
    if args.strategy is None and learner.choice.strategy != FIRST_STRATEGY:
        lines.append(f"This is your latest strategy: {clip(learner.choice.strategy, 200)}")
    return lines


def _check_strategy(args: argparse.Namespace, learner: Learner) -> None:
    try:
        _ = learner.strategy
    except InputError as error:
        if args.strategy is not None:
            raise
        cure = "That is your latest strategy, so choose another with --strategy"
        raise InputError(f"{error}. {cure}") from None


def _reset(learner: Learner) -> None:
    say(heading(learner.rules))
    text = f"Forget all the progress of {clip(learner.name, 40)} at this table?"
    if PlainConsole().ask(yes_or_no(text, "forget it", "keep it")):
        forget_progress(learner.name, learner.rules)
        learner.remember()
        say(["It is forgotten, so the next drill starts afresh."])
    else:
        say(["Your progress is kept."])


def _show_progress(args: argparse.Namespace, learner: Learner, reminder: list[str]) -> None:
    questions = learner.questions(args.topic if args.topic in TOPICS else None)
    if args.json:
        say_data(json.dumps(progress_json(questions, learner.file), indent=2))
    else:
        say([*reminder, *progress_lines(questions, learner.file)])


def _practise(args: argparse.Namespace, learner: Learner, reminder: list[str]) -> None:
    is_on_basic = args.strategy is None and learner.choice.strategy == FIRST_STRATEGY
    starts_counting = is_on_basic and args.topic in COUNTING
    if starts_counting:
        learner = learner.choosing(strategy=USUAL_COUNTER)
    file = learner.file  # Anything that is wrong is said before curses starts.
    with Progress("Getting the questions ready") as progress:
        progress(0, 1)  # A counter's index plays take a few seconds to work out.
        lesson = learner.lesson(None if args.topic == "test" else args.topic, args.delay)
    learner.remember()
    if starts_counting:
        complain("your strategy is now Hi-Lo. To stop counting, give --strategy basic.")
    practice: Drill | ReadinessTest | None = None
    try:
        with open_console(args.plain) as console:
            if args.topic == "test":
                options = TableOptions(seed_or_new(args.seed), delay=args.delay)
                practice = ReadinessTest(learner, console, options)
                _introduce(console, reminder, practice.introduction())
                practice.run()
            else:
                opening = reminder or lesson.first_words(file.progress)
                if opening:
                    console.tell(Notice(opening))
                practice = Drill(lesson, file, console)
                practice.run(Random(args.seed), args.questions)
    finally:
        lines = practice.closing_lines() if practice else []
        if lines and isinstance(practice, Drill) and not file.problem:
            lines.append("Your progress is saved. Add --progress to see it.")
        if lines:
            say(lines)


def _introduce(console: Console, reminder: list[str], paragraphs: list[str]) -> None:
    lines = [line for text in [*reminder, *paragraphs] for line in paragraph(text)]
    console.page(["The test", *lines], "Any key starts.")


def _parse(words: list[str]) -> argparse.Namespace:
    parser = Parser("drill [TOPIC]", ABOUT, EXAMPLES)
    add = parser.add_argument
    add("topics", nargs="*", metavar="TOPIC", help="see above; the whole chart by default")
    add("--name", default=DEFAULT_NAME, help="whose progress this is")
    whose = "whose answers are right; basic at first, and Hi-Lo once you count"
    add("--strategy", metavar="PLAYER", help=whose)
    add("--questions", type=count, metavar="N", help="end the lesson after so many")
    add("--progress", action="store_true", help="print the progress so far, and ask nothing")
    add("--json", action="store_true", help="with --progress, print JSON")
    add("--reset", action="store_true", help="start afresh at this table, after asking")
    pace = (
        f"for count and test: each card's time; for count {DEFAULT_DELAY:g}, and 0 waits for a key"
    )
    add("--delay", type=number_between(0, 3600), metavar="SECONDS", help=pace)
    parser.add_seed()
    parser.add_plain()
    parser.add_rules("casino", offered=("lab", "casino"))
    parser.set_defaults(rules=None)  # So that we can tell whether it was given.
    args = parser.read(words)
    args.topic = _topic(args.topics)
    if args.json and not args.progress:
        raise InputError("--json goes with --progress")
    if args.reset and (args.progress or args.topic):
        raise InputError(
            "--reset forgets every drill at a table, so it goes with no topic or report"
        )
    if args.questions and args.topic == "test":
        raise InputError("--questions cannot shorten the test, which lasts for two shoes")
    if args.delay is not None and args.topic not in ("count", "test"):
        raise InputError("--delay is the pace of the cards in drill count and drill test")
    if not 0 < len(name_key(args.name)) <= MAX_NAME:
        raise InputError(f"--name must have from 1 to {MAX_NAME} characters")
    return args


def _topic(words: list[str]) -> str | None:
    for word in words:
        if word in SYSTEMS:
            raise InputError(f"{word} is a strategy, not a topic: write --strategy {word}")
        if word not in ALL_TOPICS:
            raise InputError(
                f"there is no drill called {word!r}: choose {listed(ALL_TOPICS, 'or')}"
            )
    if words[1:]:
        raise InputError(f"a drill has one topic at a time: choose {listed(words, 'or')}")
    return words[0] if words else None
