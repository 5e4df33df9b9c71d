"""The keys of `watch`: pause, step, speed and the choice of table."""

from ..core.snapshot import Moment
from ..play.pace import Pace
from ..screen.table_view import switch_label

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, float("inf"))
RESULT_CARDS = 4  # The results stay up as long as this many cards would.


class WatchControls:
    def __init__(self, pace: Pace) -> None:
        self._pace = pace if pace.card else Pace()  # So that even --delay 0 can be slowed down.
        self._speed = SPEEDS.index(1) if pace.card else len(SPEEDS) - 1
        self._is_paused = False
        self.is_table_large = True
        self._steps = 0  # Rounds to finish although paused.

    @property
    def is_flat_out(self) -> bool:
        return self._speed == len(SPEEDS) - 1

    @property
    def is_holding(self) -> bool:
        return self._is_paused and not self._steps

    @property
    def keys(self) -> dict[str, str]:
        speed = "flat out" if self.is_flat_out else f"x{SPEEDS[self._speed]}"
        space = "resume" if self._is_paused else "pause"
        keys = {"Space": space, "N": "step one round", "+/-": f"speed ({speed})"}
        return keys | {"Z": switch_label(self.is_table_large), "Q": "stop"}

    def press(self, key: str) -> None:
        if key == " ":
            self._is_paused, self._steps = not self._is_paused, 0
        elif key in ("n", "s", ".", "\n"):
            self._is_paused, self._steps = True, self._steps + 1
        elif key == "z":
            self.is_table_large = not self.is_table_large
        elif key in ("+", "="):
            self._speed = min(self._speed + 1, len(SPEEDS) - 1)
        elif key in ("-", "_"):
            self._speed = max(self._speed - 1, 0)

    def end_round(self) -> None:
        self._steps = max(self._steps - 1, 0)

    def seconds_after(self, moment: Moment | None) -> float:
        """The pause after a step, or with None after a round."""
        seconds = RESULT_CARDS * self._pace.card if moment is None else self._pace.after(moment)
        return seconds / SPEEDS[self._speed]
