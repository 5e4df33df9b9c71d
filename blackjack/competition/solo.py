"""What is done in an entry's own process: describe it, check it, or play it for a result."""

import time
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from ..core.rules import Rules
from ..core.table import Step, Table
from ..game.game import Game
from ..game.luck_and_mistakes import LuckAndMistakes
from ..game.snapshot import Score
from ..players.builtin import may_make_rare_mistakes
from ..players.directory import PlayerDirectory
from ..players.entry import Entry
from ..runners.streams import global_random_seeded
from ..runners.subprocess_child import Supervisor
from ..simulation.rounds import Blocks, RoundRecorder
from ..strategy.basic import basic_chart
from ..strategy.mistakes import rough_mistake_in
from ..text.rules import why_no_luck
from .ranking import Standing

SIMPLE = Entry("simple", "simple", is_reference=True)
REFERENCE_PLAYERS = [SIMPLE, Entry("basic", "basic", is_reference=True)]
BATCH = 2000


class TournamentSettings(NamedTuple):
    rules: Rules
    seed: int
    rounds: int
    time_limit: float = float("inf")


def describe(name: str, supervisor: Supervisor) -> str:
    return str(supervisor.timed_call(0, partial(PlayerDirectory().describe, name)))


def check(settings: TournamentSettings, entry: Entry, supervisor: Supervisor) -> Score:
    game = Game(settings.rules, settings.seed)
    basic_chart(settings.rules)  # Before the alarm is set, in case it has to be solved.
    with global_random_seeded(settings.seed):
        for one in [entry, SIMPLE] if settings.rules.player_deals else [entry]:
            game.add_player(supervisor.load(one, settings.rules))
        supervisor.rounds_done = lambda: game.rounds_played
        while game.rounds_played < settings.rounds and supervisor.seconds[0] < settings.time_limit:
            game.play(1)
    return game.scores[0]


def play_alone(
    settings: TournamentSettings, wants_habits: bool, entry: Entry, supervisor: Supervisor
) -> tuple[Standing, LuckAndMistakes]:
    """One instance plays every round. It meets the cards that `check` would deal it."""
    table = Table(settings.rules, settings.seed)
    record, blocks = LuckAndMistakes(), Blocks([], [], [], [])
    basic_chart(settings.rules)
    with global_random_seeded(settings.seed):
        player = supervisor.load(entry, settings.rules)
        seats = [table.new_seat(player, player.name)]
        recorder = RoundRecorder(table, seats, not why_no_luck(table.rules), (), settings.rounds)
        if wants_habits:
            follow = recorder.follow
            recorder.follow = lambda steps: follow(_noting_habits(steps, record))
        supervisor.rounds_done = lambda: table.rounds_settled
        deadline = time.monotonic() + settings.time_limit
        while table.round_number < settings.rounds:
            batch = min(settings.rounds - table.round_number, BATCH)
            (results,) = recorder.play(batch, lambda: time.monotonic() > deadline)
            blocks.add(results)
            if time.monotonic() > deadline:
                break
    return Standing.of(entry, blocks, settings.rounds, may_make_rare_mistakes(player)), record


def _noting_habits(steps: Iterable[Step], record: LuckAndMistakes) -> Iterator[Step]:
    for step in steps:
        happening, hand, detail = step
        if happening == "decision":
            record.decisions += 1
            mistake = rough_mistake_in(*detail)
            if mistake:
                record.add_mistake(mistake[:3], mistake.cost, hand.seat.bet)
        yield step
