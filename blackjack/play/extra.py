"""What can be attached to a game from outside: extras, and computer players.

The game knows them only by these methods. `cli/` chooses which are attached.
"""

from ..core.player import Player, View
from ..core.rules import Rules
from ..core.table import Step
from ..screen.question import Option
from .match.match import Match
from .match.setup import Setup


class Extra:
    """Such as the hint, the coach or the menu. Each overrides the hooks that it needs."""

    def keys(self, view: View | None) -> list[Option]:
        """Its keys at a question. Each one's answer is a function, which does the key's job."""
        return []

    def follow(self, step: Step) -> None:
        """A step of the round has been shown."""

    def end_round(self) -> None:
        """The round is settled, or has been left unfinished."""

    def between_rounds(self) -> None:
        """The results are up, and it may ask something of its own."""

    def match_changed(self) -> None:
        """The match is whole: it stands at a question, or would go on to the next one."""

    def closing_lines(self) -> list[str]:
        """For the scrollback, when the game has ended."""
        return []


class Bots:
    """Where a table's computer players come from. This class itself has none."""

    def on_offer(self, rules: Rules) -> dict[str, str]:
        """Those that suit the rules, each with a line about it."""
        return {}

    def get_ready(self, match: Match) -> list[str]:
        """Make a match's players before it opens. Return what the table must be told of them."""
        return []

    def players_for(self, setup: Setup, folder: str) -> dict[str, Player]:
        """By their seats' names. Raise InputError if one of them cannot be made."""
        return {}

    def memory_of(self, player: Player) -> list[int]:
        """What it carries from one round to the next, as far as that can be saved."""
        return []

    def set_memory(self, player: Player, memory: list[int]) -> None:
        """With none, it is as at the start of a match."""
