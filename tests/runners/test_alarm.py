"""The alarm that notes a stuck entry's line can crash a process that is running normally."""

from blackjack.players.process.processes import Processes

WORKS_FOR_A_SECOND = """import time
end = time.monotonic() + 1
while time.monotonic() < end:
    pass"""


def test_it_does_not_go_off_while_the_engine_works():
    with Processes(patience=0.3) as processes:
        process = processes.start("nobody")
        process.run(exec, WORKS_FOR_A_SECOND)
        assert process.status.note == ""
