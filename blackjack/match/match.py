"""Everyone who has sat down, how they stand, and the match that they are playing.

This is what a saved game holds. Money is in tenths of a unit.
"""

from ..core.errors import InputError
from ..core.player import in_units
from ..core.rules import LAB, MAX_OPPONENTS, MIN_BET, UNIT, Rules
from ..core.seat import distinct_name
from ..game.luck_and_mistakes import LuckAndMistakes
from ..game.snapshot import Score
from ..text.width import printable

STARTING_UNITS = 100
MAX_PARTICIPANTS = 100
MAX_NAME = 500
STANDINGS_FULL = f"The standings are full, with {MAX_PARTICIPANTS} names."


class Participant:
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
        self.record = LuckAndMistakes()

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


class Scoreboard:
    def __init__(
        self, rules: Rules, length: int | None = None, bankroll: int = STARTING_UNITS
    ) -> None:
        self.rules = rules
        self.length = length  # The rounds in a match. With None, play goes on until people stop.
        self.bankroll = bankroll
        self.rounds = 0
        self.participants: list[Participant] = []  # In the order of their seats.
        self.counts_asked = self.counts_right = 0  # By the coach.
        self.folder = ""  # Where the bots' files are looked for.
        self.is_coached = False
        self.asks_count = True  # The coach does, every few rounds.
        self.is_cut_short = False  # A round has been dealt, and not finished.

    def add(self, name: str, bot: str | None = None) -> Participant:
        participant = Participant(
            distinct_name(name[:MAX_NAME], [participant.name for participant in self.participants]),
            bot,
        )
        participant.purse = self.starting_purse(participant)
        self.participants.append(participant)
        return participant

    def seat_by_name(self, name: str, bot: str | None = None) -> Participant:
        """Seat someone in the last seat. Whoever has left under that name gets their line back."""
        for participant in self.participants:
            is_theirs = same_name(participant.name, name) and bot in (None, participant.bot)
            if is_theirs and not participant.is_seated:
                self.participants.remove(participant)
                self.participants.append(participant)
                participant.is_seated = True
                return participant
        if len(self.participants) == MAX_PARTICIPANTS:
            raise InputError(STANDINGS_FULL)
        return self.add(name, bot)

    def unseat(self, participant: Participant) -> None:
        """Their line stays in the standings, unless they never played."""
        participant.is_seated = False
        if not (participant.score.has_played or participant.matches_won):
            self.participants.remove(participant)

    def starting_purse(self, participant: Participant) -> int | None:
        return self.bankroll * UNIT if self.rules.betting and participant.bot is None else None

    @property
    def seated(self) -> list[Participant]:
        return [participant for participant in self.participants if participant.is_seated]

    @property
    def people(self) -> list[Participant]:
        return [participant for participant in self.seated if participant.bot is None]

    @property
    def scores(self) -> list[Score]:
        return [participant.score for participant in self.participants]

    @property
    def is_over(self) -> bool:
        return self.length is not None and self.rounds >= self.length

    @property
    def is_unfinished_match(self) -> bool:
        return self.length is not None and not self.is_over

    @property
    def leaders(self) -> list[Participant]:
        """Without bets, a net is wins less losses. Only those who have played can lead."""
        players = [
            participant for participant in self.participants if participant.score.has_played
        ] or self.participants
        best = max(participant.net for participant in players)
        return [participant for participant in players if participant.net == best]

    def end_round(self) -> None:
        self.rounds += 1
        self.is_cut_short = False
        if self.is_over:
            for participant in self.leaders:
                participant.matches_won += 1

    def rematch(self) -> None:
        self.rounds = 0
        for participant in self.participants:
            participant.start_match(self.starting_purse(participant))


def seven_at_the_lab_table() -> Scoreboard:
    scoreboard = Scoreboard(LAB)
    for seat in range(1, MAX_OPPONENTS + 1):
        scoreboard.add(f"P{seat}")
    return scoreboard


def tidy_name(name: str) -> str:
    """A name as it was typed, without stray spaces or characters that cannot be shown."""
    return " ".join(printable(name).split())


def name_key(name: str) -> str:
    """Names that differ only in capitals or spaces belong to the same person."""
    return tidy_name(name).casefold()


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)
