"""Whose answers are right. A strategy is any player, and we find out what it does by asking it."""

from functools import cached_property
from math import floor
from typing import NamedTuple

from ...core.cards import ACE, VALUES
from ...core.errors import InputError, as_int
from ...core.player import Action, HandView, View, real_player
from ...core.rules import UNIT, Rules
from ...core.seat import Seat
from ...core.table import Step, Table
from ...players.counters import Counter
from ...players.hand_ins.unzip import Unzipper
from ...players.lookup import SEED, create_built_in, look_up
from ...players.process.generators import seed_text
from ...players.process.processes import Processes
from ...strategy.basic import basic_action
from ...strategy.estimates import before_card, best_play_estimates
from ...strategy.mistakes import Mistake, cell_of, insurance_cost, play_name, returns_of
from ...strategy.odds.advice import unseen
from ...strategy.views import make_view
from .learners_count import LearnersCount

FIRST_STRATEGY = "basic"  # A newcomer's.
USUAL_COUNTER = "hilo:deviations=best"
NO_HAND = HandView((), 0, False, False)


class BetError(NamedTuple):
    at_count: int
    bet: int
    right: int
    cost: float  # In units. A bet that is too large while the edge is good only adds risk.


class Strategy:
    def __init__(self, spec: str, rules: Rules) -> None:
        """Raise InputError if there is no such player."""
        if not spec.strip():
            raise InputError("--strategy needs a player, such as hilo or basic")
        self.spec = spec
        self.rules = rules
        self._unzipper = Unzipper()
        if spec == USUAL_COUNTER:
            player = create_built_in(spec)
        else:
            # What a player prints would spoil the screen.
            processes = Processes(on_output=lambda text: None, has_keyboard=False)
            player = look_up(spec, self._unzipper).make(processes, seed_text(SEED))
        self._table = Table(rules, seed=1)
        self._seat = self._table.new_seat(player, spec)
        real = real_player(player)
        self.is_counter = isinstance(real, Counter)
        # Any other player is taken to go by Hi-Lo, if it counts at all.
        self.count = LearnersCount(real if isinstance(real, Counter) else Counter(), rules)

    def action(self, view: View) -> Action:
        return self._table.decide(self._seat, view)

    def insures(self, view: View) -> bool:
        return self._table.ask_yes_or_no(self._seat, "insure", view)

    def bet(self, view: View) -> int:
        view = view._replace(hand=NO_HAND, dealer_up=None, legal=())
        answer = self._table.call(self._seat, self._seat.player.bet, view)
        units = as_int(answer)
        if units is None or units < 0:
            raise self._table.illegal(self._seat, "bet", view, answer, "an int from 0")
        return units

    def chart_action(self, view: View) -> Action:
        """A counter's index plays are a lesson of their own."""
        return basic_action(view) if self.is_counter else self.action(view)

    @property
    def table_suits_counting(self) -> bool:
        return self.rules.betting and self.rules.penetration > 0

    @property
    def has_fixed_insurance(self) -> bool:
        """Whether it is offered insurance, and answers without a count."""
        return self.rules.peek and not self.keeps_count

    def view_at(self, count: int) -> View:
        """Some hand against an Ace, for asking about bets and insurance."""
        return self.count.at(count, make_view("10 7", VALUES.index(ACE), self.rules))

    @cached_property
    def bets(self) -> dict[int, int]:
        """At each whole count."""
        return {count: self.bet(self.view_at(count)) for count in self.count.counts}

    @property
    def has_ramp(self) -> bool:
        return self.table_suits_counting and len(set(self.bets.values())) > 1

    @property
    def keeps_count(self) -> bool:
        return self.table_suits_counting and (self.is_counter or self.has_ramp)

    def check_table(self, lesson: str) -> None:
        if not self.table_suits_counting:
            need = "casino rules, and cards that stay out between rounds"
            raise InputError(f"{lesson} need {need}")

    def _as_judged_by_eye(self, view: View) -> list[View]:
        """The view, and another at the count that a person would get, with whole half decks."""
        rough = floor(self.count.rough(view.seen_bytes))
        if not self.keeps_count or rough not in self.count.counts:
            return [view]
        return [view, self.count.at(rough, view)]

    def mistake_at(self, step: Step) -> Mistake | None:
        """The step is a decision, or an answer about insurance."""
        happening, _, (view, answer) = step
        if happening == "insurance":
            return self.mistake_in_insurance(view, answer)
        return self.mistake_in(view, answer)

    def mistake_in(self, view: View, action: Action) -> Mistake | None:
        right = [self.action(one) for one in self._as_judged_by_eye(view)]
        if play_name(view, action) in [play_name(view, one) for one in right]:
            return None
        situation = str(cell_of(view))
        if self.keeps_count and right[0] is not basic_action(view):
            situation += f" at {self.count.whole(view.seen_bytes):+d}"
        returns = returns_of(view)
        cost = max(returns[right[0]] - returns[action], 0.0)
        return Mistake(situation, play_name(view, action), play_name(view, right[0]), cost)

    def mistake_in_insurance(self, view: View, is_taken: bool) -> Mistake | None:
        if is_taken in map(self.insures, self._as_judged_by_eye(view)):
            return None
        situation = "against an Ace"
        if self.keeps_count:
            situation += f" at {self.count.whole(view.seen_bytes):+d}"
        played, right = ("insure", "decline") if is_taken else ("decline", "insure")
        return Mistake(situation, played, right, max(insurance_cost(view, is_taken), 0.0))

    def error_in_bet(self, table: Table, seat: Seat) -> BetError | None:
        """Call it when a round's first card is dealt."""
        if not self.has_ramp and seat.bet:  # Then any bet will do, but not sitting out.
            return None
        seen = bytes(table.shoe.seen[: table.shoe.discards])
        view = table.view(seat.hand)._replace(seen_bytes=seen)
        most = min(table.bet_limit, (seat.purse or 0) // UNIT)
        right = [min(self.bet(one), most) for one in self._as_judged_by_eye(view)]
        if seat.bet in right:
            return None
        cost = max((right[0] - seat.bet) * _edge(view), 0.0)
        return BetError(self.count.whole(seen), seat.bet, right[0], cost)


def _edge(view: View) -> float:
    """About what the next round returns with the best play, from the cards that are unseen."""
    _, *worths = before_card(best_play_estimates(view.rules).first_card())
    cards = unseen(view)
    total = sum(count * worth for count, worth in zip(cards, worths, strict=True))
    return total / max(sum(cards), 1)
