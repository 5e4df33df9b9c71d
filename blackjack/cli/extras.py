"""What is attached to the usual game. A tool is imported only when someone asks for it."""

from functools import partial

from ..core.player import View
from ..core.table import Step
from ..play.autosave import Autosave
from ..play.display import ONLY_QUIT
from ..play.extra import Extra
from ..play.match.closing_score import closing_lines
from ..play.match.match import Match
from ..play.match.saver import Saver
from ..play.menu import MenuKey
from ..play.table_game import TableGame
from ..play.table_keys import RulesKey, SwitchTableKey
from ..screen.cells import Bar, Notice
from ..screen.question import Option


def usual_extras(game: TableGame, saver: Saver | None, is_bare: bool) -> list[Extra]:
    """In the order of their keys on the screen, and of their closing lines."""
    autosave = Autosave(game, saver, is_bare)
    learn_page = LearnPage(game)
    return [
        OddsKey(game),
        CoachWhenWanted(game),
        SwitchTableKey(game),
        MenuKey(game, autosave, learn_page.open),
        RulesKey(game),
        learn_page,
        ClosingScore(game, autosave),
        autosave,
    ]


class OddsKey(Extra):
    def __init__(self, game: TableGame) -> None:
        self._game = game

    def keys(self, view: View | None) -> list[Option]:
        if view and view.legal:
            return [Option("O", "odds", ("o", "odds"), partial(self._show_odds, view))]
        return []

    def _show_odds(self, view: View) -> None:
        console = self._game.console
        console.show(self._game.scene(), Bar("Working out the odds...", ONLY_QUIT))
        from ..learn.hint import hint_lines

        console.tell(Notice(hint_lines(view), seconds=0), "The odds")


class CoachWhenWanted(Extra):
    """It is wanted as soon as the match is one that is reviewed."""

    def __init__(self, game: TableGame) -> None:
        self._game = game
        self._loaded: Extra | None = None

    @property
    def _coach(self) -> Extra:
        if not self._loaded and self._game.match.is_reviewed:
            from ..learn.coach import Coach

            self._loaded = Coach(self._game)
        return self._loaded or Extra()

    def keys(self, view: View | None) -> list[Option]:
        return self._coach.keys(view)

    def follow(self, step: Step) -> None:
        self._coach.follow(step)

    def end_round(self) -> None:
        self._coach.end_round()

    def between_rounds(self) -> None:
        self._coach.between_rounds()


class LearnPage(Extra):
    """The menu's page for a learner."""

    def __init__(self, game: TableGame) -> None:
        self._game = game
        self._lines: list[str] = []  # What each drill has said at its end.

    def open(self, name: str) -> Match | None:
        from ..learn.learn_menu import LearnMenu

        page = LearnMenu(name, self._game, self._add_lines)
        self._game.console.run_menu(page)
        return page.wanted_match

    def _add_lines(self, title: str, lines: list[str]) -> None:
        if lines:
            self._lines += ["", f"{title}:", *lines]

    def closing_lines(self) -> list[str]:
        return self._lines[1:]


class ClosingScore(Extra):
    def __init__(self, game: TableGame, autosave: Autosave) -> None:
        self._game = game
        self._autosave = autosave

    def closing_lines(self) -> list[str]:
        return closing_lines(self._autosave.match_at_last_question, self._game.seed)
