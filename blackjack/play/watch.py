"""Watch computer players compete. The game has a thread of its own, so the keys always work."""

from contextlib import suppress

from ..core.errors import Leave
from ..game.events import Event, RoundEnded, TableChanged
from ..game.game import Game
from ..game.snapshot import ShownTable
from ..screen.cells import FULL_WINDOW, TEXT_ROOM, Scene, as_lines
from ..screen.layout import prompt_cells
from ..screen.race import Leaderboard
from ..screen.scene import TableScene
from ..screen.window import WindowConsole
from ..system.output import say
from ..text.width import clip
from .display import Pace
from .watch_controls import WatchControls

FRAME = 0.04
GRACE = 0.5  # Seconds that the game gets to finish its move, after Q.
TEXT_ROUNDS = 20


class Watcher:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._board = Leaderboard()
        self._table: ShownTable | None = None
        self._last_round: RoundEnded | None = None
        self._waiting_for = ""
        game.subscribe(self._note)

    def wait_for(self, who: object) -> None:
        self._waiting_for = str(who)

    def in_text(self, rounds: int | None) -> None:
        def show(event: Event) -> None:
            if isinstance(event, RoundEnded):
                scene = self._scene(event.table, "", {})
                say([f"Round {event.round_number}", *as_lines(scene.in_room(TEXT_ROOM)), ""])

        self._game.subscribe(show)
        self._game.play(rounds or TEXT_ROUNDS)

    def in_window(self, rounds: int | None, pace: Pace) -> None:
        from ..screen.terminal import Terminal  # Some Pythons have no curses.

        controls = WatchControls(pace)

        def hold(event: Event) -> None:
            if isinstance(event, TableChanged | RoundEnded):
                controls.hold(event.step if isinstance(event, TableChanged) else None)

        self._game.subscribe(hold)
        with Terminal() as terminal:
            console = WindowConsole(terminal)
            self._game.start(rounds)
            try:
                while not self._game.wait(0):
                    scene = self._frame(controls, rounds)
                    terminal.draw(scene)
                    controls.press(console.key(scene, FRAME), terminal.has_room(scene.needs))
            finally:
                controls.switch_off()
                with suppress(Leave):
                    self._game.wait(GRACE)

    def _note(self, event: Event) -> None:
        if isinstance(event, TableChanged | RoundEnded):
            self._table, self._waiting_for = event.table, ""
        if isinstance(event, RoundEnded):
            self._board.record(event.round_number, event.scores)
            self._last_round = event

    def _frame(self, controls: WatchControls, rounds: int | None) -> Scene:
        table, news = self._table, "Paused." if controls.is_holding else ""
        if self._waiting_for and self._game.thinking:
            news = f"Waiting for {self._waiting_for}..."
        if not table:  # Nothing is dealt until the first bets are in.
            return Scene(lambda room: prompt_cells(news, controls.keys, room.columns), FULL_WINDOW)
        if not news:
            news = f"{clip(table.in_turn, 24)} is playing." if table.in_turn else ""
            if controls.is_flat_out and self._last_round:  # Half-dealt tables would only flicker.
                table, news = self._last_round.table, ""
        count = f"Round {table.round_number:,}{f' of {rounds:,}' if rounds else ''}."
        return self._scene(table, f"{count} {news}", controls.keys)

    def _scene(self, table: ShownTable, prompt: str, keys: dict[str, str]) -> Scene:
        scores = self._game.scores
        scene = TableScene(
            table, self._game.rules, scores, lambda box: self._board.cells(box, scores)
        )
        return scene.scene(prompt, keys)._replace(needs=FULL_WINDOW)
