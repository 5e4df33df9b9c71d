"""The questions between two rounds: what next, who joins, who leaves, and who is broke."""

from itertools import count
from typing import Any

from ..core.errors import InputError, Leave
from ..screen.cells import FULL_WINDOW, Bar
from ..screen.keys import ENTER, ESCAPE
from ..screen.question import Option, Question, pause, yes_or_no
from ..text.names import name_key, tidy_name
from ..text.width import clip
from ..text.words import listed, plural
from .display import last_page
from .match.absence import price_of_joining, price_of_leaving
from .match.match import Match
from .match.participant import Participant
from .match.round_news import match_result
from .table_game import TableGame

MOST_NAMES_LISTED = 7
END = Option("N", "end", ("n", "no"), "end")
JOIN = Option("+", "join", ("+",), "join")
LEAVE = Option("-", "leave", ("-",), "leave")
DEAL = Option("Y/Enter", "deal", ("y", "yes", ENTER), "deal")
# Only Y starts a rematch, so that one Enter too many cannot clear the standings.
REMATCH = Option("Y", "rematch", ("y", "yes"), "deal")
CANCEL = Option("Esc", "cancel", (ESCAPE, ENTER), None)


def ask_after_round(game: TableGame) -> None:
    """The coach may have a question, and a match's last round stays up until it has been seen."""
    match = game.match
    if match.stage == "coach":
        for extra in game.extras:
            extra.between_rounds()
        match.stage = "last look" if match.is_over else "play again"
    if match.stage == "last look":
        question = pause("That was the last round.", "shows who won")
        game.animation.hold(Bar(question.text, question.keys))
        game.ask(question, has_menu=False)
        match.stage = "play again"


def ask_what_next(game: TableGame) -> Any:
    match = game.match
    if match.is_over:
        question = Question(f"{match_result(match, 47)} Rematch?", [REMATCH, END, JOIN, LEAVE])
        return game.ask(question, scene=lambda: last_page(match))
    if not game.has_person_at_table:
        return "deal"  # Computer players finish a knockout unasked.
    text = "Next round?" if match.has_end else "Play again?"
    if all(one.bot for one in match.playing):
        text = "Only computer players are left. Let them finish?"
    return game.ask(Question(text, [DEAL, END, JOIN, LEAVE]))


def really_ends(game: TableGame) -> bool:
    """N also means "pass", so one too many must not end a match."""
    match = game.match
    if not match.is_unfinished:
        return True
    of_length = f" of {match.length}" if match.length else ""
    text = f"Leave the match after round {match.rounds}{of_length}?"
    options = [*yes_or_no(text, "leave", "stay").options, CANCEL._replace(key="")]
    return bool(game.ask(Question(text, options)))


def let_in(game: TableGame) -> None:
    setup = game.match.setup
    if len(setup.seats) == setup.rules.table_sizes[-1]:
        game.tell("The table is full. Press - to let someone go first.")
        return
    gone = [name for name in game.match.known if name not in [seat.name for seat in setup.seats]]
    text = "Who joins?"
    if gone and game.console.has_room(FULL_WINDOW):
        game.tell(f"{_who_has_left(gone)} To come back, type the same name.")
    elif gone:  # Here a notice would be a page, which would take the name's first letter.
        text = f"{clip(_who_has_left(gone), 32)} {text}"
    question = Question(text, [Option("Enter", "sit down"), CANCEL], "text", tidy_name)
    name = game.console.ask(question, game.scene())
    if not name:
        return
    try:
        game.change(setup.with_seat_for(name, game.match.setup_in_play.seats))
    except InputError as error:
        game.tell(_knocked_out(game.match, name) or str(error))
        return
    (name,) = [seat.name for seat in game.match.setup.seats if seat not in setup.seats]
    news = "is back" if name in game.match.known else "sits down for the next deal"
    news = f"{clip(name, 20)} {news}. {price_of_joining(game.match, name)}".rstrip()
    game.tell(_knocked_out(game.match, name) or news, seconds=0)


def _who_has_left(names: list[str]) -> str:
    shown = [clip(name, 20) for name in names[-MOST_NAMES_LISTED:]]
    if len(names) > len(shown):
        shown.append(plural(len(names) - len(shown), "other"))
    verb = "has" if len(names) == 1 else "have"
    return f"{listed(shown)} {verb} left."


def _knocked_out(match: Match, typed: str) -> str:
    for one in match.participants:
        if one.went_out and name_key(one.name) == name_key(typed):
            return f"{clip(one.name, 20)} is out of this knockout, and has a seat for the next one."
    return ""


def let_go(game: TableGame) -> None:
    match = game.match
    numbers = _seat_numbers(match)
    if set(numbers) - {seat.name for seat in game.table.seats}:  # The table cannot show them all.
        game.tell(", ".join(f"{n} is {clip(name, 12)}" for name, n in numbers.items()) + ".")
    options = [Option(typed=(str(number),), answer=name) for name, number in numbers.items()]
    seats = Option(f"1-{max(numbers.values())}", "seat")
    question = Question("Who leaves?", [seats, *options, CANCEL])
    name = game.ask(question, scene=lambda: game.scene(seat_numbers=numbers), has_menu=False)
    if not name:
        return
    price = price_of_leaving(match, name)
    try:
        game.change(match.setup.without(name))
    except InputError:
        game.tell(f"The game cannot go on without {clip(name, 20)}. Seat someone else first.")
        return
    has_played = name in match.known and match.named(name).score.has_played
    if price:
        game.tell(price, seconds=0)
    elif has_played:
        game.tell(f"{clip(name, 20)} leaves, and stays in the standings.")
    else:
        game.tell(f"{clip(name, 20)} leaves.")


def _seat_numbers(match: Match) -> dict[str, int]:
    """Until the next deal everyone keeps their number, and a newcomer takes the first free one."""
    staying = [seat.name for seat in match.setup.seats]
    numbers = {one.name: n for n, one in enumerate(match.seated, 1) if one.name in staying}
    for name in staying:
        if name not in numbers:
            numbers[name] = next(n for n in count(1) if n not in numbers.values())
    return numbers


def get_everyone_seated(game: TableGame) -> None:
    """Make the changes that were waiting, and offer a fresh start to whoever is broke."""
    while game.match.stage == "round":
        game.make_waiting_changes()
        broke = [person for person in game.match.people if person.is_broke]
        if not (broke and game.match.offers_fresh_start):
            return
        _offer_fresh_start(game, broke[0])


def _offer_fresh_start(game: TableGame, person: Participant) -> None:
    text = f"you are broke. Start afresh with {game.match.bankroll} units?"
    answer = game.ask(yes_or_no(text, "fresh start", "leave the table"), person=person)
    if answer:
        game.match.refill(person)
        return
    try:
        game.change(game.match.setup.without(person.name))
    except InputError:  # Nobody is left to play.
        raise Leave from None
