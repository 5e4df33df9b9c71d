"""`python -m blackjack odds`: a chart and its exact return, or the odds of one hand."""

import argparse
import json
from dataclasses import asdict, replace
from pathlib import Path

from ..core.cards import Card, rank
from ..core.casino import legal_actions
from ..core.errors import InputError
from ..core.hand import hand_of, total_text
from ..core.player import STAND
from ..core.rules import Rules
from ..screen.console.output import has_colour, say, say_data
from ..screen.console.progress import Progress
from ..screen.draw.grid import grid_lines
from ..strategy.basic import basic_chart
from ..strategy.charts.chart import UP_CARDS, Chart, value_name
from ..strategy.charts.reader import chart_lines, read_chart
from ..strategy.odds.advice import Advice
from ..strategy.odds.holding import counts_of, full_shoe, minus
from ..strategy.odds.situation import why_no_odds
from ..strategy.odds.solver import solve
from ..strategy.odds.values import chart_return
from ..text.notation import parse_cards
from ..text.summary import heading
from ..text.width import printable
from ..text.words import plural
from . import DONE
from .options import Parser, rules_from

EXAMPLES = """\
examples:
  $ odds                          the lab game's chart and house edge
  $ odds --hand "10 6" --up 10 --rules casino
  $ odds mine.csv --rules casino
  $ odds --solve --rules casino --double 10-11 --csv > best.csv
"""


def run(words: list[str]) -> int:
    args = _parse(words)
    rules = replace(rules_from(args), penetration=0.0)
    if reason := why_no_odds(rules):
        raise InputError(reason)
    if args.hand is None:
        _chart(args, rules)
    else:
        _hand(args, rules)
    return DONE


def _parse(words: list[str]) -> argparse.Namespace:
    parser = Parser("odds", "Exact odds, worked out and not simulated.", EXAMPLES)
    add = parser.add_argument
    add("chart", nargs="?", metavar="CHART", help="a .csv chart; basic by default")
    add("--solve", action="store_true", help="derive the best chart for the rules")
    add("--hand", metavar="CARDS", help='the odds of one hand, such as "10 6"; needs --up')
    add("--up", metavar="CARD", help="the dealer's up card")
    parser.add_formats("print the chart as CSV")
    parser.add_rules()
    args = parser.parse_args(words)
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


def _chart(args: argparse.Namespace, rules: Rules) -> None:
    is_own = args.chart not in (None, "basic")
    gain = None
    if args.solve:
        with Progress("Solving") as progress:
            chart, gain = solve(rules, progress)
    else:
        chart = read_chart(_chart_path(args.chart)).under(rules) if is_own else basic_chart(rules)
    if args.csv:
        say_data("\n".join(chart_lines(chart)))
        return
    gain = chart_return(chart, rules) if gain is None else gain
    if args.json:
        ups = list(map(value_name, UP_CARDS))
        cells = {str(row): dict(zip(ups, chart.codes(row), strict=True)) for row in chart.rows}
        _say_json(rules, chart=cells, return_per_round=gain)
        return
    title = (
        "The best chart" if args.solve else printable(args.chart) if is_own else "Basic strategy"
    )
    edge = f"{'a house' if gain < 0 else 'a player'} edge of {abs(gain):.3%}"
    say([*heading(rules), "", *grid_lines(chart, has_colour()), ""])
    say([f"{title} returns {gain:+.4%} of a bet per round: {edge}."])
    if is_own:
        say(["", *_differences(chart, rules)])


def _chart_path(name: str) -> Path:
    """A chart in the players folder goes by its name, here as everywhere."""
    named = Path("players", f"{name}.csv")
    return named if not Path(name).suffix and named.is_file() else Path(name)


def _differences(chart: Chart, rules: Rules) -> list[str]:
    lines = [
        f"  {row} against {value_name(up)}: {mine}, where basic has {basics}"
        for row, up, mine, basics in chart.differences(basic_chart(rules), rules)
    ]
    if not lines:
        return ["No cell differs from basic."]
    return [f"It differs from basic in {plural(len(lines), 'cell')}:", *lines]


def _hand(args: argparse.Namespace, rules: Rules) -> None:
    cards, up = _cards("--hand", args.hand), _cards("--up", args.up)
    hand, left = hand_of(cards, rules), minus(full_shoe(rules.decks), counts_of(cards + up))
    if len(cards) < 2 or len(up) != 1:
        raise InputError(f"--hand {args.hand!r} --up {args.up!r}: give two cards or more, and one")
    if hand.is_bust:
        raise InputError(f"--hand {args.hand!r} is already bust, with {hand.total}")
    if min(left) < 0:
        value = value_name(left.index(min(left)) + 1)
        raise InputError(f"--hand and --up hold more {value}s than {plural(rules.decks, 'deck')}")
    advice = Advice(cards, up[0], left, legal_actions(hand, rules) or (STAND,), rules, splits=0)
    returns, best = advice.returns, advice.best
    if args.json:
        actions = {action.value: gain for action, gain in returns.items()}
        _say_json(rules, best=best.value, actions=actions, bust_chance=advice.bust_chance)
        return
    total = total_text(hand.total, hand.is_soft)
    lines = [f"{' '.join(map(rank, cards))} ({total}) against {rank(up[0])}, per unit bet:"]
    for action, gain in returns.items():
        lines.append(f"  {action.value:<10}{gain:+.6f}{'  best' if action is best else ''}")
    lines.append(f"A card busts it {advice.bust_chance:.1%} of the time.")
    if rules.peek:
        lines.append("The dealer is known not to have blackjack.")
    say([*heading(rules), "", *lines])


def _cards(option: str, text: str) -> list[Card]:
    try:
        return parse_cards(text, need_suits=False)
    except InputError as error:
        raise InputError(f"{option}: {error}") from None


def _say_json(rules: Rules, **figures: object) -> None:
    say_data(json.dumps({"rules": asdict(rules), **figures}, indent=2))
