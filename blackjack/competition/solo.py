"""What is done in an entry's own process: try it, or play it for a result."""

from array import array
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from math import hypot
from typing import NamedTuple

from ..core.player import Player
from ..core.round import play_round
from ..core.rules import UNIT, Rules
from ..core.snapshot import Score, score_of
from ..core.table import Table
from ..game.game import Game
from ..players.builtin import Basic
from ..players.catalogue import may_make_rare_mistakes
from ..players.entry import Entry
from ..players.lookup import create_built_in
from ..players.process.generators import seed_generators, seed_text
from ..runners.supervisor import Supervisor
from ..simulation.plays_for_luck import usual_plays
from ..simulation.rounds import CHUNK_ROUNDS, Blocks, RoundRecorder
from ..simulation.shoe_luck import ShoeControls
from ..strategy.basic import basic_chart
from ..text.luck_and_mistakes import LuckAndMistakes
from ..text.rules import why_no_luck
from .find_mistakes import MistakeFinder
from .ranking import Standing
from .wrappers import BuiltInsMade

ROUNDS_FOR_ARENA_MISTAKES = 2000
REFERENCE_PLAYERS = [Entry(name, name, is_reference=True) for name in ("simple", "basic")]


class TournamentSettings(NamedTuple):
    rules: Rules
    seed: int
    rounds: int
    time_limit: float = float("inf")


class SoloResult(NamedTuple):
    standing: Standing
    score: Score
    average_bet: float
    largest_bet: int
    bets_over_limit: int
    record: LuckAndMistakes
    luck_in_errors: float  # Honest luck averages zero.


def try_out(settings: TournamentSettings, entry: Entry, supervisor: Supervisor) -> Standing:
    """Before the entry shares a table with others. In the arena, it plays against `simple`."""
    seed_generators(seed_text(settings.seed))
    made = BuiltInsMade(entry)
    player = supervisor.load(entry, settings.rules)
    made.keep_before_play(player)
    gains = []
    for gain in islice(_gains(settings, player.name, player), settings.rounds):
        gains.append(gain)
        if supervisor.seconds() >= settings.time_limit:
            break
    rounds = len(gains)
    mean, is_slow = sum(gains) / UNIT / rounds, rounds < settings.rounds
    wrapped = made.wrapped(gains, partial(_gains, settings, player.name))
    return Standing(entry, mean, 0.0, blocks=0, rounds=rounds, is_slow=is_slow, wrapped=wrapped)


def _gains(settings: TournamentSettings, name: str, player: Player) -> Iterator[int]:
    """What it wins in each round, for as long as it is asked. The seat's name seeds its choices."""
    game = Game(settings.rules, settings.seed)
    game.add_player(player, name=name)
    if settings.rules.player_deals:
        game.add_player(create_built_in("simple"))
    while True:
        before = game.scores[0].net
        game.play(1)
        yield int((game.scores[0].net - before) * UNIT)


def arena_mistakes(
    settings: TournamentSettings, entry: Entry, supervisor: Supervisor
) -> LuckAndMistakes:
    """Its hands against `basic`, who deals as the house does. Only then are there exact odds."""
    table = Table(settings.rules, settings.seed)
    finder = MistakeFinder(replace(table.rules, player_deals=False, cards_go_under=False))
    seed_generators(seed_text(settings.seed))
    seat = table.new_seat(supervisor.load(entry, table.rules), entry.name)
    table.fixed_dealer = table.new_seat(Basic(), "dealer")
    table.arrange([seat, table.fixed_dealer])
    rounds = min(settings.rounds, ROUNDS_FOR_ARENA_MISTAKES)
    while table.round_number < rounds and supervisor.seconds() < settings.time_limit:
        deque(finder.watching(play_round(table)), maxlen=0)
    return finder.record


def play_alone(
    settings: TournamentSettings, wants_mistakes: bool, entry: Entry, supervisor: Supervisor
) -> SoloResult:
    """One instance plays every round. Only the time in its own code counts against it."""
    table = Table(settings.rules, settings.seed)
    blocks, largest_bet, finder = Blocks.empty(), 0, MistakeFinder()
    basic_chart(settings.rules)  # So that no call of the entry's has to wait for it.
    time_limit = float("inf") if entry.is_reference else settings.time_limit

    def is_out_of_time() -> bool:
        return supervisor.seconds() > time_limit

    seed_generators(seed_text(settings.seed))
    made, gains = BuiltInsMade(entry), array("q")
    player = supervisor.load(entry, settings.rules)
    made.keep_before_play(player)
    seat = table.new_seat(player, player.name)
    recorder = RoundRecorder(table, [seat], not why_no_luck(table.rules), (), settings.rounds)
    onlooker = finder.watching if wants_mistakes and not entry.is_reference else None
    recorder.count_plays()
    while table.round_number < settings.rounds and not is_out_of_time():
        if table.round_number == CHUNK_ROUNDS:
            recorder.expect_plays([usual_plays(recorder.play_counts[seat])])
        batch = min(settings.rounds - table.round_number, CHUNK_ROUNDS)
        (results,) = recorder.play(batch, is_out_of_time, onlooker)
        blocks.add(results)
        gains.extend(results.gains)
        largest_bet = max(largest_bet, *results.bets)
    whole = blocks.of_whole_shoes(table.rules)
    controls = ShoeControls(table.rules, table.seed).series(
        len(whole.rounds), recorder.shoes_per_block
    )
    is_slow = table.round_number < settings.rounds
    standing = Standing.of(entry, whole, controls, is_slow, may_make_rare_mistakes(player))
    wrapped = made.wrapped(gains, partial(_gains, settings, player.name))
    standing = standing._replace(rounds=table.round_number, wrapped=wrapped)
    average_bet = sum(blocks.bets) / table.round_number
    lucks = blocks.lucks
    luck_in_errors = sum(lucks) / (hypot(*lucks) or 1)
    return SoloResult(
        standing,
        score_of(seat),
        average_bet,
        largest_bet,
        seat.bets_over_limit,
        finder.record,
        luck_in_errors,
    )
