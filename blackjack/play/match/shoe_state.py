"""The shoe between two rounds, so that a game that is carried on deals what it would have dealt."""

from typing import Any, NamedTuple

from ...core.table import Table


class ShoeState(NamedTuple):
    round_number: int  # The table's, which says who deals in the arena.
    stacked: list[int]
    fixed: int
    loose: list[int]
    seen: list[int]
    ran_out: bool
    random: list[int]  # The state of the generator that picks the cards.
    seed: int | None = None  # With the part, it gives the cards after a change of rules.
    part: int = 0


def shoe_state(table: Table) -> ShoeState:
    shoe = table.shoe
    seen = list(shoe.seen)
    if shoe.hole is not None:  # A round was called off.
        seen.append(shoe.hole)
    _, random, _ = shoe.random.getstate()
    return ShoeState(
        table.round_number,
        list(shoe.stacked),
        shoe.fixed,
        list(shoe.loose),
        seen,
        shoe.ran_out,
        list(random),
        table.seed,
        table.part,
    )


def restore_shoe(table: Table, state: ShoeState) -> None:
    shoe = table.shoe
    table.round_number = state.round_number
    shoe.stacked = list(state.stacked)
    shoe.fixed = state.fixed
    shoe.loose = bytearray(state.loose)
    shoe.seen = bytearray(state.seen)
    shoe.hole = None
    shoe.ran_out = state.ran_out
    shoe.random.setstate(generator_state(state.random))


def generator_state(numbers: list[int]) -> tuple[Any, ...]:
    version = 3  # Of Python's format, which every Python since 3.2 reads.
    return version, tuple(numbers), None
