"""The round as a Gymnasium environment, and a policy's exact return. See docs/agents.md."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cache
from typing import Any

try:
    import gymnasium
    import numpy
    from gymnasium.spaces import Discrete, Tuple
except ModuleNotFoundError as error:
    cure = 'run pip install gymnasium, or pip install ".[gym]" in a clone of the game'
    raise ModuleNotFoundError(f"blackjack.gym needs Gymnasium: {cure}", name=error.name) from None

from .core.cards import VALUES, Card, rank_and_suit
from .core.casino import first_actions
from .core.errors import InputError, is_yes_or_no, whole_number
from .core.hand import Hand, total_text
from .core.player import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action, HandView, Player, View
from .core.round import play_round
from .core.rules import LAB, PRESETS, UNIT, Rules
from .core.snapshot import before_reveal, snapshot
from .core.table import Step, Table
from .play.match.saved_game import rules_from_json
from .strategy.odds.hands import KINDS
from .strategy.odds.tree import Legal, Situation, Tree
from .strategy.odds.values import Play, up_card_return

__all__ = ["policy_return"]

Observation = tuple[int, ...]
ACTIONS = (STAND, HIT, DOUBLE, SPLIT, SURRENDER)  # By their numbers.
TIMES_ASKED = 20  # To tell a policy that still explores from one that is fixed.
PENETRATION_IS_IGNORED = (
    "the penetration is ignored, because each episode has a fresh shuffle: to count cards, write a"
    " Player that learns in end_round"
)


def _check(rules: Rules) -> None:
    if not isinstance(rules, Rules) or rules.player_deals:
        raise InputError("rules must be LAB, CASINO, or one of them with changes")
    if rules.penetration not in (0, PRESETS.get(rules.name, LAB).penetration):
        warnings.warn(PENETRATION_IS_IGNORED, stacklevel=3)


def _actions(rules: Rules) -> tuple[Action, ...]:
    return ACTIONS if rules.betting else ACTIONS[:2]


def _observe(hand: Hand | HandView, up: int, legal: Legal, rules: Rules) -> Observation:
    observation = hand.total, up, int(hand.is_soft)
    if not rules.betting:
        return observation
    return *observation, int(DOUBLE in legal), int(SPLIT in legal), int(SURRENDER in legal)


def _action(number: int, legal: Legal, rules: Rules) -> Action:
    """An action that is not allowed now stands."""
    actions = _actions(rules)
    if is_yes_or_no(number):
        number = int(number)
    action = actions[whole_number("an action", number, 0, len(actions) - 1)]
    return action if action in legal else STAND


class _Agent(Player):
    action = STAND

    def decide(self, view: View) -> Action:
        return self.action


class TableEnv(gymnasium.Env[Observation, Any]):
    """One episode is one round, from a fresh shuffle, for a bet of 1."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}

    def __init__(self, rules: Rules | dict[str, Any] = LAB, render_mode: str | None = None) -> None:
        if isinstance(rules, dict):  # As they come back from a spec's JSON.
            rules = rules_from_json(rules)
        _check(rules)
        if render_mode not in (None, "ansi"):
            raise InputError(f"the only render mode is 'ansi', not {render_mode!r}")
        self.render_mode = render_mode
        self._rules = replace(rules, penetration=0.0, cards_go_under=False)
        sizes = [32, 11, 2, 2, 2, 2] if rules.betting else [32, 11, 2]
        spaces: list[gymnasium.Space[Any]] = [Discrete(size) for size in sizes]
        self.observation_space = Tuple(spaces)
        self.action_space = Discrete(len(_actions(rules)))
        self._agent = _Agent()
        self._table: Table | None = None
        self._round: Iterator[Step] | None = None
        self._legal: Legal = ()
        self._played: list[Action] = []  # In this round.
        self._seeded_by: object = None  # The `np_random` that the shoe has its seed from.

    def _new_seed(self) -> int:
        self._seeded_by = self.np_random
        return int(self.np_random.integers(2**63))

    def _set_table(self, seed: int, top: Sequence[Card] = ()) -> Table:
        self._table = Table(self._rules, seed, top)
        self._table.arrange([self._table.new_seat(self._agent, "agent")])
        return self._table

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal a round. One that needs no decision still takes one step, to give its reward."""
        super().reset(seed=seed)
        if self._np_random is not self._seeded_by or self._table is None:
            self._set_table(self._new_seed())
        return self._deal()

    def _deal(self) -> tuple[Observation, dict[str, Any]]:
        assert self._table is not None
        self._played = []
        self._round = play_round(self._table)
        self._hand = self._table.seats[0].hand
        is_asked = self._play_to_question()
        assert self._table.up_card is not None
        self._up = VALUES[self._table.up_card]
        if not is_asked:
            self._legal = first_actions(self._hand, self._up, self._rules) or (STAND,)
        return _observe(self._hand, self._up, self._legal, self._rules), self._info()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make one decision. The reward is the round's whole net, and comes when it ends."""
        if self._round is None or self._table is None:
            raise gymnasium.error.ResetNeeded("the round is over: call reset() for another")
        if self._np_random is not self._seeded_by:
            self._table.shoe.random.seed(self._new_seed())
        self._agent.action = _action(action, self._legal, self._rules)
        self._played.append(self._agent.action)
        is_before_peek = SURRENDER in self._legal and self._rules.surrenders_before_peek(self._up)
        is_asked = self._play_to_question()
        if is_asked and is_before_peek:  # The table asks again after the peek. The answer stands.
            is_asked = self._play_to_question()
        reward = 0.0
        if not is_asked:
            reward = self._table.seats[0].gain / UNIT
            self._round, self._legal = None, (STAND,)
        observation = _observe(self._hand, self._up, self._legal, self._rules)
        return observation, reward, not is_asked, False, self._info()

    def _play_to_question(self) -> bool:
        """The round is a generator, so it can wait for the agent with no thread."""
        for happening, hand, detail in self._round or ():
            if happening == "turn":
                self._hand, self._legal = hand, detail
                return True
        return False

    def _info(self) -> dict[str, Any]:
        mask = [action in self._legal for action in _actions(self._rules)]
        return {"action_mask": numpy.array(mask, numpy.int8)}

    def action_masks(self) -> "numpy.ndarray[Any, Any]":
        """True for each action that is legal now."""
        return numpy.array(self._info()["action_mask"], bool)

    def render(self) -> Any:
        """With the "ansi" render mode, the table as text."""
        if self.render_mode is None or self._table is None:
            return None
        shown = snapshot(self._table)
        dealers = shown.dealer.hands
        up = self._table.up_card
        if self._round is not None and up is not None:  # Even if a blackjack has settled the round.
            dealers = (before_reveal(self._table, [up]),)
        lines = []
        for name, hands in (("Dealer", dealers), ("Agent", shown.seats[0].hands)):
            for hand in hands:
                cards = " ".join(
                    "??" if card is None else rank_and_suit(card) for card in hand.cards
                )
                lines.append(f"{name}: {cards} ({total_text(hand.total, hand.is_soft)})\n")
        return "".join(lines)

    def __getstate__(self) -> dict[str, Any]:
        """A generator cannot be copied, so a copy plays the round again as far as it has gone."""
        return vars(self) | {"_round": None if self._round is None else iter(())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self._table is None or self._table.is_settled:
            return
        shoe, played = deepcopy(self._table.shoe), self._played
        drawn = list(shoe.seen)
        if shoe.hole is not None:
            drawn.insert(1, shoe.hole)
        table = self._set_table(self._table.seed, drawn)
        seeded_by, self._seeded_by = self._seeded_by, self._np_random
        self._deal()
        for action in played:
            self.step(ACTIONS.index(action))
        self._seeded_by = seeded_by
        vars(table.shoe).update(vars(shoe))


class _PolicyPlay(Play):
    def __init__(self, policy: Callable[[Observation], int]) -> None:
        super().__init__()
        self._policy = policy

    def choose(self, situation: Situation, legal: Legal) -> Action:
        rules, up = situation.tree.rules, VALUES[situation.tree.up]
        return _action(self._policy(_observe(situation.hand, up, legal, rules)), legal, rules)


def policy_return(policy: Callable[[Observation], int], rules: Rules = LAB) -> float:
    """The exact mean reward of an agent that always plays `policy(observation)`."""
    _check(rules)

    @cache
    def answer(observation: Observation) -> int:
        first, *again = (policy(observation) for _ in range(TIMES_ASKED))
        if any(other != first for other in again):
            raise InputError(f"the policy varies its action for {observation}: stop it exploring")
        return first

    return sum(up_card_return(_PolicyPlay(answer), Tree.of_full_shoe(up, rules)) for up in KINDS)


gymnasium.register("BlackjackTable-v0", entry_point=f"{__name__}:TableEnv")
