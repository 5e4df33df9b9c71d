"""A match in which the bets keep rising, and the last player with money wins."""

from collections.abc import Iterable

from ...core.rules import MIN_BET, UNIT
from ...core.snapshot import Score
from ...core.standings import Merit, Standing
from ...text.words import money
from .match import Match
from .participant import Exit, Participant, names_of
from .setup import KNOCKOUT_LENGTHS, Setup
from .shoe_state import ShoeState

# The smallest bet starts at a share of the purse, and doubles every few rounds.
FIRST_BETS_IN_A_PURSE = 20
BET_LIMIT = 10**16  # In effect none: no purse that can be saved holds more.


class Knockout(Match):
    keeps_bets_for_rematch = False  # The last bet was often all that they had.
    offers_fresh_start = False
    offers_bet_for_all = False  # One key could put everyone all in.

    def __init__(self, setup: Setup, bankroll: int) -> None:
        self._length = setup.knockout_length
        super().__init__(setup, bankroll)

    @property
    def _rise_every(self) -> int:
        return KNOCKOUT_LENGTHS[self._length]

    @property
    def kind(self) -> str:
        return "knockout"

    @property
    def has_end(self) -> bool:
        return True

    @property
    def is_over(self) -> bool:
        return len(self.playing) < 2

    @property
    def setup_in_play(self) -> Setup:
        return super().setup_in_play._replace(is_knockout=True, knockout_length=self._length)

    def starting_purse(self, bot: str | None) -> int:
        return self.bankroll * UNIT

    @property
    def bet_limit(self) -> int:
        return BET_LIMIT

    @property
    def smallest_bet(self) -> int:
        return self.smallest_bet_in(self.rounds + 1)

    def smallest_bet_in(self, round_number: int) -> int:
        rises = min((round_number - 1) // self._rise_every, BET_LIMIT.bit_length())
        return max(self.bankroll // FIRST_BETS_IN_A_PURSE, MIN_BET) << rises

    def rise_in_bets(self) -> str:
        if self.rounds and self.rounds % self._rise_every == 0:
            return f"The smallest bet rises to {self.smallest_bet:,}."
        return ""

    def bet_phrases(self, round_number: int) -> list[str]:
        if self.is_over:
            return []
        rise = round_number + self._rise_every - (round_number - 1) % self._rise_every
        smallest, later = self.smallest_bet_in(round_number), self.smallest_bet_in(rise)
        return [f"Smallest bet {smallest:,}", f"{later:,} from round {rise}"]

    @property
    def in_betting_order(self) -> list[Participant]:
        """The last to bet knows most, so the first bet moves on by a seat in each round."""
        seated = self.seated
        last = max(seated, key=lambda one: one.bet_first_in)
        start = seated.index(last) + 1 if last.bet_first_in else 0
        return [one for one in seated[start:] + seated[:start] if not one.went_out]

    def end_round(self, results: Iterable[tuple[Score, int]], shoe: ShoeState) -> None:
        self.in_betting_order[0].bet_first_in = self.rounds + 1
        super().end_round(results, shoe)

    def _add_round(self, one: Participant, score: Score, bet: int) -> None:
        purse_before = one.purse or 0
        super()._add_round(one, score, bet)
        if one.is_broke:
            one.went_out = Exit(self.rounds, purse_before)

    def _result(self, one: Participant) -> Merit:
        """Those still in come before those who are out."""
        if one.went_out:
            return 0, *one.went_out
        return 1, one.purse or 0

    def _has_given_up(self, one: Participant) -> bool:
        """Someone who is out may go home and keep their place, so long as it is not the first."""
        if one.went_out and any(self._result(other) > self._result(one) for other in self.seated):
            return False
        return super()._has_given_up(one)

    def what_decided(self) -> list[str]:
        winner, reasons = self.leaders[0], super().what_decided()
        if not winner.went_out:
            return reasons
        rivals = [one for one in self.participants if not self._has_given_up(one)]
        exits = [one.went_out for one in rivals if one.went_out]
        last_round = winner.went_out.round_number
        had = sorted(one.purse_before for one in exits if one.round_number == last_round)
        together = f"The last {len(had)} went out together"
        if self.leaders[1:]:
            names = names_of(self.leaders)
            reasons.append(f"{together}, and {names} had the same before that round.")
        elif had[1:]:
            purses = " to ".join(money(purse / UNIT) for purse in had[::-1][:2])
            reasons.append(
                f"{together}. {names_of([winner])} had more before that round: {purses}."
            )
        return reasons

    def _standing(self, place: int, one: Participant) -> Standing:
        standing = super()._standing(place, one)._replace(purse=(one.purse or 0) / UNIT)
        if one.went_out:
            return standing._replace(out_in_round=one.went_out.round_number)
        return standing
