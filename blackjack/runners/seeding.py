"""So that a player who uses `random`, and not `view.random`, can be replayed as well."""

import random
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def global_random_seeded(seed: int, purpose: str = "players") -> Iterator[None]:
    state = random.getstate()
    random.seed(f"{seed}/{purpose}")
    try:
        yield
    finally:
        random.setstate(state)
