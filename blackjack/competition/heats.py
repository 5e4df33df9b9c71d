"""The arena's heats: who meets whom, the playing of one, and what they all add up to."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from math import ceil
from random import Random
from statistics import fmean
from typing import NamedTuple

from ..core.rules import UNIT
from ..core.table import Table
from ..players.entry import Entry
from ..players.process.generators import seed_text
from ..runners.supervisor import Supervisor
from ..simulation.rounds import RoundRecorder
from ..simulation.statistics import standard_error
from .ranking import Standing
from .solo import TournamentSettings

SEATINGS_TRIED = 200
RATING_PASSES = 300


class HeatPart(NamedTuple):
    """The part of a heat in which the same entries sat. There is one, unless an entry is slow."""

    entries: list[Entry]
    rounds: int
    nets: list[float]
    squares: list[float]  # The sums of the squared surprises of the blocks.
    blocks: int
    too_slow: list[Entry]


def draw_heats(entries: Sequence[Entry], size: int, seed: int) -> list[list[Entry]]:
    """As many heats as entries. Each plays once in each seat, and meets the others evenly."""
    random, field = Random(f"{seed}/heats"), list(entries)
    random.shuffle(field)
    count = len(field)

    def unevenness(places: list[int]) -> int:
        return sum(
            n**2 for n in Counter((a - b) % count for a, b in permutations(places, 2)).values()
        )

    tries = [random.sample(range(count), min(size, count)) for _ in range(SEATINGS_TRIED)]
    places = min(tries, key=unevenness)
    return [[field[(heat + place) % count] for place in places] for heat in range(count)]


def play_heat(
    entries: list[Entry], number: int, settings: TournamentSettings, supervisor: Supervisor
) -> list[HeatPart]:
    """An entry that runs out of time leaves after an orbit, and the rest play on."""
    parts: list[HeatPart] = []
    seed = seed_text(settings.seed, f"heat {number}")
    players = [supervisor.load_rival(entry, seed) for entry in entries]
    places = list(range(len(entries)))
    while len(places) > 1 and (left := settings.rounds - sum(s.rounds for s in parts)) > 0:
        table = Table(settings.rules, settings.seed, part=1 + number * len(entries) + len(parts))
        recorder = RoundRecorder(
            table, [table.new_seat(players[p], entries[p].name) for p in places], False
        )
        sums, squares, slow = [0.0] * len(places), [0.0] * len(places), list[int]()
        orbits = 0
        while orbits < ceil(left / len(places)) and not slow:
            for seat, results in enumerate(recorder.play(len(places))):
                net = sum(results.gains) / UNIT
                sums[seat] += net
                squares[seat] += net**2
            orbits += 1
            slow = [place for place in places if supervisor.seconds(place) > settings.time_limit]
        spread = [square - net**2 / orbits for net, square in zip(sums, squares, strict=True)]
        seated, gone = ([entries[place] for place in some] for some in (places, slow))
        parts.append(HeatPart(seated, table.round_number, sums, spread, orbits, gone))
        places = [place for place in places if place not in slow]
    return parts


def standings_from(parts: list[HeatPart]) -> list[Standing]:
    """Each entry's return against the whole field.

    In a heat, an entry wins its own strength less the table's average. Adding that average back,
    over and over, allows for the company that it happened to meet.
    """
    seats: dict[Entry, list[tuple[int, int]]] = {}
    for number, part in enumerate(parts):
        for seat, entry in enumerate(part.entries):
            seats.setdefault(entry, []).append((number, seat))
    rounds = {entry: sum(parts[n].rounds for n, _ in seats[entry]) for entry in seats}
    strength = dict.fromkeys(seats, 0.0)
    for _ in range(RATING_PASSES):
        company = [fmean(map(strength.__getitem__, s.entries)) * s.rounds for s in parts]
        for entry in seats:
            strength[entry] = (
                sum(parts[n].nets[s] + company[n] for n, s in seats[entry]) / rounds[entry]
            )
    standings = []
    for entry, own in seats.items():
        blocks = sum(parts[n].blocks for n, _ in own)
        # One seat's gain is the others' loss, which makes a difference between two noisier.
        size = min(len(parts[n].entries) for n, _ in own)
        squares = sum(parts[n].squares[s] for n, s in own) * size / (size - 1)
        error = standard_error(squares / rounds[entry] ** 2, blocks, means=len(own))
        is_slow = any(entry in parts[n].too_slow for n, _ in own)
        standings.append(Standing(entry, strength[entry], error, blocks, rounds[entry], is_slow))
    return standings
