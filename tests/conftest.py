import atexit
import os
import shutil
import tempfile

import pytest

pytest.register_assert_rewrite("helpers", "fake_terminal")


def pytest_xdist_auto_num_workers():
    """Many tests mostly wait for a terminal, so twice as many workers as cores finish sooner."""
    return 2 * min(os.cpu_count() or 1, 4)


# No test may touch the saved games or the cache of whoever runs it.
SCRATCH = os.environ["XDG_STATE_HOME"] = os.environ["XDG_CACHE_HOME"] = tempfile.mkdtemp()
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)


@pytest.fixture
def terminal():
    """Start programs in real pseudo-terminals, and clear them away afterwards."""
    pytest.importorskip("termios", reason="pseudo-terminals are not available on Windows")
    from pseudo_terminal import PseudoTerminal

    started = []

    def start(*arguments, **options):
        started.append(PseudoTerminal(arguments, **options))
        return started[-1]

    yield start
    for one in started:
        one.destroy()


@pytest.fixture
def screen():
    """Start games on fake screens, one at a time, and quit them afterwards."""
    from fake_terminal import FakeTerminal

    started = []

    def start(*arguments, **options):
        if started:
            started[-1].quit()
        started.append(FakeTerminal(arguments, **options))
        return started[-1]

    yield start
    if started:
        started[-1].quit()


@pytest.fixture(autouse=True)
def own_saved_games(tmp_path_factory, monkeypatch):
    """A game that one test saves must not turn up in another's menu."""
    from helpers import ENVIRONMENT

    folder = str(tmp_path_factory.getbasetemp() / f"state-{os.urandom(6).hex()}")
    monkeypatch.setenv("XDG_STATE_HOME", folder)
    monkeypatch.setitem(ENVIRONMENT, "XDG_STATE_HOME", folder)
