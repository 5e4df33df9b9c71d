"""Who is seated, their scores and purses, the rounds played and the series.

A match has no screen and no file. No method leaves it in a state that cannot be saved.
"""

from collections.abc import Iterable, Sequence

from ...core.player import Action
from ...core.rules import MIN_BET, UNIT
from ...core.snapshot import Score
from ...core.standings import Merit, Standing, in_order, merit_by_net, places_by
from .participant import Exit, Participant
from .setup import Known, SeatSetup, Setup, checked
from .shoe_state import ShoeState

STARTING_UNITS = 100
# In a knockout, the smallest bet starts at a share of the purse, and doubles every few rounds.
FIRST_BETS_IN_A_PURSE = 20
ROUNDS_FOR_EACH_RISE = 4
KNOCKOUT_BET_LIMIT = 10**16  # In effect none: no purse that can be saved holds more.

Answer = Action | bool | int  # A decision, whether to insure, or a bet.


class Match:
    def __init__(self, setup: Setup, bankroll: int = STARTING_UNITS) -> None:
        self.rules = setup.rules
        self.length = setup.length
        self.is_knockout = setup.is_knockout
        self.is_coached = setup.is_coached
        self.large_table = setup.large_table
        self.bankroll = bankroll  # The units that each person starts with.
        self.participants: list[Participant] = []  # Those who are seated are in their seats' order.
        self.waiting: Setup | None = None  # For the next deal.
        self.rounds = 0
        self.shoe: ShoeState | None = None  # Before the round in progress, or before the next.
        self.answers: list[Answer] | None = None  # Everyone's, in the round in progress.
        self.has_person_answered = False  # In that round.
        self.was_cut_short = False  # By an old release, which did not save the round.
        self.strategy: str | None = None  # The player that the coach goes by, if not the odds.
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
    def playing(self) -> list[Participant]:
        """Those who are dealt in."""
        return [one for one in self.seated if not one.went_out]

    @property
    def known(self) -> Known:
        return {one.name: one.bot for one in self.participants}

    def named(self, name: str) -> Participant:
        return next(one for one in self.participants if one.name == name)

    @property
    def scores(self) -> list[Score]:
        return [one.score for one in self.participants]

    @property
    def is_in_round(self) -> bool:
        return self.answers is not None

    @property
    def has_end(self) -> bool:
        """Without one, play goes on until people stop."""
        return self.is_knockout or self.length is not None

    @property
    def is_over(self) -> bool:
        if self.is_knockout:
            return len(self.playing) < 2
        return self.length is not None and self.rounds >= self.length

    @property
    def is_unfinished(self) -> bool:
        return self.has_end and not self.is_over

    @property
    def smallest_bet(self) -> int:
        """In a knockout's round in progress, or in its next."""
        return self.smallest_bet_in(self.rounds + 1)

    def smallest_bet_in(self, round_number: int) -> int:
        rises = min((round_number - 1) // ROUNDS_FOR_EACH_RISE, KNOCKOUT_BET_LIMIT.bit_length())
        return max(self.bankroll // FIRST_BETS_IN_A_PURSE, MIN_BET) << rises

    @property
    def standings(self) -> list[Standing]:
        places = places_by([self._merit(one) for one in self.participants])
        standings = []
        for place, one in zip(places, self.participants, strict=True):
            standing = Standing(place, one.score, not one.is_seated, one.matches_won)
            if self.is_knockout:
                standing = standing._replace(purse=(one.purse or 0) / UNIT)
            if one.went_out:
                standing = standing._replace(out_in_round=one.went_out.round_number)
            standings.append(standing)
        return in_order(standings)

    def _merit(self, one: Participant) -> Merit:
        """In a knockout, those still in come first, then those who are out, then any who left."""
        if not self.is_knockout:
            return merit_by_net(one.score)
        if one.went_out:
            return 1, *one.went_out
        return 2 if one.is_seated else 0, one.purse or 0

    @property
    def leaders(self) -> list[Participant]:
        return [self.named(one.score.name) for one in self.standings if one.place == 1]

    @property
    def setup(self) -> Setup:
        """How the table will be set for the next deal."""
        return self.waiting or self.setup_in_play

    @property
    def setup_in_play(self) -> Setup:
        seats = tuple(SeatSetup(one.name, one.bot) for one in self.seated)
        return Setup(
            seats, self.rules, self.length, self.is_coached, self.large_table, self.is_knockout
        )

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
        if setup.rules != self.rules or setup.is_knockout != self.is_knockout or self.is_over:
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
        if self.is_in_round:  # It was saved half-way, and comes first.
            return self
        setup, self.waiting = self.setup, None
        if self._needs_new_match(setup):
            return self._next_in_series(setup)
        self._seat(setup.seats)
        self._count_win()
        return self

    def _next_in_series(self, setup: Setup) -> "Match":
        match = Match(setup._replace(seats=()), self.bankroll)
        match.folder = self.folder
        match.strategy = self.strategy
        match.asks_count = self.asks_count
        match.counts_asked = self.counts_asked
        match.counts_right = self.counts_right
        for old in self.participants:
            new = Participant(old.name, old.bot, match.starting_purse(old.bot))
            if not self.is_knockout:  # There, the last bet was often all that they had.
                new.bet = old.bet
            new.matches_won = old.matches_won
            match.participants.append(new)
        match._seat(setup.seats)
        return match

    def _seat(self, seats: Sequence[SeatSetup]) -> None:
        """Whoever leaves keeps their line in the standings, unless it has nothing on it."""
        others = {one.name: one for one in self.participants}
        purses = [one.purse for one in self.playing if one.purse is not None]
        seated = []
        for name, bot, _ in seats:
            is_new = name not in others
            one = others.pop(name, Participant(name, bot, self.starting_purse(bot)))
            if self.is_knockout and purses:
                if is_new:
                    one.purse = min(purses)
                elif not one.is_seated:  # Or leaving would be sitting out.
                    one.purse = min(one.purse or 0, *purses)
            seated.append(one)
        if seated == self.seated:
            return
        away = [one for one in others.values() if one.score.has_played or one.matches_won]
        self.participants = away + seated
        for one in self.participants:
            one.is_seated = one in seated

    def starting_purse(self, bot: str | None) -> int | None:
        has_purse = self.rules.betting and (bot is None or self.is_knockout)
        return self.bankroll * UNIT if has_purse else None

    def refill(self, person: Participant) -> None:
        person.purse = self.starting_purse(person.bot)

    def start_round(self, shoe: ShoeState) -> None:
        self.shoe = shoe
        self.answers = []
        self.was_cut_short = False

    def keep_answer(self, number: int, answer: Answer) -> None:
        """`number` answers have come before it in this round."""
        self.answers = [*(self.answers or [])[:number], answer]

    def call_off_round(self) -> None:
        self.shoe = self.answers = None
        self.has_person_answered = False

    def end_round(self, results: Iterable[tuple[Score, int]], shoe: ShoeState) -> None:
        """Take each player's score for the round alone, with their bet."""
        self.rounds += 1
        for score, bet in results:
            one = self.named(score.name)
            purse_before = one.purse or 0
            one.add_round(score, bet)
            if self.is_knockout and one.is_broke:
                one.went_out = Exit(self.rounds, purse_before)
        self.shoe = shoe
        self.answers = None
        self.has_person_answered = False
        self._count_win()

    def _count_win(self) -> None:
        if self.is_over:
            for winner in self.leaders:
                winner.matches_won += 1
