"""What is done in an entry's own process: describe it, check it, or play it for a result."""

import time
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from math import ceil
from typing import NamedTuple

from ..core.rules import Rules
from ..core.table import Step, Table
from ..game.game import Game
from ..game.snapshot import Score
from ..players.directory import PlayerDirectory
from ..runners.streams import global_random_seeded
from ..runners.subprocess_child import Supervisor
from ..simulation.rounds import CARDS_PER_ROUND, Blocks, RoundRecorder, in_blocks, shoes_per_block
from ..strategy.basic import basic_chart
from ..strategy.luck_and_mistakes import LuckAndMistakes
from ..strategy.mistakes import rough_mistake_in
from ..text.rules import why_no_luck
from .entries import Entry

SIMPLE = Entry("simple", "simple", is_reference=True)
REFERENCE_PLAYERS = [SIMPLE, Entry("basic", "basic", is_reference=True)]
MOST_BLOCKS = 400  # However long the run, so that memory stays flat.
BATCH = 2000


class TournamentSettings(NamedTuple):
    rules: Rules
    seed: int
    rounds: int
    time_limit: float = float("inf")


def describe(name: str, supervisor: Supervisor) -> str:
    return str(supervisor.mind(0, partial(PlayerDirectory().describe, name)))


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
) -> tuple[Blocks, LuckAndMistakes]:
    """One instance plays every round. It meets the cards that `check` would deal it."""
    table, record, blocks = (
        Table(settings.rules, settings.seed),
        LuckAndMistakes(),
        Blocks([], [], [], []),
    )
    basic_chart(settings.rules)
    with global_random_seeded(settings.seed):
        player = supervisor.load(entry, settings.rules)
        recorder = RoundRecorder(
            table, [table.new_seat(player, player.name)], not why_no_luck(settings.rules)
        )
        if wants_habits:
            follow = recorder.follow
            recorder.follow = lambda steps: follow(_noting_habits(steps, record))
        supervisor.rounds_done = lambda: table.rounds_settled
        deadline = time.monotonic() + settings.time_limit
        while (left := settings.rounds - table.round_number) and not (
            blocks.rounds and time.monotonic() > deadline
        ):
            first = table.round_number
            (results,) = recorder.play(min(left, BATCH), lambda: time.monotonic() > deadline)
            edges, numbers = _blocks_of(table, settings.rounds, first, results.shoes)
            for series, more in zip(blocks, in_blocks(results, edges), strict=True):
                series += [0] * (numbers[-1] + 1 - len(series))
                for number, amount in zip(numbers, more, strict=True):
                    series[number] += amount
    return blocks, record


def _blocks_of(
    table: Table, rounds: int, first: int, shoes: Iterable[int]
) -> tuple[list[int], list[int]]:
    """The edges of a batch's blocks, and their numbers, which go by the shoe for every entry."""
    all_shoes = rounds * CARDS_PER_ROUND / max(table.shoe.cut, CARDS_PER_ROUND)
    step = max(shoes_per_block(table), ceil(all_shoes / MOST_BLOCKS))
    if table.rules.cards_go_under:  # There is only ever one shoe.
        shoes = range(first + 1, table.round_number + 1)
    edges, numbers = [0], []
    for number, run in groupby(shoes, lambda shoe: (shoe - 1) // step):
        edges.append(edges[-1] + len(list(run)))
        numbers.append(number)
    return edges, numbers


def _noting_habits(steps: Iterable[Step], record: LuckAndMistakes) -> Iterator[Step]:
    for step in steps:
        happening, hand, detail = step
        if happening == "decision":
            record.decisions += 1
            if mistake := rough_mistake_in(*detail):
                record.add_mistake(mistake[:3], mistake.cost, hand.seat.bet)
        yield step
