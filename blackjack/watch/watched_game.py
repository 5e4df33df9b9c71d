"""Computer players competing at a table that people watch. One that fails is benched."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import pvariance

from ..core.cards import Card
from ..core.errors import InputError, PlayerError
from ..core.player import Player
from ..core.round import play_round
from ..core.rules import Rules
from ..core.seat import Seat, distinct_name
from ..core.snapshot import Score, score_of
from ..core.standings import ranked
from ..core.table import Step, Table
from ..screen.standings import NAME_WIDTH
from ..strategy.luck import Luck
from ..text.rules import why_no_luck
from ..text.width import shorten
from ..text.words import money, signed


class WatchedGame:
    def __init__(self, rules: Rules, seed: int, top: Sequence[Card] = ()) -> None:
        self.table = Table(rules, seed, top)
        self.rounds_played = 0
        self.seats: list[Seat] = []  # Everyone's, including those who are waiting or benched.
        self.benched: dict[str, str] = {}  # The reason, by name.
        self.faults: list[PlayerError] = []
        self._queue: list[Seat] = []  # The first of these play the next round.
        self._unmade: dict[Seat, Callable[[], Player]] = {}
        self._luck = None if why_no_luck(rules) else Luck(self.table, [])
        self._lucks: dict[str, float] = {}
        self._deals: Counter[Seat] = Counter()  # In the arena, how often each has been the dealer.

    def add(self, name: str, make: Callable[[], Player]) -> None:
        """The player is made when it first sits down, because each may need a process."""
        name = distinct_name(name, [one.name for one in self.seats])
        seat = self.table.new_seat(Player(), name)
        self._unmade[seat] = make
        self.seats.append(seat)
        self._queue.append(seat)

    def fill_seats(self) -> None:
        """Make those who play the next round. One that cannot be made is benched."""
        size = self.table.rules.table_sizes[-1]
        while due := [seat for seat in self._queue[:size] if seat in self._unmade]:
            seat = due[0]
            try:
                seat.player = self._unmade.pop(seat)()
                seat.is_told_of_cards = seat.has("card_received")
            except InputError as error:
                self.benched[seat.name] = str(error)
                self._queue.remove(seat)

    @property
    def can_go_on(self) -> bool:
        return len(self._queue) >= self.table.rules.table_sizes[0]

    @property
    def scores(self) -> list[Score]:
        return [score_of(seat) for seat in self.seats]

    def play_round(self) -> Iterator[Step]:
        """With more players than seats, they take turns. A round that a fault spoils is void."""
        table = self.table
        self.fill_seats()
        if not self.can_go_on:
            table.is_settled = False
            return
        size = table.rules.table_sizes[-1]
        table.arrange(self._queue[:size])
        table.round_number = self.rounds_played
        if table.rules.player_deals:
            table.fixed_dealer = min(table.seats, key=self._deals.__getitem__)
        if self._luck:
            self._luck.of = dict.fromkeys(table.seats, 0.0)
        try:
            for step in play_round(table):
                if self._luck:
                    self._luck.follow([step])
                yield step
        except PlayerError as error:
            self._bench(error)
        if table.is_settled:
            self.rounds_played += 1
            self._deals[table.dealer] += 1
            for seat, luck in self._luck.of.items() if self._luck else ():
                self._lucks[seat.name] = self._lucks.get(seat.name, 0.0) + luck
            if len(self._queue) > size:
                self._queue = self._queue[size:] + self._queue[:size]
        elif self._luck:
            self._luck = Luck(table, [])

    def _bench(self, error: PlayerError) -> None:
        self.faults.append(error)
        self.benched[error.player] = error.summary
        self._queue = [seat for seat in self._queue if seat.name != error.player]

    def about_luck(self) -> list[str]:
        """How much of the result was luck."""
        scores = [score for score in self.scores if score.name in self._lucks]
        if not scores:
            return [why_no_luck(self.table.rules) or ""]
        skill = {score.name: float(score.net) - self._lucks[score.name] for score in scores}
        names = shorten([score.name for score in scores], NAME_WIDTH)
        winner = ranked(scores)[0].score
        luck = f"{signed(self._lucks[winner.name])} of the {money(winner.net, '+')}"
        lines = [f"Luck gave {names[winner.name]} {luck}."]
        from_luck, from_skill = pvariance(self._lucks.values()), pvariance(skill.values())
        if from_luck:
            share = from_luck / (from_luck + from_skill)
            lines.append(f"Luck made about {share:.0%} of the differences between the players.")
            lines.append(f"Without luck, {names[max(skill, key=skill.__getitem__)]} leads.")
        return lines
