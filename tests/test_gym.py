"""The Gymnasium environment, and a policy's exact return."""

import pickle
import re
import subprocess
import sys
import threading
import warnings
from copy import deepcopy
from dataclasses import replace
from math import sqrt
from random import Random
from statistics import fmean, stdev

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import ENVIRONMENT, cards
from numpy.random import default_rng

from blackjack import ARENA, CASINO, LAB, InputError, chart_return
from blackjack.gym import policy_return

ID = "blackjack.gym:BlackjackTable-v0"
EARLY = replace(CASINO, early_surrender="all")


def below_17(observation):
    return int(observation[0] < 17)


def uses_everything(observation):
    total, up, _, may_double, may_split, may_surrender = observation
    if may_surrender and total in (15, 16) and up in (1, 10):
        return 4
    if may_split and total < 20:
        return 3
    return 2 if may_double and total in (10, 11) else below_17(observation)


def rewards(env, policy, episodes, seed=1):
    observation, _ = env.reset(seed=seed)
    while episodes:
        observation, reward, is_over, _, _ = env.step(policy(observation))
        assert episodes > 300 or observation in env.observation_space
        if is_over:
            yield reward
            observation, _ = env.reset()
            episodes -= 1


def dealt(rules, deck):
    env = gymnasium.make(ID, rules=rules)
    env.reset(seed=1)
    shoe = env.unwrapped._table.shoe
    shoe.shuffle = lambda: shoe.stacked.extend(cards(deck))
    return env, *env.reset()


@pytest.mark.parametrize("rules", [LAB, CASINO])
def test_it_passes_gymnasiums_check_repeats_and_starts_no_thread(rules):
    threads = threading.active_count()
    env = gymnasium.make(ID, rules=rules)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped)
    first, again, other = (list(rewards(env, below_17, 200, seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert threading.active_count() == threads


def test_the_labs_spaces_are_those_of_blackjack_v1():
    ours, theirs = gymnasium.make(ID), gymnasium.make("Blackjack-v1")
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )


def test_a_split_is_one_episode_and_an_illegal_action_stands():
    env, observation, info = dealt(CASINO, "8 10 8 7 3 K 2 9")
    assert (observation, list(info["action_mask"])) == ((16, 7, 0, 1, 1, 0), [1, 1, 1, 1, 0])
    assert env.step(3)[:3] == ((11, 7, 0, 1, 0, 0), 0, False)
    assert env.step(2)[:3] == ((10, 7, 0, 1, 0, 0), 0, False)
    assert env.step(4)[:3] == ((10, 7, 0, 0, 0, 0), 2 - 1, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


@pytest.mark.parametrize(("deck", "total", "reward"), [("A 9 K 7", 21, 1.5), ("9 A 7 K", 16, -1)])
def test_a_round_with_no_decision_still_counts(deck, total, reward):
    env, observation, _ = dealt(CASINO, deck)
    assert observation[0] == total
    assert env.step(1)[1:3] == (reward, True)


def test_early_surrender_takes_one_answer():
    env, _, _ = dealt(EARLY, "9 5 7 K 2")
    assert env.step(1)[:3] == ((18, 10, 0, 0, 0, 0), 0, False)
    env, _, _ = dealt(EARLY, "9 A 7 K")
    assert env.step(4)[1:3] == (-0.5, True)


@pytest.mark.slow
def test_a_policys_return_is_that_of_the_same_player():
    assert policy_return(below_17) == pytest.approx(
        chart_return(LAB, "simple").return_per_round, abs=1e-12
    )
    answers = iter(range(10**6))
    with pytest.raises(InputError, match="exploring"):
        policy_return(lambda observation: next(answers) % 2)
    with pytest.raises(InputError, match="from 0 to 1"):
        policy_return(lambda observation: 2)
    with pytest.raises(InputError, match="LAB"):
        gymnasium.make(ID, rules=ARENA)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "policy"), [(LAB, below_17), (CASINO, uses_everything), (EARLY, uses_everything)]
)
def test_the_mean_reward_is_the_exact_return(rules, policy):
    results = list(rewards(gymnasium.make(ID, rules=rules), policy, 150_000))
    error = stdev(results) / sqrt(len(results))
    assert abs(fmean(results) - policy_return(policy, rules)) < 4 * error


def test_only_this_module_needs_gymnasium_and_it_says_how_to_get_it():
    code = (
        "import sys; sys.modules['gymnasium'] = None; from blackjack import *; import blackjack.gym"
    )
    result = subprocess.run([sys.executable, "-c", code], env=ENVIRONMENT, capture_output=True)
    assert b"blackjack.gym needs Gymnasium: run pip install" in result.stderr


@pytest.mark.parametrize("rules", [LAB, CASINO, EARLY, replace(CASINO, hole_card=False)])
@pytest.mark.parametrize("copied", [deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_just_as_the_original_does(rules, copied):
    def next_steps(env, random):
        seen = []
        for _ in range(4):
            mask = env.unwrapped.action_masks()
            action = 3 if mask[3:4].any() else random.choice(mask.nonzero()[0])
            observation, reward, is_over, _, _ = env.step(action)
            seen.append((observation, reward, env.render()))
            if is_over:
                env.reset()
        return seen

    env = gymnasium.make(ID, rules=rules, render_mode="ansi")
    env.reset(seed=1)
    for seed in range(60):
        twin = copied(env)
        assert next_steps(twin, Random(seed)) == next_steps(env, Random(seed))


def test_it_follows_a_new_generator_even_in_the_middle_of_a_round():
    def after(generator_seed, seed, is_reset):
        env = gymnasium.make(ID).unwrapped
        env.reset(seed=seed)
        env.np_random = default_rng(generator_seed)
        return env.reset()[0] if is_reset else env.step(True)[0]

    assert [after(n, 1, True) for n in range(9)] == [after(n, 2, True) for n in range(9)]
    assert len({after(n, 1, False) for n in range(9)}) > 3


def test_the_table_as_text_hides_the_hole_card():
    env = gymnasium.make(ID, render_mode="ansi")
    (total, up, _), _ = env.reset(seed=1)
    assert re.fullmatch(rf"Dealer: \?\? \S+ \({up}\)\nAgent: \S+ \S+ \({total}\)\n", env.render())


def test_a_changed_penetration_gets_a_warning():
    with pytest.warns(UserWarning, match="penetration is ignored"):
        gymnasium.make(ID, rules=replace(LAB, penetration=0.75))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        gymnasium.make(ID, rules=CASINO)


@pytest.mark.parametrize("rules", [CASINO, replace(CASINO, hole_card=False)])
def test_render_shows_one_card_of_the_dealers_while_a_move_is_on_offer(rules):
    environment = gymnasium.make("blackjack.gym:BlackjackTable-v0", rules=rules, render_mode="ansi")
    for seed in range(80):  # With seed 9, the dealer has a blackjack.
        environment.reset(seed=seed)
        dealer = environment.render().splitlines()[0]
        assert sum(map(dealer.count, "♥♦♣♠")) == 1
        environment.step(0)
        assert "??" not in environment.render()


def test_a_spec_comes_back_from_its_own_json():
    made = gymnasium.make("blackjack.gym:BlackjackTable-v0", rules=replace(CASINO, decks=2))
    again = gymnasium.make(type(made.spec).from_json(made.spec.to_json()))
    assert again.reset(seed=1)[0] == made.reset(seed=1)[0]
    assert again.action_space.n == 5
