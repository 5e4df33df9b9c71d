"""The menu in a window: seats, rules, the match, the coach, the drill and saved games."""

from collections.abc import Sequence
from typing import TypeVar, cast

from ..core.errors import Leave
from ..core.rules import MAX_OPPONENTS, PRESETS
from ..screen.cells import FULL_WINDOW, Cell, Room, Scene, Style
from ..screen.console import Console
from ..screen.keys import BACKSPACES, DELETE, DOWN, ENTER, ESCAPE, LEFT, RIGHT, TAB, UP, latin_key
from ..screen.layout import prompt_cells
from ..screen.plain import PlainConsole
from ..screen.window import WindowConsole, edited
from ..text.rules import why_no_luck
from ..text.width import fit, pad
from ..text.words import plural
from .menu_choices import RULES_IN_BRIEF, MenuChoices
from .plain_menu import PlainMenu

MATCH_LENGTHS = [None, 3, 5, 10, 20, 50]
SEAT_COLUMN, NAME_WIDTH = 1, 25
GAME_COLUMN = 29
FIRST_ROW, DRILL_ROW, SAVED_ROW = 2, 7, 12
SAVED_SHOWN = 6
LIST_SHOWN = 15
MOVES = {UP: -1, DOWN: 1}
CHANGES = {LEFT: -1, RIGHT: 1, " ": 1}
SETTINGS = {
    "Rules": "Which rules?",
    "Match": "How many rounds? You can type a number too.",
    "Coach": "Should the coach point out mistakes?",
}

Line = tuple[str, int]  # What kind of line it is, and its place among those of its kind.
Option = TypeVar("Option")


def run_menu(choices: MenuChoices, console: Console) -> None:
    choices.to_resume = None
    if isinstance(console, PlainConsole):
        PlainMenu(choices, console).run()
    else:
        Menu(choices, cast(WindowConsole, console)).run()


class Menu:
    def __init__(self, choices: MenuChoices, console: WindowConsole) -> None:
        self._choices = choices
        self._console = console
        self._line: Line = ("seat", 0)
        self._typed: str | None = None  # On this line, since the cursor came to it.
        self._problem: str | None = None

    def run(self) -> None:
        while not self._choices.to_resume:
            key = self._console.typed_key(Scene(self._cells))
            self._problem = self._choices.problem() if key == ESCAPE else None
            if key == ESCAPE and not self._problem:
                return
            self._press(key)

    def _press(self, key: str) -> None:
        kind, index = self._line
        if key == ENTER and kind == "saved":
            self._choices.to_resume = self._choices.saved_games[index].path
        elif key == ENTER and kind == "drill":
            self._choices.run_drill(self._console)
        elif key == ENTER or key in MOVES:
            self._move(MOVES.get(key, 1))
        elif kind == "seat":
            self._press_on_seat(index, key)
        elif latin_key(key) == "q":
            raise Leave
        elif kind in SETTINGS:
            self._press_on_setting(kind, key)

    def _move(self, step: int) -> None:
        lines = [("seat", index) for index in range(len(self._choices.seats))]
        lines += [(kind, 0) for kind in (*SETTINGS, "drill")]
        lines += [("saved", index) for index in range(len(self._choices.saved_games))]
        if self._line not in lines:  # The eighth seat has just been emptied.
            self._line = ("seat", MAX_OPPONENTS - 1) if step > 0 else ("Rules", 0)
        self._line = _next(lines, self._line, step)
        self._typed = None

    def _press_on_seat(self, index: int, key: str) -> None:
        if key == TAB:
            bot = self._pick_computer_player()
            if bot:
                self._choices.set_seat(index, bot, bot)
                self._move(1)
        elif key == DELETE or key in BACKSPACES or key.isprintable():
            self._typed = "" if key == DELETE else edited(self._typed or "", key)
            self._choices.set_seat(index, self._typed)

    def _press_on_setting(self, setting: str, key: str) -> None:
        choices, step = self._choices, CHANGES.get(key, 0)
        if setting == "Rules":
            choices.rules = _next(list(choices.rule_sets.values()), choices.rules, step)
        elif setting == "Coach" and step:
            choices.is_coached = not choices.is_coached
        elif setting == "Match" and step:
            lengths = sorted({*MATCH_LENGTHS, choices.length}, key=lambda length: length or 0)
            choices.length = _next(lengths, choices.length, step)
            self._typed = None
        elif setting == "Match" and (key.isdecimal() or key in BACKSPACES):
            self._typed = edited(self._typed or "", key)[:6]
            choices.length = int(self._typed or 0) or None

    def _pick_computer_player(self) -> str | None:
        players = self._choices.computer_players
        names = list(players)
        chosen = names[0]

        def cells(room: Room) -> list[Cell]:
            cells = [Cell(SEAT_COLUMN, 0, "Computer players", "gold")]
            for row, index in enumerate(_in_view(names.index(chosen), len(names), LIST_SHOWN)):
                name = names[index]
                style: Style = "title" if name == chosen else "plain"
                text = f" {pad(name, 12)} {players[name]} "
                cells.append(Cell(SEAT_COLUMN, FIRST_ROW + row, fit(text, room.columns - 2), style))
            keys = {"Enter": "choose", "↑↓": "move", "Esc": "cancel"}
            return cells + prompt_cells("Which computer player?", keys, room.columns)

        while (key := self._console.typed_key(Scene(cells))) not in (ENTER, ESCAPE):
            chosen = _next(names, chosen, 1 if key == TAB else MOVES.get(key, 0))
        return chosen if key == ENTER else None

    def _cells(self, room: Room) -> list[Cell]:
        cells = [Cell(SEAT_COLUMN, 0, "Set the table", "gold")]
        cells += self._seat_cells() + self._setting_cells() + self._saved_game_cells(room)
        kind, index = self._line
        if kind == "seat":
            prompt = f"Who sits in seat {index + 1}? Type a name."
            keys = {"Enter": "next", "↑↓": "move", "Tab": "computer", "Del": "empty"}
        elif kind == "drill":
            prompt, keys = "Practise basic strategy?", {"Enter": "start", "↑↓": "move"}
        elif kind == "saved":
            prompt, keys = "Carry on this game?", {"Enter": "carry on", "↑↓": "move"}
        else:
            prompt, keys = SETTINGS[kind], {"←→": "change", "Enter": "next", "↑↓": "move"}
        return cells + prompt_cells(self._problem or prompt, keys | {"Esc": "back"}, room.columns)

    def _style(self, line: Line, usual: Style = "plain") -> Style:
        return "title" if line == self._line else usual

    def _seat_cells(self) -> list[Cell]:
        cells = [Cell(SEAT_COLUMN, FIRST_ROW - 1, "Seats", "dim")]
        for index, seat in enumerate(self._choices.seats):
            name = seat.name or "(empty)"
            if self._line == ("seat", index) and self._typed is not None:
                name = f"{self._typed}_"
            text = f" {index + 1}  {name}"
            if seat.bot:
                text = f"{pad(text, NAME_WIDTH - 10)} computer"
            style = self._style(("seat", index), "plain" if seat.name else "dim")
            cells.append(Cell(SEAT_COLUMN, FIRST_ROW + index, pad(text, NAME_WIDTH), style))
        return cells

    def _setting_cells(self) -> list[Cell]:
        choices, rules = self._choices, self._choices.rules
        about = RULES_IN_BRIEF[rules.name] if rules in PRESETS.values() else "your options"
        coach = "on" if choices.is_coached else "off"
        if choices.is_coached and why_no_luck(rules):
            coach = "not in the arena"
        values = {
            "Rules": f"{rules.name}: {about}",
            "Match": plural(choices.length, "round") if choices.length else "no limit",
            "Coach": coach,
        }
        cells = [Cell(GAME_COLUMN, FIRST_ROW - 1, "Game", "dim")]
        for row, (setting, shown) in enumerate(values.items(), FIRST_ROW):
            text = f"{setting} < {shown} >"
            cells.append(Cell(GAME_COLUMN, row, text, self._style((setting, 0))))
        drill = f"The {choices.drill_rules.name} drill, for {fit(choices.learner, 12)}"
        cells.append(Cell(GAME_COLUMN, DRILL_ROW - 1, "Learn", "dim"))
        cells.append(Cell(GAME_COLUMN, DRILL_ROW, drill, self._style(("drill", 0))))
        return cells

    def _saved_game_cells(self, room: Room) -> list[Cell]:
        games = self._choices.saved_games
        title = f"Carry on a saved game ({len(games)})" if games else "No other game is saved."
        cells = [Cell(SEAT_COLUMN, SAVED_ROW - 1, title, "dim")]
        cursor = self._line[1] if self._line[0] == "saved" else 0
        for row, index in enumerate(_in_view(cursor, len(games), SAVED_SHOWN), SAVED_ROW):
            day, people, progress = games[index].description
            spare = min(room.columns, FULL_WINDOW[0]) - len(day) - len(progress) - 8
            text = f" {day}  {pad(people, spare)}  {progress} "
            cells.append(Cell(SEAT_COLUMN, row, text, self._style(("saved", index))))
        return cells


def _next(options: Sequence[Option], current: Option, step: int) -> Option:
    return options[(options.index(current) + step) % len(options)]


def _in_view(cursor: int, lines: int, room: int) -> range:
    """The lines of a list to show, so that the cursor is among them."""
    first = max(0, cursor + 1 - room)
    return range(first, min(first + room, lines))
