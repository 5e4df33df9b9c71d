"""The keys of `watch`. They are pressed on one thread, and hold the game on another."""

import threading

from ..core.errors import Leave
from ..game.events import Moment
from .display import Pace

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, float("inf"))
RESULT_CARDS = 4  # The results stay up as long as this many cards would.


class WatchControls:
    def __init__(self, pace: Pace) -> None:
        self._pace = pace if pace.card else Pace()  # So that even --delay 0 can be slowed down.
        self._gear = SPEEDS.index(1) if pace.card else len(SPEEDS) - 1
        self._changed = threading.Condition()
        self._is_paused = self._is_off = False
        self._has_room = True
        self._steps = 0  # Rounds to finish although paused.

    @property
    def is_flat_out(self) -> bool:
        return self._gear == len(SPEEDS) - 1

    @property
    def is_holding(self) -> bool:
        return (self._is_paused and not self._steps) or not self._has_room

    @property
    def keys(self) -> dict[str, str]:
        speed = "flat out" if self.is_flat_out else f"x{SPEEDS[self._gear]}"
        space = "resume" if self._is_paused else "pause"
        return {"Space": space, "N": "step one round", "+/-": f"speed ({speed})", "Q": "stop"}

    def press(self, key: str, has_room: bool) -> None:
        with self._changed:
            if key == " ":
                self._is_paused, self._steps = not self._is_paused, 0
            elif key in ("n", "s", ".", "\n"):
                self._is_paused, self._steps = True, self._steps + 1
            elif key in ("+", "="):
                self._gear = min(self._gear + 1, len(SPEEDS) - 1)
            elif key in ("-", "_"):
                self._gear = max(self._gear - 1, 0)
            elif has_room == self._has_room:
                return
            self._has_room = has_room
            self._changed.notify_all()

    def switch_off(self) -> None:
        with self._changed:
            self._is_off = True
            self._changed.notify_all()

    def hold(self, step: Moment | None) -> None:
        """Called by the game after a step, or with None after a round. It returns to go on."""
        seconds = RESULT_CARDS * self._pace.card if step is None else self._pace.after(step)
        with self._changed:
            if step is None and self._steps:
                self._steps -= 1
            if not (self.is_flat_out or self.is_holding or self._is_off):
                self._changed.wait(seconds / SPEEDS[self._gear])
            self._changed.wait_for(lambda: self._is_off or not self.is_holding)
            if self._is_off:
                raise Leave
