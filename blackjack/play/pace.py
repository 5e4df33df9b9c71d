"""How long each moment of a round stays on the screen."""

from typing import NamedTuple

from ..core.snapshot import Moment

SLIP_SECONDS = 0.6  # A key this soon after a turn has passed was meant for the turn before.
# Where a key has itself passed the turn on, only that key is ignored, and for less long.
SECOND_TAP_SECONDS = 0.25


class Pace(NamedTuple):
    """Seconds between cards. By default a full table is dealt in two thirds of a second."""

    deal: float = 0.04
    card: float = 0.4

    @classmethod
    def of(cls, delay: float | None) -> "Pace":
        return cls() if delay is None else cls(delay, delay)

    def after(self, step: Moment) -> float:
        if step == "deal":
            return self.deal
        return self.card / 2 if step == "turn" else self.card
