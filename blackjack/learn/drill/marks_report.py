"""What a learner is told after a test."""

from collections import Counter
from math import comb

from ...simulation.figures import with_interval
from ...simulation.simulate import simulate
from ...simulation.stakes import PER_HOUR
from ...text.command_line import command_line
from ...text.width import paragraph
from ...text.words import listed, plural
from .marks import COUNT_OFF_BY, ONE_BET_IN, ONE_PLAY_IN, Marks
from .progress_file import DEFAULT_NAME
from .strategy import Strategy

SIMULATED_ROUNDS = 10_000
UNREADY_ERROR_RATE = 0.03  # The share of plays that someone who is not ready gets wrong.
STEPS = {"chart": "Basic strategy", "count": "Counting", "bets": "Bets", "plays": "Index plays"}

Win = tuple[float, float | None]  # In an hour, with its interval.


def hours_win(strategy: Strategy) -> Win:
    spec = strategy.spec
    if strategy.is_counter and not strategy.rules.betting:  # Without bets, it plays as basic.
        spec = "basic"
    report = simulate([spec], strategy.rules, SIMULATED_ROUNDS, seed=1)
    (player,) = (report.luck_removed or report).players
    return PER_HOUR * player.return_per_round, player.ci95 and PER_HOUR * player.ci95


def error_lines(marks: Marks) -> list[str]:
    errors = marks.play_errors
    lines = [f"Plays: {len(errors)} wrong of {marks.plays}."]
    lines += _grouped([f"{one.situation}: {one.better}, not {one.played}" for one in errors])
    if marks.weak_kinds:
        lines += paragraph(f"Wrong at least half the time: {listed(marks.weak_kinds)}.")
    if marks.bet_errors and not marks.strategy.has_ramp:
        lines.append(
            f"Bets: you sat out {len(marks.bet_errors)} of {plural(marks.rounds, 'round')}."
        )
    if marks.strategy.has_ramp:
        lines.append(f"Bets: {len(marks.bet_errors)} wrong of {marks.rounds}.")
        in_order = sorted(marks.bet_errors)
        lines += _grouped(
            [f"at {one.at_count:+d}: bet {one.right}, not {one.bet}" for one in in_order]
        )
    if marks.counts:
        wrong = [(said, count) for said, count in marks.counts if said != count]
        lines.append(f"Counts: {len(wrong)} wrong of {len(marks.counts)}.")
        lines += [f"  the running count was {count:+d}, not {said:+g}" for said, count in wrong]
    return lines


def _grouped(errors: list[str]) -> list[str]:
    times = Counter(errors)
    return [f"  {error}{f' ({n} times)' if n > 1 else ''}" for error, n in times.items()]


def verdict_lines(marks: Marks, win: Win, name: str) -> list[str]:
    topic = marks.weak_topic(win[0])
    verdict = "Verdict: you are ready, as far as two shoes can show."
    if topic:
        verdict = "Verdict: you are not ready yet."
    elif marks.strategy.has_ramp and not marks.raised_bets:
        verdict = "Verdict: you are ready, but these shoes never tested your larger bets."
    advice = "Take the test again on another day, and keep the chart fresh:"
    if topic == "test":
        advice = "Take the test again, and bet in every round:"
    elif topic:
        advice = f"Next, practise {STEPS[topic].lower()}:"
    words = [topic] if topic not in (None, "chart") else []
    if name != DEFAULT_NAME:
        words += ["--name", name]
    return [
        *paragraph(_about_cost(marks, win)),
        "",
        *paragraph(_how_little_it_shows(marks)),
        "",
        verdict,
        *paragraph(_rule(marks.strategy)),
        advice,
        f"  {command_line('drill', *words)}",
    ]


def _about_cost(marks: Marks, win: Win) -> str:
    mean, error = win
    cost = marks.for_an_hour(marks.cost_of_plays + marks.cost_of_bets)
    result = f"{'wins' if mean > 0 else 'loses'} {with_interval(abs(mean), error, '')}"
    text = f"In an hour of {PER_HOUR} rounds, such errors would cost about {cost:.2f} units."
    text += f" Played without errors, the strategy {result} units an hour."
    if any(said != count for said, count in marks.counts):
        text += " A wrong count costs through the bets and plays that it leads to."
    return text


def _how_little_it_shows(marks: Marks) -> str:
    plays = marks.plays
    lucky = sum(
        comb(plays, wrong) * UNREADY_ERROR_RATE**wrong * (1 - UNREADY_ERROR_RATE) ** (plays - wrong)
        for wrong in range(plays // ONE_PLAY_IN + 1)
    )
    rate = f"{UNREADY_ERROR_RATE:.0%}"
    text = f"Two shoes show little. Someone who gets {rate} of plays wrong would still get"
    text += f" enough of these {plays} right {lucky:.0%} of the time."
    if marks.strategy.keeps_count:
        raised, by_count = plural(marks.raised_bets, "bet"), plural(marks.index_plays, "play")
        text += f" The count called for {raised} to be raised, and decided {by_count}."
    return text


def _rule(strategy: Strategy) -> str:
    rule = f"The rule: at most 1 play in {ONE_PLAY_IN} may be wrong"
    if strategy.rules.betting:
        rule += f", and 1 bet in {ONE_BET_IN}"
    rule += ". Each kind of play must be right more often than not"
    if strategy.keeps_count:
        rule += f". Each count must be right to within {COUNT_OFF_BY}"
    return f"{rule}. The errors may cost at most half of what the strategy wins or loses."
