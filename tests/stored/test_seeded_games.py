"""A seed deals the same cards as it did in the first release. Never change the record."""

import hashlib
import json
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pytest

from blackjack import ARENA, CASINO, LAB, Action, Game, Player

RECORD = json.loads(Path(__file__).with_name("seeded-games.json").read_text())
ONE_DECK = replace(CASINO, decks=1, penetration=1, surrender=True, resplit_aces=True)
# Rules, seats, and cards on top. One deck dealt to its end is shuffled in mid-round.
GAMES = {
    "lab": (LAB, 7, None),
    "lab, stacked": (replace(LAB, decks=2, penetration=0.5), 2, "AH 10S KD 5S KS 10C 7D"),
    "arena": (ARENA, 4, None),
    "casino": (CASINO, 3, "8H 9S AD KS 8D 9C AH AC"),
    "casino, to the last card": (ONE_DECK, 7, None),
    "casino, no peek": (replace(CASINO, peek=False, surrender=True, hit_soft_17=True), 2, None),
    "casino, in laps": (replace(CASINO, in_laps=True, blackjack_pays="6:5"), 3, None),
}
ROUNDS = 150
VIEW = ("dealer_up", "legal", "splits", "seen", "cards_left", "round_number", "is_dealer")
SCORE = ("wins", "losses", "ties", "net")
HAND = ("cards", "total", "is_soft", "is_blackjack")
SHOWN_HAND = (*HAND, "is_bust", "in_turn", "stake", "is_surrendered", "outcome")


def members(thing, names):
    return " ".join(str(getattr(thing, name)) for name in names)


class Deal(NamedTuple):
    """What one player is told of the deal."""

    view: str
    cards: list[str]


def as_recorded(told):
    """The record has the deal's cards in the order that they fell, and then the views."""
    for is_deal, group in groupby(told, lambda line: isinstance(line, Deal)):
        lines = list(group)
        if is_deal:
            order = sorted(lines, key=lambda deal: deal.view.endswith("True"))  # A dealer is last.
            yield from (deal.cards[lap] for lap in (0, 1) for deal in order)
            lines = [deal.view for deal in lines]
        yield from lines


class Witness(Player):
    """Splits whenever it may, does the rest at random, and writes down all that it is told."""

    def __init__(self, log):
        self.log = log

    def note(self, method, view):
        self.log.append(f"{method} {members(view.hand, HAND)} {members(view, VIEW)}")

    def bet(self, view):
        self.note("bet", view)
        return view.random.randint(1, 100)

    def new_round(self, view):
        self.note("new_round", view)
        self.log[-1] = Deal(self.log[-1], [])

    def insure(self, view):
        self.note("insure", view)
        return view.random.random() < 0.5

    def decide(self, view):
        self.note("decide", view)
        return Action.SPLIT if Action.SPLIT in view.legal else view.random.choice(view.legal)

    def card_received(self, card):
        last = self.log[-1]
        is_dealt = isinstance(last, Deal) and len(last.cards) < 2
        (last.cards if is_dealt else self.log).append(f"card_received {card}")

    def end_round(self, result):
        self.log.append(f"end_round {members(result, ('outcome', 'net', 'cards'))}")


def event_text(event):
    words = [type(event).__name__, getattr(event, "step", ""), getattr(event, "name", "")]
    words += [members(score, ("name", *SCORE)) for score in getattr(event, "scores", ())]
    if table := getattr(event, "table", None):
        words.append(members(table, ("round_number", "cards_left", "is_new_shoe")))
        for seat in (table.dealer, *table.seats):
            words.append(members(seat, ("name", "is_insured", "gain")))
            words += [members(hand, SHOWN_HAND) for hand in seat.hands]
    return " ".join(words)


def digest(lines):
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def game_record(rules, seats, deck, seed=1):
    told, events = [], []
    game = Game(rules, seed, deck)
    game.subscribe(lambda event: events.append(event_text(event)))
    for _ in range(seats):
        game.add_player(Witness(told))
    game.play(ROUNDS)
    told = list(as_recorded(told))
    results = [line for line in told if line.startswith("end_round")]
    return {
        "first and last results": [results[0], results[-1]],
        "views and results": [len(told), digest(told)],
        "events": [len(events), digest(events)],
        "scores": [members(score, SCORE) for score in game.scores],
    }


@pytest.mark.parametrize("name", GAMES)
def test_a_seed_gives_the_same_cards_views_events_and_scores(name):
    assert game_record(*GAMES[name]) == RECORD[name]
