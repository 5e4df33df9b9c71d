"""What lasts from one round to the next: the table, the scoreboard, its file and the coach.

The imports inside functions are of things that the first screen does not have to wait for.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, NamedTuple

from ..core.cards import Card
from ..core.errors import InputError, Leave
from ..core.table import Step, Table
from ..game.seed import seed_or_new
from ..game.snapshot import Score, score_of, snapshot
from ..match.closing_score import closing_lines
from ..match.match import Scoreboard
from ..match.round_news import round_news
from ..screen.console import open_console
from ..system.output import is_terminal, real_stream, say
from ..text.rules import why_no_luck
from ..text.width import WIDTH, fit
from .display import Display, Pace
from .human import Human
from .seating import Seating

if TYPE_CHECKING:
    from ..match.saver import Saver
    from .coach import Coach
    from .menu_choices import MenuChoices
    from .review import Review


class TableSettings(NamedTuple):
    scoreboard: Scoreboard
    bots: tuple[str, ...] = ()  # Those that are not yet on the scoreboard.
    seed: int | None = None
    stacked: Sequence[Card] = ()  # For the top of the first shuffle.
    delay: float | None = None
    plain: bool = False
    saver: "Saver | None" = None  # For a file that has been chosen.
    may_save: bool = True
    is_bare: bool = True  # No option has said who plays what.


class DealAgain(Leave):
    """Changes from the menu take effect now. As a `Leave`, it may interrupt a person's turn."""


class GameState:
    def __init__(self, settings: TableSettings) -> None:
        self._settings = settings
        self._seed = seed_or_new(settings.seed)
        self.scoreboard = settings.scoreboard
        self.table = Table(self.scoreboard.rules, self._seed, settings.stacked)
        self._tables_used = 1
        self.display = Display(Pace.of(settings.delay), self.open_menu)
        self.seating = Seating(self.display, self._seed)
        self._saver = settings.saver
        self._saves_unasked = settings.may_save and is_terminal(real_stream("stdin"))
        self._may_mention_match = settings.is_bare and self._saves_unasked
        self._past_matches: list[str] = []
        self._changes: MenuChoices | None = None  # Those that are waiting for the next deal.
        self._review: Review | None = None
        self._coach: Coach | None = None

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Seat everyone and take over the screen. Afterwards, print the closing score."""
        self._use(self.table, self.scoreboard, self._settings.bots)
        with ExitStack() as stack:
            stack.callback(self._close)
            stack.callback(self.seating.close)
            self.display.console = stack.enter_context(open_console(self._settings.plain))
            if not self.display.console.is_text:
                self.seating.use_window()
            self._say_if_cut_short()
            yield

    def _use(self, table: Table, scoreboard: Scoreboard, new_bots: Sequence[str] = ()) -> None:
        self.seating.use(table, scoreboard, new_bots)
        self.table = self.display.table = table
        self.scoreboard = self.display.scoreboard = scoreboard
        table.round_number = scoreboard.rounds  # The arena's deal goes on round the table.
        self._close_review()
        self._call_coach()

    def _call_coach(self) -> None:
        if self._coach:
            self._coach.leave()
        self._coach = None
        if self.scoreboard.is_coached and not why_no_luck(self.table.rules):
            from .coach import Coach

            self._coach = Coach(self.display, self._settings.may_save)

    def _say_if_cut_short(self) -> None:
        if self.scoreboard.is_cut_short:
            notice = f"Round {self.scoreboard.rounds + 1} was cut short, so it is dealt afresh."
            self.display.tell(notice)

    def follow(self, step: Step) -> None:
        """Keep each player's luck and mistakes, and let the coach speak."""
        self.scoreboard.is_cut_short = True
        if self._may_mention_match:
            self._mention_unfinished_match()
        if why_no_luck(self.table.rules):
            return
        if not self._review:
            from .review import Review

            self._review = Review(self.table, self.scoreboard)
        verdict = self._review.follow(step)
        seat = step[1].seat
        if verdict and self._coach and isinstance(seat.player, Human):
            self._coach.remark_on(step, verdict.result(), self._review.score_of(seat.name))

    def _mention_unfinished_match(self) -> None:
        from ..match.saver import unfinished_match

        self._may_mention_match = False
        match = unfinished_match()
        if match:
            _, people, progress = match.description
            rest = f" ({progress}). Press M to carry on."
            notice = fit(f"Unfinished match: {people}", WIDTH - len(rest)) + rest
            self.display.tell(notice, is_minor=True)

    def record_results(self, before: list[Score]) -> None:
        scoreboard, table = self.scoreboard, self.table
        for participant, old, seat in zip(scoreboard.seated, before, table.seats, strict=True):
            participant.add_round(old, score_of(seat))
        scoreboard.end_round()
        if self._review:
            self._review.end_round()
        self.display.news = round_news(snapshot(table), scoreboard)
        self.display.has_anyone_acted = False
        self.save()

    def quiz_if_due(self) -> None:
        if self._coach:
            self._coach.quiz_if_due()

    def finish_review(self) -> None:
        if self._review and self._review.is_behind:
            self._review.catch_up()
            self.save()

    def _close_review(self) -> None:
        if self._review:
            self._review.close()
        self._review = None

    def save(self) -> None:
        notice = self._save_quietly()
        if notice:
            self.display.tell(notice)

    def _save_quietly(self) -> str | None:
        if not self._saver and self._saves_unasked:
            from ..match.saver import Saver

            self._saver = Saver()
        return self._saver.save(self.scoreboard) if self._saver else None

    @property
    def has_changes_waiting(self) -> bool:
        return self._changes is not None

    def open_menu(self) -> None:
        from .menu import run_menu
        from .menu_choices import MenuChoices

        self.finish_review()
        own_file = self._saver.path if self._saver else None
        choices = self._changes or MenuChoices(self.scoreboard, own_file, self._settings.may_save)
        run_menu(choices, self.display.console)
        has_changed = choices.apply_at_once()
        self.seating.follow_renaming()
        self._call_coach()
        self._changes = choices if choices.needs_new_deal else None
        if self._changes and not self.display.has_anyone_acted:
            raise DealAgain
        if has_changed:
            self.save()
        if self._changes:
            self.display.tell("The changes will take effect after this round.")

    def prepare_next_round(self) -> None:
        """Make the changes that were waiting for a new deal, and start any rematch."""
        self.display.news = ()
        self.scoreboard.is_cut_short = False
        try:
            if self._changes:
                self._make_changes(self._changes)
                self._say_if_cut_short()
                self.save()
            elif self.scoreboard.is_over:
                self._start_rematch()
        except InputError as error:  # A saved game is damaged, or a bot's file has gone.
            self._use(self.table, self.scoreboard)
            self.display.tell(f"Nothing has changed, because of this: {error}")
        self._changes = None

    def _start_rematch(self) -> None:
        self._past_matches += [*self._closing_score(), ""]
        self.scoreboard.rematch()

    def _make_changes(self, changes: "MenuChoices") -> None:
        from ..match.saver import Saver

        self.finish_review()
        saver, table = self._saver, self.table
        if changes.to_resume:
            saver, scoreboard = Saver.resume(changes.to_resume)
        else:
            scoreboard = changes.next_scoreboard()
        is_new_game = changes.to_resume or changes.starts_new_match
        if is_new_game:
            table = Table(scoreboard.rules, self._seed, part=self._tables_used)
            self._tables_used += 1
        is_left_behind = is_new_game and self.scoreboard.rounds > 0
        old_score = [*self._closing_score(), ""] if is_left_behind else []
        self._use(table, scoreboard)
        self._past_matches += old_score
        if is_left_behind and not changes.to_resume and saver and saver.is_in_state_folder:
            saver = None  # The old game keeps its file, and this one gets another.
        self._saver = saver if self._settings.may_save else None
        if scoreboard.is_over and not changes.to_resume:
            self._start_rematch()

    def _closing_score(self) -> list[str]:
        return closing_lines(self.scoreboard, self._seed, bool(self._coach))

    def _close(self) -> None:
        self._close_review()
        lines = [*self._past_matches, *self._closing_score()]
        if self._changes and not (self._changes.to_resume or self._changes.starts_new_match):
            self.scoreboard = self._changes.next_scoreboard()
        notes = []
        if self._saver and (self._saver.contents or self._saver.has_failed):
            self._save_quietly()
            notes = self._saver.how_to_resume()
        if self.scoreboard.is_cut_short:
            fate = "will be dealt afresh" if notes else "is not in the score"
            notes.insert(0, f"Round {self.scoreboard.rounds + 1} was cut short, and {fate}.")
        say([*lines, "", *notes] if notes else lines)
