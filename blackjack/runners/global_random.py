"""Seeding the generators that a player can use without asking: Python's, and NumPy's."""

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

NUMPY_RANDOM = "numpy.random"


@contextmanager
def global_random_seeded(seed: int, purpose: str = "players") -> Iterator[None]:
    """Afterwards, a program finds both generators as it left them."""
    numpys_seed = random.Random(f"{seed}/{purpose}/numpy").getrandbits(32)
    with ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        random.seed(f"{seed}/{purpose}")
        if NUMPY_RANDOM in sys.modules:
            _seed_numpy(sys.modules[NUMPY_RANDOM], numpys_seed, undo)
        else:  # It may not be installed, and importing it is slow, so we wait for a player to.
            finder = _SeedsNumPyAtImport(numpys_seed, undo)
            sys.meta_path.insert(0, finder)
            undo.callback(sys.meta_path.remove, finder)
        yield


def _seed_numpy(generator: Any, seed: int, undo: ExitStack) -> None:
    undo.callback(generator.set_state, generator.get_state(legacy=False))
    generator.seed(seed)


class _SeedsNumPyAtImport:
    def __init__(self, seed: int, undo: ExitStack) -> None:
        self._seed = seed
        self._undo = undo

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == NUMPY_RANDOM else None
        if spec and spec.loader:
            run = spec.loader.exec_module

            def run_and_seed(module: ModuleType) -> None:
                run(module)
                _seed_numpy(module, self._seed, self._undo)

            vars(spec.loader)["exec_module"] = run_and_seed
        return spec
