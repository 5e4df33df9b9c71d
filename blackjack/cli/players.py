"""`python -m blackjack players`: list them, start one, or check one."""

import argparse
from contextlib import closing
from functools import partial
from pathlib import Path

from ..competition.solo import TournamentSettings, check, describe
from ..core.errors import InputError
from ..game.snapshot import Score
from ..players.class_folder import named_entries
from ..players.directory import PlayerDirectory
from ..players.entry import Entry
from ..players.spec import default_name
from ..players.template import write_player
from ..runners.pool import usable_cores
from ..runners.subprocess_child import Fault
from ..runners.subprocess_parent import Finished, run_isolated
from ..runners.watchdog import PATIENCE
from ..system.command_line import command_line
from ..system.output import complain, own, say
from ..system.progress import Progress
from ..text.width import pad, printable, width
from ..text.words import money, plural
from . import BAD_INPUT, DONE, FAILED
from .options import Parser, rule_words, rules_from, with_chart_ready

CHECK_ROUNDS = 3000
EXAMPLES = """\
examples:
  $ players               list the built-in ones and those in players/
  $ players new mine      write players/mine.py, ready to edit
  $ players check mine --rules casino
"""


def run(words: list[str]) -> int:
    if words[:1] == ["new"]:
        parser = Parser("players new", "Write a working player into players/.", EXAMPLES)
        parser.add_argument("name", metavar="NAME")
        return _new(parser.parse_args(words[1:]).name)
    if words[:1] == ["check"]:
        parser = Parser("players check", "Play seeded rounds, and report any fault.", EXAMPLES)
        parser.add_players()
        parser.add_patience()
        parser.add_rounds(CHECK_ROUNDS, f"{CHECK_ROUNDS} by default")
        parser.add_seed(default=1)
        parser.add_rules()
        return _check(parser.read(words[1:]))
    parser = Parser("players [new NAME | check PLAYER...]", "List the computer players.", EXAMPLES)
    extra = parser.parse_known_args(words)[1]
    if extra:
        raise InputError(f"players takes new NAME, check PLAYER or nothing, not {extra[0]!r}")
    return _list()


def _list() -> int:
    directory = PlayerDirectory()
    room, files = max(map(width, directory.names)), list(filter(directory.is_file, directory.names))
    jobs = [partial(describe, name) for name in files]
    with closing(run_isolated(jobs, usable_cores(), PATIENCE)) as results:
        found = {files[job]: result for job, result, _ in results}
    for name in directory.names:
        about = found[name] if name in found else directory.describe(name)
        about = f"BROKEN: {about.message}" if isinstance(about, Fault) else about
        say([f"{pad(name, room)}  {printable(about)}"])
    return DONE


def _new(name: str) -> int:
    path = write_player(name, Path("players"))
    steps = (
        ["players", "check", path.stem],
        *([c, path.stem, "simple"] for c in ("watch", "simulate")),
    )
    say([f"Wrote {path}. Edit it, and then try:", *(f"  {command_line(*step)}" for step in steps)])
    return DONE


def _check(args: argparse.Namespace) -> int:
    settings = TournamentSettings(with_chart_ready(rules_from(args)), args.seed, args.rounds)
    entries = named_entries(args.players)
    jobs, done = [partial(check, settings, entry) for entry in entries], dict[int, Finished]()
    with Progress("Checking") as progress:

        def on_rounds(rounds: int) -> None:
            progress(len(done) * args.rounds + rounds, len(jobs) * args.rounds)

        with closing(run_isolated(jobs, usable_cores(), args.patience, on_rounds)) as results:
            for finished in results:
                done[finished.job] = finished
    return max(_report(entry, settings, *done[job][1:]) for job, entry in enumerate(entries))


def _report(entry: Entry, settings: TournamentSettings, result: Score | Fault, output: str) -> int:
    for line in output.splitlines():
        print(printable(line), file=own("stderr"))
    if isinstance(result, Fault):
        if result.problem in ("broken", "no player"):
            complain(result.message)
            return BAD_INPUT
        fault = result.details or f"{entry.name} {result.message}"
        complain(f"{fault}\nReplay it: {replay_of(entry, settings, result)}")
        return FAILED
    name, wins, losses, ties, net = result
    name = entry.name if name == default_name(str(entry.source)) else printable(name)
    say(
        [
            f"{name} passed: {plural(settings.rounds, 'round')} of {settings.rules.name} rules.",
            f"It won {wins:,}, lost {losses:,} and tied {ties:,}, for a net of {money(net, '+')}.",
        ]
    )
    return DONE


def replay_of(entry: Entry, settings: TournamentSettings, fault: Fault) -> str:
    options = [
        *rule_words(settings.rules),
        "--seed",
        settings.seed,
        "--rounds",
        fault.round_number or 1,
    ]
    return command_line("players", "check", str(entry.source), *options)
