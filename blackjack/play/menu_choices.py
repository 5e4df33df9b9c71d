"""What the menu lets people choose, and what their choices do to the game."""

import os
import textwrap
from copy import deepcopy
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from ..core.errors import InputError
from ..core.rules import ARENA, CASINO, PRESETS, Rules
from ..core.seat import distinct_name
from ..drill.loop import Drill
from ..drill.progress_file import DEFAULT_NAME, ProgressFile
from ..drill.questions import Questions
from ..match.match import (
    MAX_NAME,
    MAX_PARTICIPANTS,
    STANDINGS_FULL,
    Participant,
    Scoreboard,
    tidy_name,
)
from ..match.saved_game import encode
from ..match.saver import readable_games
from ..players.directory import BUILT_IN, PlayerDirectory
from ..players.spec import BETTING_PLAYERS
from ..screen.cells import SMALL_WINDOW
from ..screen.console import Console
from ..strategy.odds.tree import why_no_odds

RULES_IN_BRIEF = {"lab": "Ace is 1", "casino": "with bets", "arena": "players deal"}
MOST_SEATS = ARENA.table_sizes[-1]


class SeatChoice(NamedTuple):
    name: str = ""  # An empty seat has none.
    bot: str | None = None
    participant: Participant | None = None  # Who had the seat when the menu was opened.

    @property
    def is_kept(self) -> bool:
        """Whether the same player stays in the seat, perhaps under a new name."""
        return bool(self.name and self.participant and self.participant.bot == self.bot)


class MenuChoices:
    def __init__(self, scoreboard: Scoreboard, own_file: Path | None, may_save: bool) -> None:
        self.may_save = may_save
        self.scoreboard = scoreboard
        self._seats = [SeatChoice(one.name, one.bot, one) for one in scoreboard.seated]
        self._seats += [SeatChoice()] * (MOST_SEATS - len(self._seats))
        self.rules = scoreboard.rules
        self.length = scoreboard.length
        self.is_coached = scoreboard.is_coached
        own = own_file.resolve() if own_file else None
        self.saved_games = [game for game in readable_games() if game.path.resolve() != own]
        self.to_resume: Path | None = None

    @property
    def seats(self) -> list[SeatChoice]:
        """The arena's eighth seat stays in view for as long as someone is in it."""
        return self._seats if self._seats[-1].name else self._seats[: self.rules.table_sizes[-1]]

    @property
    def rule_sets(self) -> dict[str, Rules]:
        """The table's own rules, with any options, stand in for their preset."""
        own = self.scoreboard.rules
        return {name: PRESETS[name] for name in RULES_IN_BRIEF} | {own.name: own}

    @property
    def computer_players(self) -> dict[str, str]:
        """Those that suit the rules, each with a line about it. No file is run to list it."""
        directory, players = PlayerDirectory(), {}
        for name in directory.names:
            if directory.is_file(name):
                players[name] = "From the players folder."
            elif self.rules.betting or not issubclass(BUILT_IN[name], BETTING_PLAYERS):
                players[name] = directory.describe(name)
        return players

    @property
    def learner(self) -> str:
        """The drill is for the first person at the table."""
        people = [seat.name for seat in self._seats if seat.name and not seat.bot]
        return people[0] if people else DEFAULT_NAME

    @property
    def drill_rules(self) -> Rules:
        return CASINO if why_no_odds(self.rules) else self.rules

    def run_drill(self, console: Console) -> None:
        try:
            file = ProgressFile(self.learner, self.drill_rules, self.may_save)
        except InputError as error:
            console.page(
                ["The drill cannot start.", "", *textwrap.wrap(str(error), SMALL_WINDOW[0])]
            )
            return
        Drill(Questions(self.drill_rules), file, console, Random()).run()

    def set_seat(self, index: int, name: str, bot: str | None = None) -> None:
        name = tidy_name(name)[:MAX_NAME]
        self._seats[index] = self._seats[index]._replace(name=name, bot=bot)

    def problem(self) -> str | None:
        """Why the table cannot be set like this, if it cannot."""
        taken = [seat for seat in self._seats if seat.name]
        sizes = self.rules.table_sizes
        if all(seat.bot for seat in taken):
            return "At least one seat needs a person. Type a name."
        if len(taken) not in sizes:
            return f"The {self.rules.name} table seats {sizes[0]} to {sizes[-1]} players."
        newcomers = [seat for seat in taken if not seat.is_kept]
        if len(self.scoreboard.participants) + len(newcomers) > MAX_PARTICIPANTS:
            return STANDINGS_FULL
        return None

    @property
    def starts_new_match(self) -> bool:
        """A match in play can be made longer or shorter. Any other is a new one."""
        old = self.scoreboard
        if self.rules != old.rules:
            return True
        if self.length in (None, old.length):
            return False
        if old.is_unfinished_match:
            return (self.length or 0) <= old.rounds
        return old.rounds > 0

    @property
    def needs_new_deal(self) -> bool:
        taken = [seat for seat in self._seats if seat.name]
        staying = [seat.participant if seat.is_kept else None for seat in taken]
        return bool(self.to_resume) or self.starts_new_match or staying != self.scoreboard.seated

    def apply_at_once(self) -> bool:
        """Make the changes that disturb no card, such as names. Return whether there were any."""
        scoreboard = self.scoreboard
        before = encode(scoreboard)
        renamed = {s.participant: s.name for s in self._seats if s.participant and s.is_kept}
        renamed = {one: name for one, name in renamed.items() if name != one.name}
        taken = [one.name for one in scoreboard.participants if one not in renamed]
        for participant, name in renamed.items():
            participant.name = distinct_name(name, taken)
            taken.append(participant.name)
        if self.is_coached and not scoreboard.is_coached:
            scoreboard.asks_count = True
        scoreboard.is_coached = self.is_coached
        if not self.starts_new_match:
            scoreboard.length = self.length
        return encode(scoreboard) != before

    def next_scoreboard(self) -> Scoreboard:
        """A copy of the scoreboard, with all the other changes made."""
        copies: dict[int, Any] = {}
        scoreboard = deepcopy(self.scoreboard, copies)
        staying = {s: copies[id(s.participant)] for s in self._seats if s.is_kept}
        for participant in scoreboard.seated:
            if participant not in staying.values():
                scoreboard.unseat(participant)
        for seat in self._seats:
            if seat in staying:
                scoreboard.participants.remove(staying[seat])
                scoreboard.participants.append(staying[seat])
            elif seat.name:
                scoreboard.seat_by_name(seat.name, seat.bot)
            if seat.bot and not scoreboard.folder:
                scoreboard.folder = os.getcwd()
        if self.starts_new_match:
            scoreboard.rules, scoreboard.length = self.rules, self.length
            scoreboard.participants = scoreboard.seated
            scoreboard.rematch()
        return scoreboard
