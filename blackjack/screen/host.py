"""The game at the table: deal, ask, show the results, and play again."""

from collections.abc import Mapping, Sequence

from ..core.player import Player, View
from ..game.events import Event, PlayerAdded, RoundEnded, TableChanged
from ..game.game import Game
from ..game.snapshot import Score
from ..text.width import clip, wrap
from .console.choice import Console, open_console
from .console.keys import ENTER
from .draw.cells import FULL_WINDOW, SMALL_WINDOW, Scene
from .draw.help import rules_page
from .draw.layout import prompt_cells, window_needed
from .draw.stage import stage_cells
from .draw.standings import score_cells
from .pace import Pace
from .person import STARTING_UNITS, YES_OR_NO, Answer, Person

DEAL_OR_LEAVE = YES_OR_NO | {ENTER: True}


class Host:
    """Seats people and bots at a game, shows it to them, and puts its questions."""

    _console: Console

    def __init__(
        self, game: Game, names: Sequence[str], bots: Sequence[Player], pace: Pace
    ) -> None:
        self._game = game
        self._pace = pace
        self._people: dict[str, Person] = {}
        self._scores: dict[str, Score] = {}  # People who leave early keep their line.
        self.rounds_played = 0
        game.subscribe(self._on_event)
        for name in names:
            game.add_player(Person(name, self), STARTING_UNITS if game.rules.betting else None)
        for bot in bots:
            game.add_player(bot)

    @property
    def scores(self) -> list[Score]:
        self._scores |= {score.name: score for score in self._game.scores}
        return list(self._scores.values())

    def play(self, plain: bool) -> None:
        with open_console(plain) as self._console:
            while self._people:
                self._game.play(1)
                if not self.ask("Play again?", ["Y/Enter deal", "N leave"], DEAL_OR_LEAVE):
                    return
                if self._game.rules.betting:
                    self._see_who_stays()

    def _see_who_stays(self) -> None:
        # All are asked before anyone gets up, because the last round is still on the screen.
        for name in [name for name, person in self._people.items() if not person.stays()]:
            self._game.remove_player(self._people.pop(name))
        for person in self._people.values():
            self._game.set_bankroll(person, float(person.units))

    def ask(
        self, prompt: str, keys: list[str], answers: Mapping[str, Answer], hint: Sequence[str] = ()
    ) -> Answer:
        scene = self._scene(prompt, "  ".join([*keys, "? rules", "Q quit"]), hint)
        while (typed := self._console.ask(scene)) not in answers:
            if typed == "?":
                self._console.page(rules_page(self._game.rules))
            else:
                self._console.refuse(typed)
        return answers[typed]

    def advise(self, prompt: str, view: View) -> Sequence[str]:
        """Work out the odds. Return them for the foot of the screen, or show them on a page."""
        self._console.show(self._scene(prompt, "Working out the odds..."))
        from .hint import hint_lines

        lines = hint_lines(view)
        if self._console.has_room(FULL_WINDOW):
            return lines
        narrow = [part for line in lines for part in wrap(line.split(" "), SMALL_WINDOW[0], " ")]
        self._console.page(["The odds", "", *narrow])
        return ()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, PlayerAdded) and isinstance(event.player, Person):
            event.player.name = event.name
            self._people[event.name] = event.player
        elif isinstance(event, RoundEnded):
            self.rounds_played += 1
        elif isinstance(event, TableChanged):
            self._animate(event)

    def _animate(self, event: TableChanged) -> None:
        name = event.table.in_turn
        if event.step == "deal":
            doing = "Dealing..."
        elif event.step == "dealer":
            doing = "The dealer's turn..."
        elif name in self._people:
            return  # People set their own pace, and their next question shows the card.
        else:
            doing = f"{clip(name, 20)} is playing..."
        self._console.show(
            self._scene(doing, "Any key skips  Q quit"), self._pace.after(event.step)
        )

    def _scene(self, prompt: str, keys: str, hint: Sequence[str] = ()) -> Scene:
        table, rules = self._game.look(), self._game.rules
        purses = {name: float(person.units) for name, person in self._people.items()}
        cells = stage_cells(table, rules, self.scores, purses, hint) + prompt_cells(prompt, keys)
        return Scene(cells, score_cells(self.scores, table.round_number), window_needed(rules))
