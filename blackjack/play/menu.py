"""The table's menu: seats, rules, the match, the coach, learning and saved games."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..core.errors import InputError
from ..core.player import View
from ..core.rules import ARENA, CASINO, PRESETS
from ..screen.cells import LARGE_WINDOW
from ..screen.keys import ENTER, ESCAPE
from ..screen.menu import ActionLine, ChoiceLine, Group, Line, Menu, NameLine, Offer
from ..screen.question import Option, Question
from ..text.names import tidy_name, unused_name
from ..text.rules import why_no_luck
from ..text.width import clip
from ..text.words import listed, plural
from .autosave import Autosave
from .extra import Extra
from .match.absence import price_of_leaving
from .match.match import Match
from .match.setup import KNOCKOUT_LENGTHS, LONGEST_MATCH, SeatSetup, is_placeholder, placeholder
from .saved_games_page import SavedGamesPage
from .table_game import StartOver, TableGame

SEATS = Group("Seats", "left")
GAME = Group("Game", "right")
START = Group("", "right")
LEARN = Group("Practice", "right")
RULES_IN_BRIEF = {"lab": "Ace is 1", "casino": "with bets", "arena": "players deal"}
MATCH_LENGTHS = (3, 5, 10, 20, 50)
NO_LIMIT, KNOCKOUT = "no limit", "knockout"
EMPTY_SEAT = SeatSetup("")


Learn = Callable[[str], Match | None]  # Opens a person's page, and gives any game asked for there.


class MenuKey(Extra):
    def __init__(self, game: TableGame, autosave: Autosave, learn: Learn) -> None:
        self._game = game
        self._autosave = autosave
        self._learn = learn

    def keys(self, view: View | None) -> list[Option]:
        return [Option("M", "menu", ("m", "menu"), self._open)]

    def _open(self) -> str | None:
        game, match = self._game, self._game.match
        menu = TableMenu(game, self._autosave, self._learn)
        was_waiting = match.waiting
        game.console.run_menu(menu)
        is_dealing_now = menu.wants_deal and not match.is_in_round
        if match.waiting not in (None, was_waiting) and not is_dealing_now:
            when = "in the next match" if match.is_over else "at the next deal"
            game.tell(f"The changes will take effect {when}.")
        if match.stage == "play again" and not menu.wants_deal:
            raise StartOver  # The question's words depend on the match.
        return "deal" if menu.wants_deal else None


class TableMenu(Menu):
    """Each change makes a new setup. The game sees only the last, when the menu is closed."""

    title = "Set the table"
    example = '"1 Ann", "Rules casino" or "Deal"'

    def __init__(self, game: TableGame, autosave: Autosave, learn: Learn) -> None:
        self._game = game
        self._autosave = autosave
        self._learn = learn
        setup = game.match.setup
        seats = [seat if seat.bot else seat._replace(old_name=seat.name) for seat in setup.seats]
        seats += [EMPTY_SEAT] * (ARENA.table_sizes[-1] - len(seats))
        self._setup = self._setup_at_opening = setup._replace(seats=tuple(seats))
        # The table's own rules, with any options, stand in for their preset.
        self._rule_sets = {name: PRESETS[name] for name in RULES_IN_BRIEF}
        for rules in (game.match.rules, setup.rules):
            self._rule_sets[rules.name] = rules
        self._saved_games = SavedGamesPage(autosave, game.console.is_text)
        if game.match.may_deal_again:
            self.first_label = self._saved_games.turn_to(autosave.mentioned)
        autosave.mentioned = None
        self._first_typed: int | None = None  # The seat after which placeholders may be emptied.
        self._rules_before_knockout = setup.rules
        self.wants_deal = False

    @property
    def closing_label(self) -> str:
        return "back" if self._setup == self._setup_at_opening else "apply"

    def close(self) -> None:
        self._game.change(self._setup)
        super().close()

    def lines(self) -> list[Line]:
        lines = [*self._seat_lines(), self._rules_line(), self._match_line()]
        if self._setup.is_knockout:
            lines.append(self._knockout_length_line())
        lines.append(self._coach_line())
        if not self._game.console.is_text:
            lines.append(self._table_line())
        return [*lines, self._deal_line(), self._learn_line(), *self._saved_games.lines()]

    def _seat_lines(self) -> list[Line]:
        seats = self._setup.seats
        if not seats[-1].name:  # The arena's eighth seat stays in view while someone is in it.
            seats = seats[: self._setup.rules.table_sizes[-1]]
        return [
            NameLine(
                SEATS,
                str(index + 1),
                f"Who sits in seat {index + 1}?",
                seat.name,
                partial(self._type_name, index),
                partial(self._choose_computer, index),
                "computer" if seat.bot else "",
                self._offer_to_empty(index),
            )
            for index, seat in enumerate(seats)
        ]

    def _offer_to_empty(self, index: int) -> Offer | None:
        """Five names typed should not leave P6 and P7 at the table."""
        seats = self._setup.seats
        spare = [at for at in range(index, len(seats)) if is_placeholder(seats[at].name)]
        if self._first_typed is None or self._first_typed >= index or index not in spare:
            return None

        def take_answer(is_yes: bool) -> None:
            self._first_typed = None
            for at in spare if is_yes else ():
                self._set_seat(at, EMPTY_SEAT)

        names = listed([seats[at].name for at in spare])
        options = [
            Option("Y/Enter", "empty", ("y", "yes", ENTER), True),
            Option("N", "keep", ("n", "no", ESCAPE), False),
        ]
        return Offer(
            Question(f"Empty the {'seats' if spare[1:] else 'seat'} of {names}?", options),
            take_answer,
        )

    def _type_name(self, index: int, typed: str) -> None:
        """Emptying a seat is leaving, so a name that is typed there afterwards renames nobody."""
        name = tidy_name(typed)
        if name and (self._first_typed is None or index < self._first_typed):
            self._first_typed = index
        old_name = self._setup.seats[index].old_name if name else ""
        self._set_seat(index, SeatSetup(name, None, old_name))

    def _choose_computer(self, index: int) -> None:
        players = ComputerPlayers(self._game.bots.on_offer(self._setup.rules))
        self._game.console.run_menu(players)
        bot = players.chosen
        if bot:
            taken = [seat.name for other, seat in enumerate(self._setup.seats) if other != index]
            taken += [name for name, theirs in self._game.match.known.items() if theirs != bot]
            self._set_seat(index, SeatSetup(unused_name(bot, taken), bot))

    def _set_seat(self, index: int, seat: SeatSetup) -> None:
        seats = list(self._setup.seats)
        leaver = seats[index].old_name or seats[index].name
        seats[index] = seat
        self._setup = self._setup._replace(seats=tuple(seats))
        price = price_of_leaving(self._game.match, leaver)
        if price and leaver not in (seat.name, seat.old_name):
            self._game.tell(price, seconds=0)

    def _set_rules(self, name: str) -> None:
        rules = self._rules_before_knockout = self._rule_sets[name]
        is_knockout = self._setup.is_knockout and rules.betting
        self._setup = self._setup._replace(rules=rules, is_knockout=is_knockout)

    def _rules_line(self) -> Line:
        rules, names = self._setup.rules, list(self._rule_sets)
        note = RULES_IN_BRIEF[rules.name] if rules in PRESETS.values() else "your options"
        return ChoiceLine(GAME, "Rules", "Which rules?", rules.name, self._set_rules, names, note)

    def _match_line(self) -> Line:
        length = self._setup.length
        lengths = sorted({0, *MATCH_LENGTHS, length or 0})
        choices = {plural(rounds, "round") if rounds else NO_LIMIT: rounds for rounds in lengths}

        def change(choice: str) -> None:
            if choice.isdecimal() and len(choice) > len(str(LONGEST_MATCH)):
                raise InputError(f"A match has {LONGEST_MATCH:,} rounds at most.")
            if choice == KNOCKOUT:
                rules = replace(self._rule_sets["casino"], max_bet=CASINO.max_bet)
                self._setup = self._setup._replace(rules=rules, length=None, is_knockout=True)
                return
            rounds = choices[choice] if choice in choices else int(choice)
            rules = self._rules_before_knockout
            self._setup = self._setup._replace(
                rules=rules, length=rounds or None, is_knockout=False
            )

        prompt = "How many rounds, or a knockout? You can type a number."
        value = plural(length, "round") if length else NO_LIMIT
        if self._setup.is_knockout:
            prompt, value = "The bets keep rising, and the last with money wins.", KNOCKOUT
        return ChoiceLine(
            GAME, "Match", prompt, value, change, [*choices, KNOCKOUT], takes_number=True
        )

    def _knockout_length_line(self) -> Line:
        def change(choice: str) -> None:
            self._setup = self._setup._replace(knockout_length=choice)

        length = self._setup.knockout_length
        prompt = f"How long a knockout? Its bets double every {KNOCKOUT_LENGTHS[length]} rounds."
        return ChoiceLine(GAME, "Length", prompt, length, change, list(KNOCKOUT_LENGTHS))

    def _coach_line(self) -> Line:
        def change(choice: str) -> None:
            self._setup = self._setup._replace(is_coached=choice == "on")

        value = "on" if self._setup.is_coached else "off"
        note = "not in the arena" if why_no_luck(self._setup.rules) else ""
        prompt = "Should the coach point out mistakes?"
        return ChoiceLine(GAME, "Coach", prompt, value, change, ["off", "on"], note)

    def _table_line(self) -> Line:
        def change(choice: str) -> None:
            self._setup = self._setup._replace(large_table=choice == "large")

        value = "large" if self._setup.is_table_large else "columns"
        note = ""
        if self._setup.is_table_large and not self._game.console.has_room(LARGE_WINDOW):
            note = "needs {}x{}".format(*LARGE_WINDOW)
        prompt = "The lab's columns, or a table that fills the window?"
        return ChoiceLine(GAME, "Table", prompt, value, change, ["columns", "large"], note)

    def _deal_line(self) -> Line:
        def deal() -> None:
            self.close()
            self.wants_deal = True

        about = "Finish this round first" if self._game.must_finish_round else "Start playing"
        return ActionLine(
            START, "Deal", "Ready? Enter goes to the table.", about, deal, closes=True
        )

    def _learn_line(self) -> Line:
        people = [seat.name for seat in self._setup.seats if seat.name and not seat.bot]
        name = people[0] if people else placeholder(1)

        def run() -> None:
            match = self._learn(name)
            if match:
                self._autosave.leave_for(match)

        about = f"Drills and a test, for {clip(name, 12)}"
        return ActionLine(LEARN, "Learn", "Learn to play well, or to count cards?", about, run)


class ComputerPlayers(Menu):
    title = "Computer players"
    example = '"basic"'

    def __init__(self, about: dict[str, str]) -> None:
        self.chosen: str | None = None
        self._about = about

    def lines(self) -> list[Line]:
        prompt = "Which computer player?"
        return [
            ActionLine(Group(""), name, prompt, about, partial(self._choose, name))
            for name, about in self._about.items()
        ]

    def _choose(self, name: str) -> None:
        self.chosen = name
        self.close()
