"""Seeding the generators that a player can use without asking: Python's, and NumPy's."""

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

NUMPY_RANDOM = "numpy.random"

_seed: str | None = None  # That the generators were last given.


def seed_text(seed: int, purpose: str = "players") -> str:
    return f"{seed}/{purpose}"


def seed_generators(text: str | None) -> None:
    """With None, they are as unpredictable as in a new process."""
    _remember(text)
    random.seed(text)
    if NUMPY_RANDOM in sys.modules:
        sys.modules[NUMPY_RANDOM].seed(_numpys_seed())


def _remember(text: str | None) -> None:
    global _seed
    _seed = text


def _numpys_seed() -> int | None:
    return random.Random(f"{_seed}/numpy").getrandbits(32) if _seed else None


def seed_for_inner_player(name: str) -> str | None:
    """If a seeded player makes another from a file, that one's process must repeat too."""
    return f"{_seed}/{name!a}" if _seed else None


@contextmanager
def generators_seeded(text: str) -> Iterator[None]:
    """Afterwards, both generators are as they were."""
    with ExitStack() as undo:
        undo.callback(_remember, _seed)
        undo.callback(random.setstate, random.getstate())
        if "numpy" in sys.modules:
            with suppress(ImportError):  # It may be a student's own numpy.py.
                numpy_random = import_module(NUMPY_RANDOM)
                undo.callback(numpy_random.set_state, numpy_random.get_state(legacy=False))
        seed_generators(text)
        yield


def seed_numpy_at_import() -> None:
    """For a player's process. NumPy is slow to import, so we wait for the player to do that."""
    sys.meta_path.insert(0, _SeedsNumPy())


class _SeedsNumPy:
    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == NUMPY_RANDOM else None
        if spec and spec.loader:
            run = spec.loader.exec_module

            def run_and_seed(module: ModuleType) -> None:
                run(module)
                module.seed(_numpys_seed())

            vars(spec.loader)["exec_module"] = run_and_seed
        return spec
