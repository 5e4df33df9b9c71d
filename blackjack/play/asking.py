"""Questions at the table, with the keys that work at every one: C, Z, M, ? and O."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from ..core.player import View
from ..screen.cells import LARGE_WINDOW, Bar, Notice, Scene
from ..screen.question import Option, Question
from ..screen.rules_page import rules_page
from ..screen.table_view import switch_label
from .display import ONLY_QUIT
from .human import addressed
from .match.participant import Participant

if TYPE_CHECKING:
    from .table_game import TableGame


def ask(
    game: "TableGame",
    question: Question,
    person: Participant | None = None,
    scene: Callable[[], Scene] | None = None,
    has_menu: bool = True,
    if_dealt: Any = None,
) -> Any:
    """Return the answer, or None if the round is called off. The menu's Deal answers `if_dealt`.

    An option whose answer is a function does its job, and then the question comes again.
    """
    while not game.is_round_called_off:
        asked = question._replace(options=[*question.options, *_usual_options(game, has_menu)])
        if person:
            asked = addressed(asked, person.name)
        answer = game.console.ask(asked, (scene or game.scene)())
        if not callable(answer):
            return answer
        wants_deal = answer()
        if wants_deal and if_dealt:
            return if_dealt
    return None


def ask_person(game: "TableGame", person: Participant, question: Question, view: View) -> Any:
    if view.legal and game.options.gives_help:
        odds = Option("O", "odds", ("o", "odds"), partial(_show_odds, game, view))
        question = question._replace(options=[*question.options, odds])
    answer = ask(game, question, person)
    if not game.is_round_called_off:
        game.match.has_person_answered = True
    return answer


def _usual_options(game: "TableGame", has_menu: bool) -> list[Option]:
    options = game.coach.options() if game.coach else []
    if not game.console.is_text:
        label = switch_label(_is_large(game))
        options.append(Option("Z", label, ("z",), partial(_switch_table, game)))
    if has_menu and game.options.gives_help:
        options.append(Option("M", "menu", ("m", "menu"), partial(_open_menu, game)))
    options.append(Option("?", "rules", ("?", "rules"), partial(_show_rules, game)))
    return options


def _is_large(game: "TableGame") -> bool:
    return game.match.setup_in_play.is_table_large


def _switch_table(game: "TableGame") -> None:
    if game.console.has_room(LARGE_WINDOW):
        game.change(game.match.setup._replace(large_table=not _is_large(game)))
    else:
        game.tell("The large table needs a window of {}x{} or more.".format(*LARGE_WINDOW))


def _show_rules(game: "TableGame") -> None:
    game.console.page(rules_page(game.match.rules, game.match.is_knockout))


def _show_odds(game: "TableGame", view: View) -> None:
    game.console.show(game.scene(), Bar("Working out the odds...", ONLY_QUIT))
    from ..learn.hint import hint_lines  # The first screen does not wait for the odds to load.

    game.console.tell(Notice(hint_lines(view), seconds=0), "The odds")


def _open_menu(game: "TableGame") -> bool:
    """Return whether people chose Deal."""
    from .menu import TableMenu  # The first screen does not wait for it.

    menu = TableMenu(game)
    was_waiting = game.match.waiting
    game.console.run_menu(menu)
    is_dealing_now = game.is_round_called_off or (menu.wants_deal and not game.match.is_in_round)
    if game.match.waiting not in (None, was_waiting) and not is_dealing_now:
        when = "in the next match" if game.match.is_over else "at the next deal"
        game.tell(f"The changes will take effect {when}.")
    return menu.wants_deal
