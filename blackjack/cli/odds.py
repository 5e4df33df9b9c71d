"""`python -m blackjack odds`: a chart and its exact return, or the odds of one hand."""

import argparse
import json
from dataclasses import asdict

from ..core.cards import VALUES, rank
from ..core.errors import InputError
from ..core.hand import hand_of, total_text
from ..core.rules import Rules
from ..players.entry import file_notices
from ..players.exact_score import chart_of
from ..players.lookup import LoadedPlayers
from ..players.process.processes import Processes
from ..runners.stuck_notice import StuckNotice
from ..strategy.charts.chart import Chart, value_name
from ..strategy.charts.grid import grid_lines
from ..strategy.charts.reader import chart_lines
from ..strategy.exact import ChartReturn, hand_odds, score_chart
from ..strategy.odds.modelled_rules import check_has_odds
from ..strategy.odds.solver import solve
from ..text.cards import read_cards
from ..text.output import complain, has_colour, say, say_data
from ..text.progress import Progress
from ..text.rules import heading
from ..text.signals import signals_end_tidily
from ..text.width import printable
from ..text.words import plural
from . import DONE
from .tool_options import ToolParser, rules_for, with_chart_ready

EXAMPLES = """\
examples:
  $ odds                          the lab game's chart and house edge
  $ odds --hand "10 6" --up 10 --rules casino
  $ odds mine.py
  $ odds mine.csv --rules casino
  $ odds --solve --rules casino --double 10-11 --csv > best.csv
"""


@signals_end_tidily()
def run(words: list[str]) -> int:
    args = _parse(words)
    with Processes(prints_to_stderr=True, on_wait=StuckNotice()) as processes:
        loaded = None if args.chart is None else LoadedPlayers([args.chart], processes)
        rules, about_rules = rules_for(args, loaded.players if loaded else [])
        check_has_odds(rules)
        if args.hand is None:
            _chart(args, loaded, rules, about_rules)
        else:
            _hand(args, rules)
    return DONE


def _parse(words: list[str]) -> argparse.Namespace:
    parser = ToolParser("odds [PLAYER]", "Exact odds, worked out and not simulated.", EXAMPLES)
    add = parser.add_argument
    add("chart", nargs="?", metavar="PLAYER", help="a .csv chart or a player; basic by default")
    add("--solve", action="store_true", help="derive the best chart for the rules")
    add("--hand", metavar="CARDS", help='the odds of one hand, such as "10 6"; needs --up')
    add("--up", metavar="CARD", help="the dealer's up card")
    add("--seen", metavar="CARDS", help="with --hand, other cards that have left the shoe")
    parser.add_formats("print the chart as CSV")
    parser.add_rules(offered=("lab", "casino"), not_offered=["--penetration"])
    args = parser.read(words)
    if args.seen is not None and args.hand is None:
        raise InputError("--seen goes with --hand and --up")
    if (args.hand is None) != (args.up is None):
        raise InputError('--hand and --up go together, as in --hand "10 6" --up 10')
    asked = {
        "a chart": args.chart is not None,
        "--solve": args.solve,
        "--hand": args.hand is not None,
    }
    if sum(asked.values()) > 1:
        raise InputError(f"{' and '.join(name for name in asked if asked[name])}: choose one")
    if args.csv and args.hand is not None:
        raise InputError("--csv writes a chart: with --hand, use --json")
    if args.penetration:
        raise InputError(
            "--penetration means nothing to odds, which are for a freshly shuffled shoe"
        )
    return args


def _chart(
    args: argparse.Namespace, loaded: LoadedPlayers | None, rules: Rules, about_rules: list[str]
) -> None:
    entries = loaded.entries if loaded else []
    is_own = any(entry.source != "basic" for entry in entries)
    score = None
    if args.solve:
        with Progress("Solving") as progress:
            chart, gain = solve(rules, progress)
        score = ChartReturn.of(rules, chart, gain)
    else:
        chart = _chart_of(loaded, with_chart_ready(rules))
    for notice in file_notices(entries):
        complain(notice)
    if args.csv:
        say_data("\n".join(chart_lines(chart)))
        return
    score = score or score_chart(chart, rules)
    if args.json:
        say_data(json.dumps(asdict(score), indent=2))
        return
    say([*about_rules, *heading(score.rules), "", *grid_lines(chart, has_colour()), ""])
    title = "The best chart" if args.solve else "Basic strategy"
    if is_own:
        title = printable(args.chart)
        say([*_differences(score), ""])
    gain = score.return_per_round
    edge = f"{'a house' if gain < 0 else 'a player'} edge of {abs(gain):.3%}"
    say([f"{title} returns {gain:+.4%} of a bet per round: {edge}."])


def _chart_of(loaded: LoadedPlayers | None, rules: Rules) -> Chart:
    with Progress("Asking about every hand") as progress:
        chart = chart_of(loaded, rules, progress)
    for notice in chart.notices(rules):
        complain(notice)
    return chart


def _differences(score: ChartReturn) -> list[str]:
    if not score.differences:
        return ["No cell differs from basic."]
    cells = plural(len(score.differences), "cell")
    lines = [f"It differs from basic in {cells}. Each costs this much of a bet per round:"]
    for one in score.differences:
        cell = f"{one.hand} against {value_name(one.up)}: {one.play}, where basic has {one.basic}"
        lines.append(f"  {cell:<46}{round(one.cost, 6) + 0:8.4%}")
    return lines


def _hand(args: argparse.Namespace, rules: Rules) -> None:
    cards, ups = read_cards("--hand", args.hand), read_cards("--up", args.up)
    seen = read_cards("--seen", args.seen or "")
    odds = hand_odds(cards, args.up, rules, seen)
    if args.json:
        say_data(json.dumps(asdict(odds), indent=2))
        return
    hand, up = hand_of(cards, rules), VALUES[ups[0]]
    held = f"{' '.join(map(rank, cards))} ({total_text(hand.total, hand.is_soft)})"
    gone = f", with {plural(len(seen), 'more card')} gone" if seen else ""
    lines = [f"{held} against {rank(ups[0])}{gone}, per unit bet:"]
    for action, gain in odds.actions.items():
        lines.append(f"  {action:<10}{gain:+.6f}{'  best' if action == odds.best else ''}")
    lines.append(f"A card busts it {odds.bust_chance:.1%} of the time.")
    if "surrender" in odds.actions and rules.surrenders_before_peek(up):
        lines.append("The dealer has not yet peeked for blackjack.")
    elif rules.peeks_under(up):
        lines.append("The dealer is known not to have blackjack.")
    if not odds.is_exact:
        lines.append("So few cards are left that these figures are rough.")
    say([*heading(odds.rules), "", *lines])
