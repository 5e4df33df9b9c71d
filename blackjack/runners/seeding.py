"""Making a run repeat, even for players that use Python's or NumPy's own generator."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from ..core.player import Player
from ..players.entry import Entry
from ..players.process.generators import generators_seeded, seed_generators
from ..players.process.processes import Processes
from ..players.process.stand_in import process_of


def seeded_for(entries: Sequence[Entry], seed: str) -> AbstractContextManager[None]:
    """Only an ordinary object of someone's own can draw from this process's generators."""
    is_needed = any(callable(one.source) and not one.has_own_process for one in entries)
    return generators_seeded(seed) if is_needed else nullcontext()


@contextmanager
def players_seeded(
    entries: Sequence[Entry], players: dict[str, Player], seed: str, processes: Processes | None
) -> Iterator[None]:
    """Any entry that is not yet among the `players` is made, and added to them."""
    times_made: Counter[Path | None] = Counter()
    programs_processes = []
    with seeded_for(entries, seed):
        for entry in entries:
            own_seed = entry.seed_among_rivals(seed, times_made) if entry.code else seed
            is_new = entry.name not in players
            if is_new:
                players[entry.name] = entry.make(processes, own_seed)
            process = process_of(players[entry.name])
            if process and not (is_new and entry.code):
                process.run(seed_generators, own_seed)
            if process and not entry.code:
                programs_processes.append(process)
        yield
    for process in programs_processes:  # Its next game must not repeat these numbers.
        process.run(seed_generators, None)
