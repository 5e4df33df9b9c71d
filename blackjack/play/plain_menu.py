"""The menu in plain mode: the same choices, as one question after another."""

from contextlib import suppress

from ..screen.keys import ESCAPE
from ..screen.plain import PlainConsole
from ..system.output import say
from ..text.width import clip, paragraph
from ..text.words import listed, plural
from .menu_choices import MenuChoices

INTRODUCTION = "Set the table. An empty line keeps what is there, and . goes back to the table."


class _Finished(Exception):
    """People want no more questions."""


class PlainMenu:
    def __init__(self, choices: MenuChoices, console: PlainConsole) -> None:
        self._choices = choices
        self._console = console

    def run(self) -> None:
        self._console.page(
            [INTRODUCTION, "For a seat, type a name, - to empty it, or * for a bot."]
        )
        while True:
            with suppress(_Finished):
                self._ask_everything()
            problem = self._choices.problem()
            if self._choices.to_resume or not problem:
                return
            say([problem])

    def _ask_everything(self) -> None:
        choices = self._choices
        for index in range(len(choices.seats)):
            self._ask_seat(index)
        seats = len(choices.seats)
        rules = self._choose(f"The rules are {choices.rules.name}.", list(choices.rule_sets))
        choices.rules = choices.rule_sets[rules or choices.rules.name]
        for index in range(seats, len(choices.seats)):
            self._ask_seat(index)
        self._ask_length()
        self._ask_coach()
        self._ask_saved_game()

    def _ask_coach(self) -> None:
        now = "on" if self._choices.is_coached else "off"
        question = f"The coach is {now}, and the drill can teach you the chart."
        answer = self._choose(question, ["on", "off", "drill"])
        if answer == "drill":
            self._choices.run_drill(self._console)
            raise _Finished
        self._choices.is_coached = (answer or now) == "on"

    def _ask_seat(self, index: int) -> None:
        name = self._choices.seats[index].name or "empty"
        typed = self._read(f"Seat {index + 1} is {clip(name, 40)}. Who sits there?")
        if typed == "*":
            bot = self._choose("Which computer player?", list(self._choices.computer_players))
            if bot:
                self._choices.set_seat(index, bot, bot)
        elif typed:
            self._choices.set_seat(index, "" if typed == "-" else typed)

    def _ask_length(self) -> None:
        length = self._choices.length
        now = f"is {plural(length, 'round')}" if length else "has no limit"
        while typed := self._read(f"The match {now}. How many rounds? 0 is no limit."):
            if typed.isdecimal() and len(typed) <= 6:
                self._choices.length = int(typed) or None
                return
            self._console.refuse(typed)

    def _ask_saved_game(self) -> None:
        games = {str(number): game for number, game in enumerate(self._choices.saved_games, 1)}
        if games:
            say(f"{number:>3}  {'  '.join(game.description)}" for number, game in games.items())
            number = self._choose("Carry on one of these saved games?", list(games))
            if number:
                self._choices.to_resume = games[number].path

    def _choose(self, question: str, answers: list[str]) -> str:
        """One of the answers, or "" for no change."""
        while typed := self._read(f"{question} Type {listed(answers, 'or')}."):
            for answer in answers:
                if answer.lower() == typed.lower():
                    return answer
            self._console.refuse(typed)
        return ""

    def _read(self, question: str) -> str:
        typed = self._console.read_line(paragraph(question))
        if typed == "." or typed.startswith(ESCAPE):
            raise _Finished
        return typed
