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
from ..runners.seeding import global_random_seeded
from ..runners.subprocess_child import Guard
from ..simulation.rounds import CARDS_PER_ROUND, Blocks, Sitting, in_blocks, shoes_per_block
from ..strategy.basic import basic_chart
from ..strategy.mistakes import rough_mistake_in
from ..strategy.play_record import PlayRecord
from ..text.rules import why_no_luck
from .entries import Entry

SIMPLE = Entry("simple", "simple", is_yardstick=True)
YARDSTICKS = [SIMPLE, Entry("basic", "basic", is_yardstick=True)]
MOST_BLOCKS = 400  # However long the run, so that memory stays flat.
BATCH = 2000


class Terms(NamedTuple):
    rules: Rules
    seed: int
    rounds: int
    time_limit: float = float("inf")


def describe(name: str, guard: Guard) -> str:
    return str(guard.mind(0, partial(PlayerDirectory().describe, name)))


def check(terms: Terms, entry: Entry, guard: Guard) -> Score:
    game = Game(terms.rules, terms.seed)
    basic_chart(terms.rules)  # Before the alarm is set, in case it has to be solved.
    with global_random_seeded(terms.seed):
        for one in [entry, SIMPLE] if terms.rules.player_deals else [entry]:
            game.add_player(guard.load(one, terms.rules))
        guard.rounds_done = lambda: game.rounds_played
        while game.rounds_played < terms.rounds and guard.seconds[0] < terms.time_limit:
            game.play(1)
    return game.scores[0]


def play_alone(
    terms: Terms, wants_habits: bool, entry: Entry, guard: Guard
) -> tuple[Blocks, PlayRecord]:
    """One instance plays every round. It meets the cards that `check` would deal it."""
    table, record, blocks = Table(terms.rules, terms.seed), PlayRecord(), Blocks([], [], [], [])
    basic_chart(terms.rules)
    with global_random_seeded(terms.seed):
        player = guard.load(entry, terms.rules)
        sitting = Sitting(
            table, [table.new_seat(player, player.name)], not why_no_luck(terms.rules)
        )
        if wants_habits:
            follow = sitting.follow
            sitting.follow = lambda steps: follow(_noting_habits(steps, record))
        guard.rounds_done = lambda: table.rounds_settled
        deadline = time.monotonic() + terms.time_limit
        while (left := terms.rounds - table.round_number) and not (
            blocks.rounds and time.monotonic() > deadline
        ):
            first = table.round_number
            (ledger,) = sitting.play(min(left, BATCH), lambda: time.monotonic() > deadline)
            edges, numbers = _blocks_of(table, terms.rounds, first, ledger.shoes)
            for series, more in zip(blocks, in_blocks(ledger, edges), strict=True):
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


def _noting_habits(steps: Iterable[Step], record: PlayRecord) -> Iterator[Step]:
    for step in steps:
        happening, hand, detail = step
        if happening == "decision":
            record.decisions += 1
            if mistake := rough_mistake_in(*detail):
                record.add_mistake(mistake[:3], mistake.cost, hand.seat.bet)
        yield step
