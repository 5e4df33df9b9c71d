"""Showing a watched game, in a window or as text."""

import time
from collections import deque

from ..core.snapshot import MOMENTS, Moment, bets_on, score_of, snapshot
from ..core.standings import ranked
from ..play.pace import SLIP_SECONDS, Pace
from ..runners.table_players import TablePlayers
from ..screen.cells import FULL_WINDOW, TEXT_ROOM, Bar, Notice, Scene, as_lines
from ..screen.match_end import match_end_scene
from ..screen.question import pause
from ..screen.scene import TableScene
from ..screen.table_view import scene_of
from ..screen.window import WindowConsole
from ..text.output import say
from ..text.width import clip, paragraph, printable
from ..text.words import plural
from .controls import WatchControls
from .race import Race
from .watched_game import WatchedGame

TEXT_ROUNDS = 20
FRAME = 0.04  # Seconds.
NOTICE_SECONDS = 8


class WatchDisplay:
    def __init__(self, game: WatchedGame, rounds: int | None, pace: Pace) -> None:
        self._game = game
        self._rounds = rounds
        self._race = Race([seat.name for seat in game.seats])
        self._controls = WatchControls(pace)
        self._next_frame = 0.0
        self._benched_shown = 0
        self._notice_until = 0.0

    def _has_ended(self, rounds: int | None) -> bool:
        return not self._game.can_go_on or self._game.rounds_played == rounds

    def in_text(self) -> None:
        game = self._game
        while not self._has_ended(self._rounds or TEXT_ROUNDS):
            deque(game.play_round(), maxlen=0)
            if game.table.is_settled:
                self._race.record(game.rounds_played, game.scores)
                cells = self._scene().in_room(TEXT_ROOM, Bar())
                say([f"Round {game.rounds_played}", *as_lines(cells), ""])
            for notice in self._newly_benched():
                say([*paragraph(notice), ""])
        if game.rounds_played == self._rounds:
            page = match_end_scene(ranked(game.scores), game.about_luck())
            say([*as_lines(page.in_room(TEXT_ROOM, Bar())), ""])

    def in_window(self, console: WindowConsole, bots: TablePlayers) -> None:
        game, self._console = self._game, console
        bots.use_window(lambda who: self._draw(f"Waiting for {who}...", 0))
        while not self._has_ended(self._rounds):
            for happening, _, _ in game.play_round():
                # Flat out, half-dealt tables would only flicker.
                if happening in MOMENTS and not self._controls.is_flat_out:
                    self._pause(MOMENTS[happening])
            if game.table.is_settled:
                self._race.record(game.rounds_played, game.scores)
                self._controls.end_round()
                self._pause(None)
        if game.rounds_played == self._rounds:
            prompt = f"That was the last of {plural(game.rounds_played, 'round')}."
            page = match_end_scene(ranked(game.scores), game.about_luck())
            question = pause(prompt, "ends")
            console.tell(Notice())
            console.hold(page, Bar(question.text, question.keys), SLIP_SECONDS)
            console.ask(question, page)

    def _pause(self, moment: Moment | None) -> None:
        """Show the table and listen for keys, until it is time to go on."""
        controls, start = self._controls, time.monotonic()
        while True:
            left = start + controls.seconds_after(moment) - time.monotonic()
            is_held = controls.is_holding or not self._console.has_room(FULL_WINDOW)
            if left <= 0 and not is_held and time.monotonic() < self._next_frame:
                return
            seat = self._game.table.turn.seat if self._game.table.turn else None
            news = f"{clip(seat.name, 24)} is playing." if seat and seat.name else ""
            self._draw("Paused." if is_held else news, FRAME if is_held else min(left, FRAME))

    def _draw(self, news: str, seconds: float) -> None:
        """Show the table, and wait so long for a key."""
        for notice in self._newly_benched():
            self._console.tell(Notice(paragraph(notice)[:2]), is_minor=True)
            self._notice_until = time.monotonic() + NOTICE_SECONDS
        if time.monotonic() > self._notice_until:
            self._console.tell(Notice(), is_minor=True)
        count = f"Round {self._game.table.round_number:,}"
        if self._rounds:
            count += f" of {self._rounds:,}"
        scene = self._scene()
        self._console.show(scene, Bar(f"{count}. {news}", self._controls.keys))
        self._controls.press(self._console.key(scene, max(seconds, 0)))
        self._next_frame = time.monotonic() + FRAME

    def _newly_benched(self) -> list[str]:
        new = list(self._game.benched.items())[self._benched_shown :]
        self._benched_shown += len(new)
        return [printable(f"{name} is benched: {reason}") for name, reason in new]

    def _scene(self) -> Scene:
        table, scores = self._game.table, self._game.scores
        scene = TableScene(
            snapshot(table),
            table.rules,
            [score_of(seat) for seat in table.seats],
            lambda box: self._race.cells(box, scores),
            bets=bets_on(table),
            is_large=self._controls.is_table_large,
            is_panel_long=True,
        )
        return scene_of(scene)._replace(needs=FULL_WINDOW)
