"""Who is seated, their scores and purses, the rounds played and the series.

A match has no screen and no file. No method leaves it in a state that cannot be saved.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from ...core.player import Action
from ...core.rules import UNIT
from ...core.snapshot import Score
from ...core.standings import Merit, Standing, in_order, merit_by_net, places_by
from .last_round import LastRound
from .participant import Holdings, Participant, names_of
from .setup import Known, SeatSetup, Setup, checked
from .shoe_state import ShoeState

STARTING_UNITS = 100

Answer = Action | bool | int  # A decision, whether to insure, or a bet.


# What comes next: a round, a word from the coach, a look at a match's last round, or "Play again?"
Stage = Literal["round", "coach", "last look", "play again"]


class Match:
    """It lasts for a set number of rounds, or until people stop. A `Knockout` ends differently."""

    keeps_bets_for_rematch = True
    offers_fresh_start = True  # To a person who is broke.
    offers_bet_for_all = True
    offers_sitting_out = True  # Among the keys. A bet of 0 is taken either way.

    def __init__(self, setup: Setup, bankroll: int = STARTING_UNITS) -> None:
        self.rules = setup.rules
        self.length = setup.length
        self.is_coached = setup.is_coached
        self.large_table = setup.large_table
        self.bankroll = bankroll  # The units that each person starts with.
        self.participants: list[Participant] = []  # Those who are seated are in their seats' order.
        self.waiting: Setup | None = None  # For the next deal.
        self.rounds = 0
        self.stage: Stage = "round"
        self.shoe: ShoeState | None = None  # Before the round in progress, or before the next.
        self.last_round: LastRound | None = None  # Until the next one starts.
        self.answers: list[Answer] | None = None  # Everyone's, in the round in progress.
        self.has_person_answered = False  # In that round.
        self.was_cut_short = False  # By an old release, which did not save the round.
        self.strategy: str | None = None  # The player that the coach goes by, if not the odds.
        self.asks_count = True  # The coach does, every few rounds.
        self.counts_asked = self.counts_right = 0
        self.folder = ""  # Where the bots' files are looked for.
        self.seat(setup.seats)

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
    def in_betting_order(self) -> list[Participant]:
        """For the round in progress, or for the next."""
        return self.playing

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
        return self.length is not None

    @property
    def is_over(self) -> bool:
        return self.length is not None and self.rounds >= self.length

    @property
    def is_unfinished(self) -> bool:
        return self.has_end and not self.is_over

    @property
    def is_reviewed(self) -> bool:
        """Whether luck and mistakes are counted. The lab game does without, until it is asked."""
        return self.is_coached or self.has_end or self.rules.betting

    @property
    def kind(self) -> str:
        return self.rules.name

    @property
    def smallest_bet(self) -> int | None:
        """What everyone must bet in the round in progress, or in the next, if they must."""
        return None

    @property
    def bet_limit(self) -> int:
        return self.rules.max_bet

    def rise_in_bets(self) -> str:
        """For the table to hear before a round."""
        return ""

    def bet_phrases(self, round_number: int) -> list[str]:
        """For the foot of the standings."""
        return []

    @property
    def standings(self) -> list[Standing]:
        places = places_by([self._merit(one) for one in self.participants])
        return in_order(list(map(self._standing, places, self.participants)))

    def _standing(self, place: int, one: Participant) -> Standing:
        return Standing(
            place,
            one.score,
            is_away=not one.is_seated,
            has_given_up=self._has_given_up(one),
            has_missed_a_round=one.has_missed_a_round,
            matches_won=one.matches_won,
        )

    def _has_given_up(self, one: Participant) -> bool:
        return self.has_end and not one.is_seated

    def _merit(self, one: Participant) -> Merit:
        return not self._has_given_up(one), *self._result(one)

    def _result(self, one: Participant) -> Merit:
        return merit_by_net(one.score)

    def what_decided(self) -> list[str]:
        """Each reason why the winner won that the figures do not make plain."""
        winner, reasons = self.leaders[0], []
        gone = [one for one in self.participants if self._has_given_up(one)]
        gone = [one for one in gone if self._result(one) >= self._result(winner)]
        if gone:
            reasons.append(f"{names_of(gone)} left the table, and so cannot win.")
        absent = [one for one in self.seated if not one.score.has_played]
        if absent and winner.score.has_played and winner.net <= 0:
            reasons.append(f"{names_of(absent)} played no hand, and so cannot win.")
        return reasons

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
        if not self.needs_new_match(setup):
            self.length = setup.length
        setup = setup._replace(seats=tuple(SeatSetup(seat.name, seat.bot) for seat in setup.seats))
        self.waiting = None if setup == self.setup_in_play else setup

    def needs_new_match(self, setup: Setup) -> bool:
        """A match in play can be made longer or shorter. Any other is a new one."""
        if self.is_over or not setup._replace(length=self.length).is_same_game_as(
            self.setup_in_play
        ):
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

    def seat(self, seats: Sequence[SeatSetup]) -> None:
        """Whoever leaves keeps their line in the standings, unless it has nothing on it."""
        others = {one.name: one for one in self.participants}
        seated = []
        for name, bot, _ in seats:
            one = others.pop(name, Participant(name, bot, self.starting_purse(bot)))
            seated.append(one)
        if seated == self.seated:
            return
        away = [one for one in others.values() if self._keeps_line(one)]
        self.participants = away + seated
        for one in self.participants:
            one.is_seated = one in seated
        for one in self.latecomers:
            self._bring_down_to_last_place(one)

    def _keeps_line(self, one: Participant) -> bool:
        was_in_match = self.has_end and one.seated_until
        return bool(one.score.has_played or one.matches_won or was_in_match)

    @property
    def latecomers(self) -> list[Participant]:
        """Those who are to be dealt in after missing the last round of a match with a winner."""
        return [one for one in self.playing if self.has_end and one.seated_until < self.rounds]

    def _bring_down_to_last_place(self, latecomer: Participant) -> None:
        """Most rounds are lost, so otherwise it would pay to be away."""
        latecomer.has_missed_a_round = True
        latecomer.holdings_before_absence = latecomer.holdings_before_absence or latecomer.holdings
        latecomer.net, latecomer.purse = self.holdings_after_absence(latecomer)

    def holdings_after_absence(self, absent: Participant) -> Holdings:
        """The lowest net and the smallest purse of those still playing, or their own if less."""
        net, purse = absent.holdings
        for one in self.participants:
            if one.seated_until == self.rounds and not one.went_out:
                net = min(net, one.net)
                if purse is not None and one.purse is not None:
                    purse = min(purse, one.purse)
        return Holdings(net, purse)

    def make_waiting_changes(self) -> None:
        """Between two rounds of this match. Someone who leaves can end it."""
        self.seat(self.setup.seats)
        self.waiting = None
        self._end_if_over()

    def starting_purse(self, bot: str | None) -> int | None:
        return self.bankroll * UNIT if self.rules.betting and bot is None else None

    def refill(self, person: Participant) -> None:
        person.purse = self.starting_purse(person.bot)

    def start_round(self, shoe: ShoeState) -> None:
        self.shoe = shoe
        self.last_round = None
        self.answers = []
        self.was_cut_short = False

    def call_off_round(self, shoe: ShoeState) -> None:
        self.shoe = shoe
        self.answers = None
        self.has_person_answered = False

    def end_round(self, results: Iterable[tuple[Score, int]], shoe: ShoeState) -> None:
        """Take each player's score for the round alone, with their bet."""
        self.rounds += 1
        for one in self.seated:
            one.seated_until = self.rounds
            one.holdings_before_absence = None
        for score, bet in results:
            self._add_round(self.named(score.name), score, bet)
        self.shoe = shoe
        self.answers = None
        self.has_person_answered = False
        self._end_if_over()
        self.stage = "coach"

    def _add_round(self, one: Participant, score: Score, bet: int) -> None:
        one.add_round(score, bet)

    def _end_if_over(self) -> None:
        if self.is_over:
            self.stage = "play again"
            for winner in self.leaders:
                winner.matches_won += 1
