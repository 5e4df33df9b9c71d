"""Who is seated, their scores and purses, the rounds played and the series.

A match has no screen and no file. No method leaves it in a state that cannot be saved.
"""

from collections.abc import Iterable, Sequence

from ..core.rules import UNIT
from ..game.snapshot import Score
from .participant import Participant
from .setup import Known, SeatSetup, Setup, checked

STARTING_UNITS = 100


class Match:
    def __init__(self, setup: Setup, bankroll: int = STARTING_UNITS) -> None:
        self.rules = setup.rules
        self.length = setup.length
        self.is_coached = setup.is_coached
        self.large_table = setup.large_table
        self.bankroll = bankroll  # The units that each person starts with.
        self.participants: list[Participant] = []  # Those who are seated are in their seats' order.
        self.waiting: Setup | None = None  # For the next deal.
        self.rounds = 0
        self.is_in_round = False  # A round has been dealt, and not finished.
        self.has_person_answered = False  # In that round.
        self.asks_count = True  # The coach does, every few rounds.
        self.counts_asked = self.counts_right = 0
        self.folder = ""  # Where the bots' files are looked for.
        self._seat(setup.seats)

    @property
    def seated(self) -> list[Participant]:
        return [one for one in self.participants if one.is_seated]

    @property
    def people(self) -> list[Participant]:
        return [one for one in self.seated if one.bot is None]

    @property
    def known(self) -> Known:
        return {one.name: one.bot for one in self.participants}

    def named(self, name: str) -> Participant:
        return next(one for one in self.participants if one.name == name)

    @property
    def scores(self) -> list[Score]:
        return [one.score for one in self.participants]

    @property
    def is_over(self) -> bool:
        return self.length is not None and self.rounds >= self.length

    @property
    def is_unfinished(self) -> bool:
        """A game with no set length has no end to reach."""
        return self.length is not None and not self.is_over

    @property
    def leaders(self) -> list[Participant]:
        """Without bets, a net is wins less losses. Only those who have played can lead."""
        players = [one for one in self.participants if one.score.has_played] or self.participants
        best = max(one.net for one in players)
        return [one for one in players if one.net == best]

    @property
    def setup(self) -> Setup:
        """How the table will be set for the next deal."""
        return self.waiting or self.setup_in_play

    @property
    def setup_in_play(self) -> Setup:
        seats = tuple(SeatSetup(one.name, one.bot) for one in self.seated)
        return Setup(seats, self.rules, self.length, self.is_coached, self.large_table)

    def change(self, setup: Setup) -> None:
        """Make the changes that disturb no card, and keep the others for the next deal.

        If the setup cannot be played, raise InputError and change nothing.
        """
        setup = checked(setup, self.known)
        new_names = {self.named(seat.old_name): seat.name for seat in setup.seats if seat.old_name}
        for person, name in new_names.items():
            person.name = name
        if setup.is_coached and not self.is_coached:
            self.asks_count = True
        self.is_coached = setup.is_coached
        self.large_table = setup.large_table
        if not self._needs_new_match(setup):
            self.length = setup.length
        setup = setup._replace(seats=tuple(SeatSetup(seat.name, seat.bot) for seat in setup.seats))
        self.waiting = None if setup == self.setup_in_play else setup

    def _needs_new_match(self, setup: Setup) -> bool:
        """A match in play can be made longer or shorter. Any other is a new one."""
        if setup.rules != self.rules or self.is_over:
            return True
        if setup.length in (None, self.length):
            return False
        if self.is_unfinished:
            return (setup.length or 0) <= self.rounds
        return self.rounds > 0

    @property
    def may_deal_again(self) -> bool:
        """Only a game's first deal can be taken back, and only until a person has answered."""
        is_first_round = self.rounds == 0 and not any(one.matches_won for one in self.participants)
        return is_first_round and not self.has_person_answered

    def for_next_deal(self) -> "Match":
        """Make the changes that were waiting, and return the match that is to be dealt.

        That is a new one after new rules or the end of this one. This one then keeps its scores.
        """
        setup, self.waiting = self.setup, None
        if self._needs_new_match(setup):
            return self._next_in_series(setup)
        self._seat(setup.seats)
        return self

    def _next_in_series(self, setup: Setup) -> "Match":
        match = Match(setup._replace(seats=()), self.bankroll)
        match.folder = self.folder
        match.asks_count = self.asks_count
        match.counts_asked = self.counts_asked
        match.counts_right = self.counts_right
        for old in self.participants:
            new = Participant(old.name, old.bot, match.starting_purse(old.bot))
            new.bet = old.bet
            new.matches_won = old.matches_won
            match.participants.append(new)
        match._seat(setup.seats)
        return match

    def _seat(self, seats: Sequence[SeatSetup]) -> None:
        """Whoever leaves keeps their line in the standings, unless it has nothing on it."""
        others = {one.name: one for one in self.participants}
        seated = []
        for name, bot, _ in seats:
            newcomer = Participant(name, bot, self.starting_purse(bot))
            seated.append(others.pop(name, newcomer))
        if seated == self.seated:
            return
        away = [one for one in others.values() if one.score.has_played or one.matches_won]
        self.participants = away + seated
        for one in self.participants:
            one.is_seated = one in seated

    def starting_purse(self, bot: str | None) -> int | None:
        return self.bankroll * UNIT if self.rules.betting and bot is None else None

    def refill(self, person: Participant) -> None:
        person.purse = self.starting_purse(person.bot)

    def start_round(self) -> None:
        self.is_in_round = True
        self.has_person_answered = False

    def end_round(self, results: Iterable[tuple[Score, int]]) -> None:
        """Take each player's score for the round alone, with their bet."""
        for score, bet in results:
            self.named(score.name).add_round(score, bet)
        self.rounds += 1
        self.is_in_round = self.has_person_answered = False
        if self.is_over:
            for winner in self.leaders:
                winner.matches_won += 1
