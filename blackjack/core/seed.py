"""Every run has a seed, so that any fault can be replayed."""

from random import SystemRandom


def seed_or_new(seed: int | None) -> int:
    return SystemRandom().randrange(10**9) if seed is None else seed
