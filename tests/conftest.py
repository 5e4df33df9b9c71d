import pytest

pytest.register_assert_rewrite("helpers")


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
