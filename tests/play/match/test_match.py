"""Whatever people do, the match can be saved, and nobody's results become somebody else's."""

from collections import Counter
from dataclasses import replace
from enum import Enum
from random import Random

import pytest

from blackjack import ARENA, CASINO, LAB, Action, InputError
from blackjack.core.snapshot import Score
from blackjack.core.table import Table
from blackjack.play.match.saved_game import decode, encode
from blackjack.play.match.series import match_for_next_deal, new_match
from blackjack.play.match.setup import MAX_PARTICIPANTS, SeatSetup, Setup, checked
from blackjack.play.match.shoe_state import shoe_state

NAMES = ["Ann", "ann", "Bo", "BO", "Cy", "Di", "Ed", "Zoë", "basic", "Fay", "Gus", "Hal", ""]
RULES = [LAB, CASINO, ARENA, replace(CASINO, decks=2)]


def setup_of(*names, **settings):
    return Setup(tuple(map(SeatSetup, names)), **settings)


def contents(thing):
    """All that an object holds, to any depth."""
    if isinstance(thing, list):
        return [contents(item) for item in thing]
    if hasattr(thing, "__dict__") and not isinstance(thing, Enum):
        return {key: contents(item) for key, item in vars(thing).items()}
    return thing


def new_shoe(match):
    return shoe_state(Table(match.rules, match.rounds))


def play_round(match, **gains):
    match.start_round(new_shoe(match))
    scores = [Score(name, int(n > 0), int(n < 0), int(n == 0), n) for name, n in gains.items()]
    match.end_round([(score, 1) for score in scores], new_shoe(match))


class RandomNight:
    """Does things to a match, and keeps its own account of what each participant has won."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.match = new_match(setup_of("Ann", "Bo", rules=self.random.choice(RULES), length=6), 20)
        self.won, self.given, self.played = Counter(), Counter(), Counter()

    def change(self):
        random, setup = self.random, self.match.setup
        seats = [seat if seat.bot else seat._replace(old_name=seat.name) for seat in setup.seats]
        for _ in range(random.randint(0, 3)):
            place, name = random.randrange(len(seats)), random.choice(NAMES)
            new = random.choice(
                [SeatSetup(name, None, seats[place].old_name), SeatSetup("basic", "basic")]
            )
            seats[place : place + 1] = random.choice([[new], [seats[place], SeatSetup(name)]])
        setup = setup._replace(seats=tuple(seats), is_coached=random.random() < 0.5)
        if random.random() < 0.1:
            setup = setup._replace(rules=random.choice(RULES))
        if random.random() < 0.1:
            setup = setup._replace(length=random.choice([None, 1, 4, 9]))
        if random.random() < 0.15:
            setup = setup._replace(rules=CASINO, length=None, is_knockout=random.random() < 0.7)
        before = contents(self.match)
        try:
            self.match.change(setup)
        except InputError:
            assert contents(self.match) == before

    def deal(self):
        old, scores = self.match, [s[:4] for s in self.match.scores if s.has_played]
        known = list(old.participants)
        series = Counter({one.name: one.matches_won for one in known})
        match = self.match = match_for_next_deal(old)
        assert {s[:4] for s in old.scores if s.has_played} == set(scores)
        if match.is_over:  # People have left a knockout.
            series.update(one.name for one in match.leaders)
        assert Counter({one.name: one.matches_won for one in match.participants}) == series
        for one in match.latecomers:  # test_fair_night.py checks what they come in with.
            assert one.net <= self.won[one]
            self.won[one] = one.net
            self.given[one] = (one.purse or 0) - 10 * match.bankroll - one.net
        for person in match.people:
            if person.is_broke and match.kind != "knockout":
                self.given[person] -= person.purse
                match.refill(person)
                self.given[person] += person.purse
        if not (match.is_in_round or match.is_over):
            match.start_round(new_shoe(match))

    def answer(self):
        if self.match.is_in_round:
            answer = self.random.choice([*Action, True, False, 0, 1, 25])
            self.match.answers.append(answer)

    def finish_round(self):
        if not self.match.is_in_round:
            return
        results = []
        for one in self.match.playing:
            bet = 1 if one.purse is None else self.random.randint(0, one.purse // 10)
            gain = bet * self.random.choice([-1, 0, 1])
            self.won[one] += 10 * gain
            self.played[one] += 1
            results.append(
                (Score(one.name, int(gain > 0), int(gain < 0), int(not gain), gain), bet)
            )
        self.match.end_round(results, new_shoe(self.match))

    def quit_and_carry_on(self):
        opened = decode(encode(self.match))
        for account in (self.won, self.given, self.played):
            for old, new in zip(self.match.participants, opened.participants, strict=True):
                account[new] = account[old]
        self.match = opened

    def check(self):
        match = self.match
        assert contents(decode(encode(match))) == contents(match)
        assert match.people
        assert match.leaders
        if match.kind == "knockout":
            assert all(one.is_broke == bool(one.went_out) for one in match.participants)
        for one in match.participants:
            assert one.net == self.won[one]
            assert one.wins + one.losses + one.ties == self.played[one]
            if one.purse is not None:
                assert one.purse == 10 * match.bankroll + self.given[one] + one.net


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 6))]
)
def test_thousands_of_random_steps(seed):
    night = RandomNight(seed)
    steps = [night.change, night.deal, night.answer, night.finish_round, night.quit_and_carry_on]
    for step in night.random.choices(steps, [3, 3, 1, 4, 1], k=500):
        step()
        night.check()


def after_bo_left():
    match = new_match(setup_of("Ann", "Bo", "Cy", rules=CASINO))
    play_round(match, Ann=1, Bo=2, Cy=3)
    match.change(match.setup.without("Bo"))
    return match_for_next_deal(match)


@pytest.mark.parametrize(
    ("seat", "seated", "away"),
    [
        (SeatSetup("Bo"), {"Bo": 2}, {"Cy": 3}),
        (SeatSetup("bO", None, "Cy"), {"Bo": 2}, {"Cy": 3}),
        (SeatSetup("Di", None, "Cy"), {"Di": 3}, {"Bo": 2}),
        (SeatSetup("CY", None, "Cy"), {"CY": 3}, {"Bo": 2}),
        (SeatSetup("Di"), {"Di": 0}, {"Bo": 2, "Cy": 3}),
        (SeatSetup("cy"), {"Cy": 3}, {"Bo": 2}),
    ],
)
def test_a_rename_a_return_and_a_newcomer(seat, seated, away):
    match = after_bo_left()
    match.change(match.setup._replace(seats=(SeatSetup("Ann"), seat)))
    match_for_next_deal(match)
    gains = {one.name: one.purse / 10 - 100 for one in match.participants}
    assert gains == {"Ann": 1} | seated | away
    assert [one.name for one in match.seated] == ["Ann", *seated]


def test_capitals_make_no_second_person_but_an_old_game_keeps_its_two():
    with pytest.raises(InputError, match="at the table already"):
        checked(setup_of("Ann", "ann"), {})
    assert checked(setup_of("Ann", "ann"), {"Ann": None, "ann": None}) == setup_of("Ann", "ann")


def test_the_standings_have_a_limit():
    known = dict.fromkeys(map(str, range(MAX_PARTICIPANTS)))
    assert checked(setup_of("1"), known)
    with pytest.raises(InputError, match="full"):
        checked(setup_of("Ann"), known)


def test_only_the_first_deal_of_a_game_can_be_taken_back():
    match = new_match(setup_of("Ann", length=1))
    assert match.may_deal_again
    play_round(match, Ann=1)
    assert not match.may_deal_again
    assert not match_for_next_deal(match).may_deal_again


def knockout(*names, bankroll=100):
    return new_match(setup_of(*names, rules=CASINO, is_knockout=True), bankroll)


def places(match):
    return {one.score.name: one.place for one in match.standings}


@pytest.mark.parametrize(("bankroll", "first"), [(100, 5), (1000, 50), (7, 1)])
def test_the_smallest_bet_doubles_every_four_rounds(bankroll, first):
    match = knockout("Ann", "Bo", bankroll=bankroll)
    bets = [match.smallest_bet_in(number) / first for number in range(1, 11)]
    assert bets == [1, 1, 1, 1, 2, 2, 2, 2, 4, 4]


def test_places_go_by_who_lasted_and_then_by_who_had_more():
    match = knockout("Ann", "Bo", "Cy", "Di")
    play_round(match, Ann=-100, Bo=-20, Cy=30, Di=-99)
    assert [one.name for one in match.playing] == ["Bo", "Cy", "Di"]
    assert not match.is_over
    play_round(match, Bo=-80, Cy=-130, Di=-1)
    assert places(match) == {"Cy": 1, "Bo": 2, "Di": 3, "Ann": 4}
    assert [(one.name, one.matches_won) for one in match.leaders] == [("Cy", 1)]
    assert [one.purse for one in match_for_next_deal(match).playing] == [1000] * 4


def test_a_latecomer_gets_the_smallest_purse_and_someone_who_is_out_stays_out():
    match = knockout("Ann", "Bo", "Cy")
    play_round(match, Ann=-100, Bo=-20, Cy=30)
    match.change(match.setup.without("Ann").with_seat_for("Di"))
    match_for_next_deal(match).change(match.setup.with_seat_for("Ann"))
    purses = {one.name: one.purse for one in match_for_next_deal(match).playing}
    assert purses == {"Bo": 800, "Cy": 1300, "Di": 800}


def test_a_rematch_forgets_the_last_bets_of_a_knockout():
    match = new_match(setup_of("Ann", "Bo", rules=CASINO, is_knockout=True))
    match.end_round([(Score("Ann", 0, 1, 0, -100), 100)], new_shoe(match))
    assert match.is_over
    assert match_for_next_deal(match).named("Ann").bet == 1


def test_leaving_a_knockout_for_a_while_is_no_way_to_sit_out():
    match = new_match(setup_of("Ann", "Bo", "Cy", rules=CASINO, is_knockout=True))
    match.end_round([(Score(name, 0, 0, 1, 0), 5) for name in match.known], new_shoe(match))
    match.change(match.setup.without("Cy"))
    match_for_next_deal(match).end_round([(Score("Ann", 0, 1, 0, -40), 40)], new_shoe(match))
    match.change(match.setup.with_seat_for("Cy"))
    assert match_for_next_deal(match).named("Cy").purse == match.named("Ann").purse == 600
