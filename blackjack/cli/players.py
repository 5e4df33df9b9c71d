"""`python -m blackjack players`: list them, start one, or check one."""

import argparse
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

from ..competition.hints import hints
from ..competition.marks import report_of
from ..competition.notes import doubt_lines, mistake_lines, score_lines
from ..competition.report import about_files
from ..competition.results import TournamentReport
from ..competition.tournament import DEFAULT_ROUNDS, DEFAULT_SEED, Tournament
from ..core.errors import InputError
from ..players.directory import PlayerDirectory, describe
from ..players.entry import Entry, file_notices
from ..players.hand_ins.player_files import has_chosen_name
from ..players.lookup import PLAYERS, files_in_players
from ..players.process.parent import PATIENCE
from ..players.template import write_player
from ..runners.jobs import run_jobs
from ..runners.pool import usable_cores
from ..runners.supervisor import TIME_LIMIT, Fault, Supervisor
from ..text.command_line import command_line, module_command
from ..text.output import complain, say
from ..text.progress import Progress
from ..text.rules import heading
from ..text.signals import signals_end_tidily
from ..text.width import pad, paragraph, printable, width
from ..text.words import money, plural
from . import BAD_INPUT, DONE, FAILED
from .options import rule_words, rules_from
from .tool_options import ToolParser, given, with_chart_ready

EXAMPLES = """\
examples:
  $ players               list the built-in ones and those in players/
  $ players new mine      write players/mine.py, ready to edit
  $ players check mine --rules casino
"""


@signals_end_tidily()
def run(words: list[str]) -> int:
    if words[:1] == ["new"]:
        parser = ToolParser("players new NAME", "Write a working player into players/.", EXAMPLES)
        parser.add_argument("name", metavar="NAME")
        return _new(parser.parse_args(words[1:]).name)
    if words[:1] == ["check"]:
        parser = ToolParser(
            "players check PLAYER...",
            "Play as a tournament would, and report faults and mistakes.",
            EXAMPLES,
        )
        parser.add_players()
        parser.add_patience()
        parser.add_rounds(f"{DEFAULT_ROUNDS:,} by default")
        parser.add_time_limit()
        parser.add_seed(default=DEFAULT_SEED)
        parser.add_rules()
        return _check(parser.read(words[1:]))
    parser = ToolParser(
        "players [new NAME | check PLAYER...]", "List the computer players.", EXAMPLES
    )
    extra = parser.parse_known_args(words)[1]
    if extra:
        raise InputError(f"players takes new NAME, check PLAYER or nothing, not {extra[0]!r}")
    return _list()


def _list() -> int:
    directory = PlayerDirectory()
    room = max(map(width, directory.names))
    files = list(dict.fromkeys(path.stem for path in files_in_players(PLAYERS)))
    jobs = [partial(_describe, name) for name in files]
    with closing(run_jobs(jobs, usable_cores(), PATIENCE)) as results:
        found = {files[job]: result for job, result, _ in results}
    for name in directory.names:
        about = found[name] if name in found else describe(name)
        if isinstance(about, Fault):
            label = "No player" if about.problem == "no player" else "BROKEN"
            about = f"{label}: {about.message}"
        say([f"{pad(name, room)}  {printable(about)}"])
    return DONE


def _describe(name: str, supervisor: Supervisor) -> str:
    return describe(name, supervisor.copy)


def _new(name: str) -> int:
    path = write_player(name, PLAYERS)
    commands = [
        command_line("players", "check", path.stem),
        command_line("odds", path.stem),
        command_line("watch", path.stem, "simple"),
        command_line("simulate", path.stem, "simple"),
    ]
    say([f"Wrote {path}. Edit it, and then try:", *(f"  {command}" for command in commands)])
    say(["The file ends with a test, which uses make_view. With pytest installed, run:"])
    say([f"  {module_command('pytest', path)}"])
    return DONE


def _check(args: argparse.Namespace) -> int:
    """It is a tournament of the players named, told as each one's own result."""
    contest = Tournament(
        args.players,
        with_chart_ready(rules_from(args)),
        args.rounds,
        args.seed,
        **given(args, "time_limit", "patience"),
        wants_mistakes=True,
        finds_classes=False,
    )
    with Progress("Checking") as progress:
        contest.run(None, progress)
    report = report_of(contest)
    return max(_report(entry, contest, report) for entry in contest.entries)


def _report(entry: Entry, contest: Tournament, report: TournamentReport) -> int:
    for line in contest.outputs[entry].text.splitlines():
        print(printable(line), file=sys.stderr)
    fault = contest.faults.get(entry)
    advice = hints(entry, contest)
    advice += file_notices([entry])
    rows = [one for one in report.disqualified if one.name == entry.name]
    others = [about_files(one) for one in rows if one.other_files or one.files_passed_over]
    others += doubt_lines(entry, contest, report)
    if fault and fault.problem in ("broken", "no player"):
        problem = f"{entry.given}: {entry.flaw}" if entry.flaw else fault.message
        complain("\n".join([problem, *others]))
        return BAD_INPUT
    if fault:
        lines = [fault.details or f"{entry.name} {fault.message}", *others, *advice]
        replay = command_line("players", "check", entry.given, *options_for(entry, contest))
        complain("\n".join([*lines, f"Replay it: {replay}"]))
        return FAILED
    ranked = next(one for one in report.ranking if one.name == entry.name)
    rounds = plural(report.rounds, "round")
    verdict = f"{entry.name} passed: {rounds}, with seed {report.seed}."
    failed = [one.file for one in ranked.other_files if one.return_per_round is None]
    failed_choice = next((name for name in failed if has_chosen_name(Path(name))), None)
    if failed_choice:
        counted = ranked.files_played[0]
        verdict = f"{failed_choice} failed, so {counted} would be marked in its place."
    if ranked.slow:
        limit = f"its {report.time_limit:g} seconds ran out after {ranked.rounds:,} of {rounds}"
        verdict = f"{entry.name} is too slow: {limit}."
    lines = [verdict, *heading(report.rules), *paragraph(about_files(ranked))]
    lines += doubt_lines(entry, contest, report)
    result = contest.results.get(entry)
    if result:
        _, wins, losses, ties, net = result.score
        counts = f"It won {wins:,}, lost {losses:,} and tied {ties:,}"
        lines.append(f"{counts}, for a net of {money(net, '+')}.")
    lines += score_lines(entry, ranked, report) + mistake_lines(entry, ranked, contest, report)
    say([*lines, *advice, ""] if contest.entries[1:] else [*lines, *advice])
    return FAILED if ranked.slow or failed_choice else DONE


def options_for(entry: Entry, contest: Tournament) -> list[object]:
    """Those with which `players check` meets the same cards and the same limits."""
    rules, seed, rounds, time_limit = contest.settings
    fault = contest.faults.get(entry)
    if fault and entry not in contest.in_heat:
        rounds = fault.round_number or rounds
    options = [*rule_words(rules), "--seed", seed, "--rounds", rounds]
    if time_limit != TIME_LIMIT:
        options += ["--time-limit", f"{time_limit:g}"]
    if contest.patience != PATIENCE:
        options += ["--patience", f"{contest.patience:g}"]
    return options
