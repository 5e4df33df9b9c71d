"""The computer players at a table that people are watching. Keys work even while one is stuck."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from ..core.player import Player
from ..core.rules import Rules
from ..players.catalogue import notices_for
from ..players.entry import Entry, file_notices
from ..players.hand_ins.unzip import Unzipper
from ..players.process.generators import seed_text
from ..players.process.parent import RunningPlayer
from ..players.process.processes import Processes
from ..text.width import printable
from .players_output import PlayersOutput
from .stuck_notice import StuckNotice


class TablePlayers:
    def __init__(self, seed: int, patience: float, may_load_slowly: bool = False) -> None:
        self.unzipper = Unzipper()
        self.output = PlayersOutput()
        self._seed = seed_text(seed)
        self._times_made: Counter[Path | None] = Counter()
        self._on_wait: Callable[[RunningPlayer], object] = StuckNotice()
        self._processes = Processes(
            on_output=self.output.write,
            has_keyboard=False,
            on_wait=lambda running: self._on_wait(running),
            patience=patience,
            may_load_slowly=may_load_slowly,
        )

    def make(self, entry: Entry) -> Player:
        return entry.make(self._processes, entry.seed_among_rivals(self._seed, self._times_made))

    def give_notices(self, entry: Entry, player: Player, rules: Rules) -> None:
        for notice in [*file_notices([entry]), *notices_for(player, rules)]:
            self.output.write(f"blackjack: {printable(notice)}\n")

    def use_window(self, wait_for: Callable[[str], object]) -> None:
        """Hold back what players print. While one is slow, call `wait_for` again and again."""
        self.output.hold_back()
        self._on_wait = lambda running: wait_for(str(running))

    def close(self) -> None:
        self._processes.end_all()
        self.output.show_what_was_held()
