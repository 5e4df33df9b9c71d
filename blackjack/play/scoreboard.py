"""A games night: everyone who has sat down, how they stand, and the match that they are playing.

It outlasts any one `Game`, and it is what a saved game holds. Money is in tenths of a unit.
"""

from ..core.player import in_units
from ..core.rules import MIN_BET, UNIT, Rules
from ..core.seat import distinct_name
from ..game.snapshot import Score
from ..strategy.play_record import PlayRecord

STARTING_UNITS = 100
MAX_GUESTS = 100
MAX_NAME = 500


class Guest:
    def __init__(self, name: str, bot: str | None = None) -> None:
        self.name = name
        self.bot = bot  # As it was written on the command line. None is a person.
        self.is_seated = True
        self.bet = MIN_BET
        self.matches_won = 0
        self.start_match(None)

    def start_match(self, purse: int | None) -> None:
        self.wins = self.losses = self.ties = self.net = 0
        self.streak = 0  # Rounds won in a row.
        self.purse = purse
        self.record = PlayRecord()

    def add_round(self, before: Score, after: Score) -> None:
        gain = int((after.net - before.net) * UNIT)
        self.wins += after.wins - before.wins
        self.losses += after.losses - before.losses
        self.ties += after.ties - before.ties
        self.net += gain
        self.streak = self.streak + 1 if gain > 0 else 0
        if self.purse is not None:
            self.purse += gain

    @property
    def score(self) -> Score:
        return Score(self.name, self.wins, self.losses, self.ties, in_units(self.net))


class Night:
    def __init__(
        self, rules: Rules, length: int | None = None, bankroll: int = STARTING_UNITS
    ) -> None:
        self.rules = rules
        self.length = length  # The rounds in a match. With None, play goes on until people stop.
        self.bankroll = bankroll
        self.rounds = 0
        self.guests: list[Guest] = []  # In the order of their seats.
        self.counts_asked = self.counts_right = 0  # By the coach.
        self.folder = ""  # Where the bots' files are looked for.

    def welcome(self, name: str, bot: str | None = None) -> Guest:
        guest = Guest(distinct_name(name[:MAX_NAME], [guest.name for guest in self.guests]), bot)
        guest.purse = self.starting_purse(guest)
        self.guests.append(guest)
        return guest

    def starting_purse(self, guest: Guest) -> int | None:
        return self.bankroll * UNIT if self.rules.betting and guest.bot is None else None

    @property
    def seated(self) -> list[Guest]:
        return [guest for guest in self.guests if guest.is_seated]

    @property
    def people(self) -> list[Guest]:
        return [guest for guest in self.seated if guest.bot is None]

    @property
    def scores(self) -> list[Score]:
        return [guest.score for guest in self.guests]

    @property
    def is_over(self) -> bool:
        return self.length is not None and self.rounds >= self.length

    @property
    def leaders(self) -> list[Guest]:
        """Without bets, a net is wins less losses. Only those who have played can lead."""
        players = [guest for guest in self.guests if guest.score.has_played] or self.guests
        best = max(guest.net for guest in players)
        return [guest for guest in players if guest.net == best]

    def end_round(self) -> None:
        self.rounds += 1
        if self.is_over:
            for guest in self.leaders:
                guest.matches_won += 1

    def rematch(self) -> None:
        self.rounds = 0
        for guest in self.guests:
            guest.start_match(self.starting_purse(guest))
