"""A chunk: a fixed number of rounds with a seed of its own, which one process plays at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from operator import gt, mul
from typing import NamedTuple

from ..core.errors import PlayerError
from ..core.player import Player
from ..core.rules import Rules
from ..core.seat import Seat
from ..core.table import Table
from ..players.builtin import Basic
from ..players.catalogue import may_make_rare_mistakes
from ..players.entry import Entry
from ..players.process.generators import seed_text
from ..players.process.processes import Processes
from ..runners.seeding import players_seeded
from ..strategy.counting import KeptCount
from ..strategy.estimates import Plays
from .by_count import CountNotes, count_sums
from .plays_for_luck import PlayCounts
from .rounds import CHUNK_ROUNDS, Blocks, RoundRecorder, RoundResults
from .shoe_luck import ShoeControls
from .sums import BlockSums, PlayerTotals, RunSums


@dataclass(frozen=True)
class SimulateSettings:
    """What all the chunks of a run have in common."""

    rules: Rules
    seed: int
    together: bool
    removes_luck: bool
    company: int
    by_count: bool


class PlayerChunk(NamedTuple):
    totals: PlayerTotals
    dealt: list[Sequence[int]]
    less_luck: list[Sequence[int]]
    play_counts: PlayCounts


def play_chunk(
    settings: SimulateSettings,
    number: int,
    rounds: int,
    plays: Mapping[str, Plays],
    tables: list[list[Entry]],
    processes: Processes | None,
    players: dict[str, Player] | None = None,
) -> dict[str, PlayerChunk]:
    """`plays` has each player's usual plays by name, once those have been learnt.

    `processes` are for a shared table with players from files.
    `players` has any that have played the chunks before this one, and is given those that are new.
    """
    controls = ShoeControls(settings.rules, settings.seed, number)
    players = {} if players is None else players
    results: dict[str, PlayerChunk] = {}
    for entries in tables:
        seed = seed_text(settings.seed, f"{number}/{entries[0].name!a}")
        try:
            with players_seeded(entries, players, seed, processes):
                own = {entry.name: players[entry.name] for entry in entries}
                results |= _play_table(settings, number, rounds, own, plays, controls)
        except PlayerError as error:
            error.round_number += number * CHUNK_ROUNDS
            raise
    return results


def chunk_sums(number: int, rounds: int, players: Sequence[PlayerChunk]) -> RunSums:
    dealt = BlockSums.of([one.dealt for one in players])
    less_luck = [one.less_luck for one in players]
    halves = {number % 2: BlockSums.of(less_luck)} if less_luck[0] else {}
    return RunSums(rounds, [one.totals for one in players], dealt, halves)


def _play_table(
    settings: SimulateSettings,
    number: int,
    rounds: int,
    players: Mapping[str, Player],
    plays: Mapping[str, Plays],
    controls: ShoeControls,
) -> Iterator[tuple[str, PlayerChunk]]:
    table = Table(settings.rules, settings.seed, part=number)
    table.rounds_before = number * CHUNK_ROUNDS
    seats = [table.new_seat(player, name) for name, player in players.items()]
    company = [table.new_seat(Basic(), "company") for _ in range(settings.company)]
    notes = CountNotes(table, KeptCount("hilo").true_count) if settings.by_count else None
    recorder = RoundRecorder(table, seats, settings.removes_luck, company)
    if plays:
        recorder.expect_plays([plays[seat.name] for seat in seats])
    else:
        recorder.count_plays()
    for seat, results in zip(seats, recorder.play(rounds, notes), strict=True):
        blocks = Blocks.empty()
        blocks.add(results)
        totals = _totals(seat, results, blocks, notes)
        less_luck: list[Sequence[int]] = []
        if settings.removes_luck:
            whole = blocks.of_whole_shoes(table.rules, keeps_one=number == 0)
            less_luck += whole.rounds, whole.bets, whole.less_luck, whole.squares
            less_luck += controls.series(len(whole.rounds), recorder.shoes_per_block)
        dealt: list[Sequence[int]] = [blocks.rounds, blocks.bets, blocks.net, blocks.squares]
        yield seat.name, PlayerChunk(totals, dealt, less_luck, recorder.play_counts[seat])


def _totals(
    seat: Seat, results: RoundResults, blocks: Blocks, notes: CountNotes | None
) -> PlayerTotals:
    gains, bets = results.gains, results.bets
    before_raises = list(compress(gains, map(gt, bets[1:], bets))) if seat.has("bet") else []
    lucks = blocks.lucks
    return PlayerTotals(
        seat.wins,
        seat.losses,
        seat.ties,
        luck=sum(lucks),
        luck_squares=sum(map(mul, lucks, lucks)),
        raises_after_wins=sum(gain > 0 for gain in before_raises),
        raises_after_losses=sum(gain < 0 for gain in before_raises),
        largest_bet=max(bets),
        bets_over_limit=seat.bets_over_limit,
        may_make_rare_mistakes=may_make_rare_mistakes(seat.player),
        by_count=count_sums(results, notes.counts) if notes else {},
    )
