"""Steps for each CPU second in our Gymnasium environment, beside Blackjack-v1's, taking turns."""

import time
from statistics import median

import gymnasium

from blackjack import CASINO

STEPS, RUNS = 30_000, 5
OURS = "blackjack.gym:BlackjackTable-v0"


def steps_per_second(env):
    observation, _ = env.reset(seed=1)
    start = time.process_time()
    for _ in range(STEPS):
        observation, _, is_over, _, _ = env.step(int(observation[0] < 17))
        if is_over:
            observation, _ = env.reset()
    return STEPS / (time.process_time() - start)


if __name__ == "__main__":
    envs = {
        "Blackjack-v1": gymnasium.make("Blackjack-v1"),
        "lab": gymnasium.make(OURS),
        "casino": gymnasium.make(OURS, rules=CASINO),
    }
    runs = [{name: steps_per_second(env) for name, env in envs.items()} for _ in range(RUNS)]
    for name in envs:
        ratio = median(run[name] / run["Blackjack-v1"] for run in runs)
        print(f"{name}: {median(run[name] for run in runs):,.0f} steps a second, {ratio:.2f} times")
