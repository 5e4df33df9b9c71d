"""What the people at a table see: the match's scenes, and the pauses between cards."""

from collections.abc import Callable, Mapping

from ..core.player import is_person
from ..core.rules import UNIT
from ..core.seat import SeatHand
from ..core.snapshot import MOMENTS, bets_on, snapshot
from ..core.table import Step, Table
from ..screen.cells import Bar, Box, Cell, Scene
from ..screen.console import Console
from ..screen.match_end import match_end_scene
from ..screen.scene import TableScene
from ..screen.standings import has_latecomer, short_legend, standings_cells
from ..screen.table_view import scene_of
from ..text.width import clip
from .match.closing_score import awards, series
from .match.match import Match
from .match.round_news import round_news
from .pace import SECOND_TAP_SECONDS, SLIP_SECONDS, Pace

STANDINGS_ROWS = 11
ONLY_QUIT = {"Q": "quit"}
SKIP_OR_QUIT = {"Any key": "skips", **ONLY_QUIT}


def table_scene(match: Match, table: Table, seat_numbers: Mapping[str, int]) -> Scene:
    shown = snapshot(table)
    news = round_news(table, match) if table.is_settled and match.rounds else []
    round_number = match.rounds if news else match.rounds + 1
    title = f"Round {round_number}"
    if match.length:
        title += f" of {match.length}"
    purses = {one.name: one.purse / UNIT for one in match.participants if one.purse is not None}
    standings, foot = match.standings, match.bet_phrases(round_number)
    legend = short_legend(standings)

    def panel(box: Box) -> list[Cell]:
        box = box._replace(height=min(box.height, STANDINGS_ROWS + len(legend)))
        return standings_cells(box, title, standings, table.rules.betting, foot)

    scene = TableScene(shown, table.rules, match.scores, panel, title, purses, bets_on(table), news)
    is_large = match.setup_in_play.is_table_large
    scene = scene._replace(seat_numbers=seat_numbers, is_large=is_large)
    # A row can cost the cards their size. The stars are explained when a match ends, so get none.
    return scene_of(scene._replace(more_panel_rows=bool(foot) + has_latecomer(standings)))


def last_page(match: Match) -> Scene:
    return match_end_scene(
        match.standings, [*match.what_decided(), series(match), *awards(match.participants)]
    )


class Animation:
    """Shows each step of a round, and pauses on it."""

    def __init__(
        self,
        console: Console,
        pace: Pace,
        scene: Callable[[], Scene],
        has_names: Callable[[], bool],
    ) -> None:
        """Until a table `has_names`, one person may be playing every seat, with quick taps."""
        self._console = console
        self._pace = pace
        self._scene = scene
        self._has_names = has_names
        # A person's last card, in a turn that has not ended.
        self._last_card: tuple[SeatHand, Scene, Bar] | None = None

    def show(self, step: Step) -> None:
        happening, hand, _ = step
        is_persons = is_person(hand.seat.player)
        if self._pace.card:
            self._show_end_of_turn(step, is_persons)
        moment = MOMENTS.get(happening)
        if moment == "deal":
            doing = "Dealing..."
        elif moment == "dealer":
            doing = "The dealer's turn..."
        elif moment is None or is_persons:
            return  # People set their own pace, and their next question shows the card.
        else:
            doing = f"{clip(hand.seat.name, 20)} is playing..."
        bar = Bar(doing, SKIP_OR_QUIT)
        self._console.show(self._scene(), bar, self._pace.after(moment))

    def show_results(self, is_unattended: bool) -> None:
        """Where only bots are playing, no question keeps the results on the screen."""
        self._console.show(self._scene(), Bar(), self._pace.card if is_unattended else 0)

    def hold(self, bar: Bar) -> None:
        """Ignore keys for a moment, so that one too many cannot answer what comes next."""
        self._console.hold(self._scene(), bar, SLIP_SECONDS if self._pace.card else 0)

    def pass_the_keyboard(self) -> None:
        """One person's second tap must not answer for the next."""
        if self._pace.card and self._has_names():
            self._console.ignore_second_tap(SECOND_TAP_SECONDS)

    def show_waiting_for(self, who: str) -> None:
        self._console.wait(self._scene(), Bar(f"Waiting for {who}...", ONLY_QUIT))

    def _show_end_of_turn(self, step: Step, is_persons: bool) -> None:
        """When a person's turn ends without a pass, show for a moment how it ended."""
        happening, hand, detail = step
        if self._last_card:
            last_hand, scene, bar = self._last_card
            if last_hand is not hand:
                self._pause(scene, bar)
        self._last_card = None
        name = clip(hand.seat.name, 20)
        if is_persons and MOMENTS.get(happening) == "card":
            fate = f"is bust, with {hand.total}" if hand.is_bust else f"has {hand.total}"
            self._last_card = hand, self._scene(), Bar(f"{name} {fate}.", ONLY_QUIT)
        elif is_persons and happening == "insurance":
            _, is_insured = detail
            if is_insured:
                self._pause(self._scene(), Bar(f"{name} is insured.", ONLY_QUIT))

    def _pause(self, scene: Scene, bar: Bar) -> None:
        """A key in this pause was meant for the turn that has ended, so it is ignored."""
        if not self._has_names() and self._console.wait_for_rest_of_burst():
            return  # One person or a script has sent the next seat's answer already.
        self._console.hold(scene, bar, SLIP_SECONDS)
