"""The chart that a player plays by, found by asking it about every hand."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from ..core.cards import DECK, VALUES, Card, card_text, cards_text
from ..core.casino import first_actions, legal_actions
from ..core.errors import InputError
from ..core.hand import hand_of
from ..core.outcome import TIE
from ..core.player import SPLIT, SURRENDER, Action, Player, Result, View, hand_view
from ..core.round import play_round
from ..core.rules import Rules
from ..core.table import Table
from ..strategy.basic import basic_chart
from ..strategy.charts.chart import CODES, PAIR, UP_CARDS, Chart, Choice, Row, pair_total, total_row
from ..strategy.mistakes import play_name
from ..strategy.odds.hands import KINDS, card_set, counts_of, full_shoe, kind_of, minus

SEED = 1
TIMES_ASKED = {2: 4, 3: 2}  # For hands of so many cards. Longer ones are asked about once.
REAL_ROUNDS = 3000
CANDIDATES = [choice for code, choice in CODES.items() if code not in ("Ph", "Ps", "Pd")]


class Answer(NamedTuple):
    view: View
    action: Action

    def fits(self, chart: Chart) -> bool:
        view = self.view
        by_chart = chart.choose(view.hand, VALUES[view.dealer_up], view.legal)
        return play_name(view, by_chart) == play_name(view, self.action)

    def __str__(self) -> str:
        view = self.view
        hand = f"{cards_text(view.hand.cards)} against {card_text(view.dealer_up)}"
        when = " after a split" if view.splits else ""
        return f"{play_name(view, self.action)} with {hand}{when}"


def chart_played_by(
    player: Player, name: str, rules: Rules, on_progress: Callable[[int, int], None]
) -> Chart:
    """Raise InputError, with a hand that shows it, if the player does not play by a chart."""
    return _ChartFinder(player, name, rules).chart(on_progress)


class _ChartFinder:
    def __init__(self, player: Player, name: str, rules: Rules) -> None:
        self._rules = rules
        self._table = Table(rules, SEED)
        self._seat = self._table.new_seat(player, name)
        self._table.arrange([self._seat])
        self._random = Random(SEED)
        self._cells = dict(basic_chart(rules).cells)  # Basic's stand where no hand can tell.
        self._hands = _every_hand(rules)
        shoe = list(DECK) * rules.decks
        self._of_kind = [[card for card in shoe if kind_of(card) == kind] for kind in KINDS]
        # Orders in which other cards may have come out: any, low ones first, and high ones first.
        self._orders = [
            bytes(sorted(shoe, key=lambda card: self._random.gauss(bias * VALUES[card], 4)))
            for bias in (0, 1, -1)
        ]

    def chart(self, on_progress: Callable[[int, int], None]) -> Chart:
        for done, up in enumerate(UP_CARDS):
            on_progress(done, len(UP_CARDS))
            answers: dict[Row, list[Answer]] = defaultdict(list)
            for view in self._views(VALUES.index(up)):
                answers[_row_asked(view)].append(self._ask(view))
            for row in sorted(answers, key=lambda row: row.kind == PAIR):  # Pairs lean on totals.
                self._fill_cell(row, up, answers)
        if not self._rules.may_split():
            self._drop_needless_pair_rows()
        chart = Chart(self._cells, self._seat.name).under(self._rules)
        self._check_in_real_rounds(chart)
        return chart

    def _views(self, up_kind: Card) -> Iterator[View]:
        rules, up = self._rules, VALUES[up_kind]
        for kinds in self._hands:
            if min(minus(full_shoe(rules.decks), counts_of([*kinds, up_kind]))) < 0:
                continue
            for _ in range(TIMES_ASKED.get(len(kinds), 1)):
                view = self._view(kinds, up_kind)
                if SURRENDER in view.legal and rules.surrenders_before_peek(up):
                    yield view._replace(is_before_peek=True)
                    view = view._replace(legal=view.legal[:-1])
                if view.legal:
                    yield view
            for splits in range(1, rules.max_hands if len(kinds) == 2 else 1):
                view = self._view(kinds, up_kind)
                half = hand_of(view.hand.cards, rules, is_split=True)
                legal = legal_actions(half, rules, splits)
                if legal:
                    yield view._replace(hand=hand_view(half), legal=legal, splits=splits)

    def _view(self, kinds: tuple[Card, ...], up_kind: Card) -> View:
        """All that a chart ignores is random: order, suits, pictures, the round and cards seen."""
        random, rules = self._random, self._rules
        cards: list[Card] = []
        for kind, times in enumerate(counts_of([*kinds, up_kind])):
            if times:
                cards += random.sample(self._of_kind[kind], times)
        random.shuffle(cards)
        up = cards.pop(list(map(kind_of, cards)).index(up_kind))
        others = random.choice(self._orders)
        for card in (*cards, up):
            others = others.replace(bytes([card]), b"", 1)
        seen = others[: random.randrange(len(others) // 2)] + bytes([*cards, up])
        hand = hand_of(cards, rules)
        legal = first_actions(hand, VALUES[up], rules)
        number = random.randrange(1, 10_000)
        return View(hand_view(hand), up, legal, 0, seen, number, False, rules, self._seat.random)

    def _ask(self, view: View) -> Answer:
        """The player is told of the whole round, since it may take its notes from any part."""
        table, seat, player, cards = self._table, self._seat, self._seat.player, view.hand.cards
        table.round_number = view.round_number
        if seat.has("new_round"):
            dealt = view._replace(hand=hand_view(hand_of(cards[:2], self._rules)), legal=())
            table.call(seat, player.new_round, dealt)
        if seat.is_told_of_cards:
            for card in cards:
                table.call(seat, player.card_received, card)
        action = table.decide(seat, view)
        if seat.has("end_round"):
            table.call(seat, player.end_round, Result(TIE, 0, (*cards, view.dealer_up)))
        return Answer(view, action)

    def _fill_cell(self, row: Row, up: int, answers: dict[Row, list[Answer]]) -> None:
        cells, own = self._cells, answers[row]
        if row.kind != PAIR:
            cells[row, up] = self._choice_for(row, up, own, {})
            return
        total = pair_total(row, self._rules)
        if total not in answers:  # Only this pair makes it, as with hard 4.
            unsplit = [answer for answer in own if SPLIT not in answer.view.legal]
            cells[total, up] = self._choice_for(total, up, unsplit, {})
        cells[row, up] = self._choice_for(row, up, own, {(total, up): cells[total, up]})

    def _drop_needless_pair_rows(self) -> None:
        """Where nothing is split, a pair keeps its row only if it is not played as its total is."""
        for row in (Row(PAIR, value) for value in UP_CARDS):
            total = pair_total(row, self._rules)
            if all(self._cells[row, up] == self._cells[total, up] for up in UP_CARDS):
                for up in UP_CARDS:
                    del self._cells[row, up]

    def _choice_for(
        self, row: Row, up: int, answers: list[Answer], others: dict[tuple[Row, int], Choice]
    ) -> Choice:
        """The first code that explains every answer."""
        likeliest = [*filter(None, [self._cells.get((row, up))]), *others.values()]
        charts = [Chart({(row, up): choice, **others}) for choice in likeliest + CANDIDATES]
        for chart in charts:
            if all(answer.fits(chart) for answer in answers):
                return chart.cells[row, up]
        best = max(charts, key=lambda chart: sum(answer.fits(chart) for answer in answers))
        odd = next(answer for answer in answers if not answer.fits(best))
        usual = next((one for one in answers if one.action is not odd.action), None)
        if not usual:
            raise self._refusal(f"it chose to {odd}")
        raise self._refusal(f"it chose to {odd}, but in another round to {usual}")

    def _check_in_real_rounds(self, chart: Chart) -> None:
        """These show what single hands cannot: a memory of earlier rounds, bets and insurance."""
        table, seat, bets = self._table, self._seat, set()
        table.round_number = 0
        for _ in range(REAL_ROUNDS):
            for happening, _, detail in play_round(table):
                if happening == "decision" and not Answer(*detail).fits(chart):
                    raise self._refusal(
                        f"in a real round it chose to {Answer(*detail)}, as it had not before"
                    )
                if happening == "insurance":
                    _, is_taken = detail
                    if is_taken:
                        cards = cards_text(seat.hand.cards)
                        raise self._refusal(f"it took insurance with {cards}")
            bets.add(seat.bet)
            if len(bets) > 1:
                raise self._refusal(f"it changed its bet in round {table.round_number}")

    def _refusal(self, evidence: str) -> InputError:
        name = self._seat.name
        cure = "use simulate for its result, and players check for its costliest mistakes"
        return InputError(f"{name} does not play by a chart, because {evidence}: {cure}")


def _every_hand(rules: Rules) -> list[tuple[Card, ...]]:
    """Every set of two or more values that is not bust, shortest first."""
    hands, level = [], [card_set([kind], rules) for kind in KINDS]
    while level:
        level = list(dict.fromkeys(bigger for held in level for bigger in held.after))
        hands += [held.view.cards for held in level]
    return hands


def _row_asked(view: View) -> Row:
    """A chart may have a row for a pair even where it cannot be split."""
    first, second, *more = (VALUES[card] for card in view.hand.cards)
    return Row(PAIR, first) if first == second and not more else total_row(view.hand)
