"""The keys that work at every question of any game: Z and ?."""

from ..core.player import View
from ..screen.cells import LARGE_WINDOW
from ..screen.question import Option
from ..screen.rules_page import rules_page
from ..screen.table_view import switch_label
from .extra import Extra
from .table_game import TableGame


class SwitchTableKey(Extra):
    def __init__(self, game: TableGame) -> None:
        self._game = game

    @property
    def _is_large(self) -> bool:
        return self._game.match.setup_in_play.is_table_large

    def keys(self, view: View | None) -> list[Option]:
        if self._game.console.is_text:
            return []
        return [Option("Z", switch_label(self._is_large), ("z",), self._switch)]

    def _switch(self) -> None:
        game = self._game
        if game.console.has_room(LARGE_WINDOW):
            game.change(game.match.setup._replace(large_table=not self._is_large))
        else:
            game.tell("The large table needs a window of {}x{} or more.".format(*LARGE_WINDOW))


class RulesKey(Extra):
    def __init__(self, game: TableGame) -> None:
        self._game = game

    def keys(self, view: View | None) -> list[Option]:
        return [Option("?", "rules", ("?", "rules"), self._show_rules)]

    def _show_rules(self) -> None:
        setup = self._game.match.setup_in_play
        self._game.console.page(rules_page(setup.rules, setup.is_knockout))
