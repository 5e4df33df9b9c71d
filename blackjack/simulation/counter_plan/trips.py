"""How a few hours may end. Large bets come in runs, so a bell curve will not do for this.

Each trip is pieced together from the survey's own shoes, picked at random.
"""

from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from ...core.rules import UNIT
from .count_survey import PlayedShoe

TRIPS = 10_000
LONGEST_TRIP = 50_000  # Rounds.


class _PricedShoe(NamedTuple):
    nets: Sequence[float]  # After each round.
    lowest: float


class Trips:
    def __init__(
        self, shoes: Sequence[PlayedShoe], bets: Sequence[float], win: float, seed: int
    ) -> None:
        """`bets` is by row. The shoes' own luck is spread over them, so that a round wins `win`."""
        net = staked = 0.0
        for shoe in shoes:
            for row, gain in zip(shoe.rows, shoe.gains, strict=True):
                net += bets[row] * gain / UNIT
                staked += bets[row]
        rounds = sum(len(shoe.rows) for shoe in shoes)
        luck = (net - win * rounds) / (staked or 1)
        self._shoes = []
        for shoe in shoes:
            pairs = zip(shoe.rows, shoe.gains, strict=True)
            nets = array("d", accumulate(bets[row] * (gain / UNIT - luck) for row, gain in pairs))
            self._shoes.append(_PricedShoe(nets, min(nets)))
        # That moves every net a little. Within this of a mark, it is really on the mark.
        self._margin = min(filter(None, bets)) / 4
        self._random = Random(f"{seed}/trips")

    def broke_and_ahead(self, money: float, rounds: int) -> tuple[float, float]:
        """The chances of losing all the money on the way, and of coming home with more."""
        broke = ahead = 0
        for net, lowest in self._trips(rounds):
            if lowest <= self._margin - money:
                broke += 1
            elif net > self._margin:
                ahead += 1
        return broke / TRIPS, ahead / TRIPS

    def share_between(self, low: float, high: float, rounds: int) -> float:
        return sum(low <= net <= high for net, _ in self._trips(rounds)) / TRIPS

    def _trips(self, rounds: int) -> Iterator[tuple[float, float]]:
        """Each trip's net at its end, and the lowest that it has been."""
        for _ in range(TRIPS):
            net = lowest = 0.0
            left = rounds
            while left:
                nets, shoes_lowest = self._random.choice(self._shoes)
                if len(nets) > left:
                    nets = nets[:left]
                    shoes_lowest = min(nets)
                lowest = min(lowest, net + shoes_lowest)
                net += nets[-1]
                left -= len(nets)
            yield net, lowest
