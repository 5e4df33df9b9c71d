"""A run always ends, says why in a few lines, and leaves nothing behind."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import time
import zipfile
from functools import partial

import pytest
from helpers import COMMAND, ENVIRONMENT, assert_refused, run, seated, write_player

from blackjack import LAB, Player, PlayerError
from blackjack.runners.pool import Workers

FAULTS = {
    "calls itself": ("self.decide(view)", ""),
    "two methods call each other": ("self.b(view)", "    def b(self, view): self.decide(view)"),
    "a message of 5 MB": ("raise ValueError('x\\n' * 2_500_000)", ""),
}


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("command", ["simulate --jobs 2", "evenings --jobs 2", "players check"])
def test_a_fault_ends_the_run_with_a_short_traceback(tmp_path, command, fault):
    result = run(*command.split(), write_player(tmp_path / "a.py", *FAULTS[fault]))
    assert result.returncode == 1
    assert 'a.py", line 5' in result.stderr
    assert len(result.stderr.splitlines()) < 16
    assert len(result.stderr) < 2000


def test_a_feedback_note_is_short_whatever_the_message(tmp_path):
    write_player(tmp_path / "class" / "a.py", *FAULTS["a message of 5 MB"])
    write_player(tmp_path / "class" / "b.py", "pass", "raise ValueError('x' * 5_000_000)")
    run("tournament", "class", "--feedback", "notes", "--rounds", 10, cwd=tmp_path)
    sizes = [note.stat().st_size for note in (tmp_path / "notes").iterdir()]
    assert len(sizes) == 2
    assert max(sizes) < 2000


def test_an_error_ends_the_pool_while_others_write_long_answers():
    tasks = [partial(int, "x"), *[partial(bytes, 20_000_000)] * 4]
    with pytest.raises(ValueError, match="'x'"), Workers(3) as workers:
        list(workers.results(tasks))
    assert multiprocessing.active_children() == []


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
@pytest.mark.parametrize("command", ["simulate", "tournament"])
def test_sigterm_leaves_no_process_and_no_folder(tmp_path, command):
    pid, scratch = tmp_path / "pid", tmp_path / "scratch"
    scratch.mkdir()
    path = write_player(
        tmp_path / "a.py", f"print(os.getpid(), file=open(r'{pid}', 'w')); 9**9**10"
    )
    environment = ENVIRONMENT | {"TMPDIR": str(scratch)}
    with subprocess.Popen([*COMMAND, command, path, "--jobs", "2"], env=environment) as process:
        while not (pid.exists() and pid.read_text()):
            assert process.poll() is None
            time.sleep(0.02)
        worker = int(pid.read_text().split()[0])
        process.terminate()
    assert process.returncode == 128 + signal.SIGTERM
    assert list(scratch.iterdir()) == []
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


def test_main_returns_after_a_game_with_bots():
    code = "from blackjack.cli import main; main(['--names', 'A', '--bots', 'simple']); exit(7)"
    result = subprocess.run([sys.executable, "-c", code], input=b"n\nn\n", env=ENVIRONMENT)
    assert result.returncode == 7


def test_a_huge_player_file_is_refused(tmp_path):
    with (tmp_path / "huge.py").open("wb") as file:
        file.truncate(10**10)
    assert_refused(run("simulate", tmp_path / "huge.py"), "huge.py", "over 10 MB")


@pytest.mark.parametrize(
    ("decide", "kind"),
    [(sys.exit, "exited"), (lambda view: 1 / 0, "raised"), (lambda view: 3, "illegal answer")],
)
def test_a_players_error_carries_its_kind(decide, kind):
    player = Player()
    player.decide = decide
    with pytest.raises(PlayerError) as caught:
        seated(LAB, player).play(1)
    assert pickle.loads(pickle.dumps(caught.value)).kind == kind


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
@pytest.mark.parametrize("command", ["odds", "--plain --rules casino --players 2 --bots"])
def test_sigterm_leaves_no_unpacked_zip(tmp_path, command):
    started, scratch = tmp_path / "started", tmp_path / "scratch"
    scratch.mkdir()
    path = write_player(tmp_path / "a.py", "time.sleep(9)", f"open(r'{started}', 'w').close()")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.write(path, "a.py")
    words = [*COMMAND, *command.split(), tmp_path / "a.zip"]
    environment = ENVIRONMENT | {"TMPDIR": str(scratch)}
    with subprocess.Popen(words, env=environment, stdin=subprocess.PIPE) as process:
        while not started.exists():
            assert process.poll() is None
            time.sleep(0.02)
        process.terminate()
        assert process.wait() == 128 + signal.SIGTERM
    assert list(scratch.iterdir()) == []


SIGTERM_IN_A_FINALIZER = """import os, signal, time, weakref
from blackjack.text.signals import signals_end_tidily
def clear_away():
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(0.2)
    print("cleared")
with signals_end_tidily():
    weakref.finalize(set(), clear_away)
    time.sleep(5)"""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
def test_sigterm_is_not_lost_while_a_folder_or_a_process_is_cleared_away():
    command = [sys.executable, "-c", SIGTERM_IN_A_FINALIZER]
    result = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (128 + signal.SIGTERM, "cleared\n")


SIGTERM_WHERE_ERRORS_ARE_IGNORED = """import os, signal, time, weakref
from blackjack.text.signals import signals_end_tidily
def end(*_):
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(0.2)
with signals_end_tidily():
    {}
    time.sleep(5)"""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
@pytest.mark.parametrize(
    "line", ["kept = weakref.ref(set(), end)", "type('A', (), {'__del__': end})()"]
)
def test_sigterm_is_not_lost_where_python_ignores_errors(line):
    command = [sys.executable, "-c", SIGTERM_WHERE_ERRORS_ARE_IGNORED.format(line)]
    result = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (128 + signal.SIGTERM, "")
