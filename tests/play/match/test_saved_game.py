"""An evening cannot be lost."""

import errno
import json
import os
import re
import shlex
import shutil
import time
from pathlib import Path

import pytest
from fake_terminal import LEFT, RIGHT, play
from helpers import assert_refused, closing, run, save, saved_games, write_player

from blackjack.play.match.match import Match
from blackjack.play.match.saved_game import decode, encode
from blackjack.play.match.saver import Saver
from blackjack.play.match.setup import SeatSetup, Setup
from blackjack.text.files import cache_folder, make_state_folder, state_folder

VERSION_1 = Path(__file__).with_name("saved-game-1.json")
ANN_WINS = ["--names", "Ann", "Bo", "--deck", "KH 10S 9S QH 2S 8S", "--delay", 0]


@pytest.fixture
def state(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return {"XDG_STATE_HOME": str(tmp_path / "state")}


def game_after(rounds):
    match = Match(Setup((SeatSetup("Ann"),)))
    match.rounds = rounds
    return match


def test_a_version_1_file_opens_whole(tmp_path):
    old = json.loads(VERSION_1.read_text())
    new = json.loads(encode(decode(VERSION_1.read_bytes())))
    for player in new["players"]:
        del player["bets_squared"], player["went_out"]
        del player["seated_until"], player["missed_a_round"], player["bet_first_in"]
    assert new | {"rules": {key: new["rules"][key] for key in old["rules"]}} == old
    result = run("--resume", shutil.copy(VERSION_1, tmp_path))
    assert "Round 4 of 10" in result.stdout
    assert "2 decks" in result.stdout
    assert f"Ann, you have {old['players'][0]['purse'] / 10:g} units" in result.stdout
    assert {name: line[-1] for name, line in closing(result.stdout).items()} == {
        player["name"]: player["net"] / 10 for player in old["players"]
    }


def test_kill_9_loses_nothing(terminal, state):
    game = terminal(*ANN_WINS, "--rounds", 3, "--seed", 1, **state)
    game.wait_for("Another card?")
    game.answer("nn", "Next round?")
    game.answer("y", "Round 2 of 3")
    game.answer("s", "Bo, you have")
    game.process.kill()
    again = terminal("--resume", "--delay", 0, **state)
    again.wait_until(lambda: again.text == game.text)
    again.answer("n", "Next round?")
    again.send("q")
    assert again.wait_for_exit() == 0
    assert again.output.rstrip().endswith(b"-m blackjack --resume")
    (path,) = saved_games()
    assert decode(path.read_bytes()).rounds == 2


def test_nothing_is_written_unasked_through_a_pipe_or_with_no_save(terminal, state, tmp_path):
    assert "--resume" not in run(*ANN_WINS, typed="n\nn\nn\n", **state).stdout
    game = terminal(*ANN_WINS, "--no-save", **state)
    game.wait_for("Another card?")
    game.answer("nn", "Play again?")
    assert list(tmp_path.iterdir()) == []
    assert_refused(run("--resume", **state), "no saved game")


def test_a_chosen_file_and_the_printed_command(tmp_path):
    write_player(tmp_path / "bot.py", "return Action.STAND")
    options = ["--names", "Ann", "--bots", "bot.py", "--rounds", 1, "--save", "our game.json"]
    first = run(*options, typed="n\nn\n", cwd=tmp_path)
    words = shlex.split(first.stdout.partition("-m blackjack")[2])
    second = run(*words, typed="y\nn\n")  # From another folder.
    assert "Rematch?" in second.stdout
    assert closing(second.stdout) == closing(first.stdout)
    kept = (tmp_path / "our game.json").read_bytes()
    assert_refused(run(*options, cwd=tmp_path), "exists already", "--resume")
    assert_refused(run(*words, "--decks", 2), "--decks", "--resume")
    (tmp_path / "bot.py").write_text("class (")
    broken = run(*words, typed="y\n")
    assert broken.returncode == 2
    assert "bot.py" in broken.stderr
    assert (tmp_path / "our game.json").read_bytes() == kept


def test_the_deal_goes_on_round_the_arena(tmp_path):
    run("--rules", "arena", "--players", 3, "--save", tmp_path / "a", typed="n\n" * 4)
    assert "Dealer P1     P3 " in run("--resume", tmp_path / "a", typed="y\n").stdout


def changed(**changes):
    return json.dumps(json.loads(VERSION_1.read_text()) | changes)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not a saved game"),
        (VERSION_1.read_text()[:300], "damaged"),
        ("[" * 100_000, "damaged"),
        ("[]", "not a saved game"),
        (" " * 1_000_001, "too large"),
        (changed(version=2), "newer release"),
        (changed(rounds=-1), "rounds"),
        (changed(players=[]), "1 to 7"),
        (changed(players=[{"name": "Ann"}]), "'bot' is missing"),
        (changed(rules={"decks": "6"}), "decks"),
        (changed(rules={"jokers": 2}), "jokers"),
        (changed(players=[{"name": "Ann", "bot": ""}]), "'bot' is empty"),
        ('{\n "format": ,', "line 2, column 12"),
        (changed(shoe="AAAA"), "shoe cannot be read"),
        (changed(answers=[]), "'shoe' is missing"),
        (changed(knockout="yes"), "knockout"),
    ],
    ids=range(16),
)
def test_a_bad_file_gets_one_line_and_is_left_alone(tmp_path, text, words):
    (path := tmp_path / "game.json").write_text(text)
    assert_refused(run("--resume", path), "game.json", words)
    assert path.read_text() == text


def test_what_is_no_file(tmp_path):
    for option, name in [("--resume", tmp_path), ("--resume", "x" * 999), ("--save", "x" * 999)]:
        assert_refused(run(option, name), str(name))
    assert_refused(run("--save", tmp_path / "no" / "game"), "no such folder")


def test_every_game_is_kept(state):
    for rounds in range(23):
        save(saver := Saver(), game_after(rounds))
        os.utime(saver.path, (rounds, rounds))
    assert [decode(path.read_bytes()).rounds for path in saved_games()] == list(range(22, -1, -1))


def test_two_games_from_one_file_do_not_collide(state):
    save(Saver(), game_after(1))
    (one, _), (other, _) = Saver.resume(None), Saver.resume(None)
    assert save(one, game_after(2)) is None
    assert "Another game" in save(other, game_after(3))
    assert save(one, game_after(4)) is None
    assert sorted(decode(path.read_bytes()).rounds for path in saved_games()) == [3, 4]


def test_a_full_disk_gets_one_notice_and_keeps_the_old_file(state, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    save(saver := Saver(), game_after(1))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "No space left" in save(saver, game_after(2))
        assert save(saver, game_after(3)) is None
    assert [decode(path.read_bytes()).rounds for path in state_folder().iterdir()] == [1]
    save(saver, game_after(4))
    assert decode(saver.path.read_bytes()).rounds == 4


def test_play_goes_on_where_nothing_can_be_saved(terminal):
    game = terminal(*ANN_WINS, XDG_STATE_HOME=os.devnull)
    game.wait_for("Another card?")
    game.answer("nn", "cannot be saved")
    game.answer("y", "Round 2")
    game.send("q")
    assert game.wait_for_exit() == 0
    assert b"--resume" not in game.output


@pytest.mark.parametrize(
    ("platform", "state", "cache"),
    [
        ("linux", ".local/state/blackjack", ".cache/blackjack"),
        ("darwin", "Library/Application Support/blackjack", "Library/Caches/blackjack"),
        ("win32", "AppData/Local/blackjack/games", "AppData/Local/blackjack/cache"),
    ],
)
def test_the_usual_places(monkeypatch, platform, state, cache):
    for name in ("XDG_STATE_HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, "")
    monkeypatch.setattr("sys.platform", platform)
    assert state_folder() == Path.home() / state
    assert cache_folder() == Path.home() / cache


def match_after(rounds):
    match = game_after(rounds)
    match.length = 10
    return match


def test_short_games_neither_hide_nor_delete_an_unfinished_match(state):
    match = Saver()
    save(match, match_after(6))
    os.utime(match.path, (0, 0))
    for _ in range(22):
        short = Saver()
        save(short, game_after(1))
    assert Saver.resume(None)[1].rounds == 6
    assert match.how_to_resume()[0].endswith("--resume")
    assert short.how_to_resume()[0].endswith(short.path.name)
    save(Saver(), match_after(10))
    assert Saver.resume(None)[1].rounds == 10
    assert match.path.exists()


def test_every_new_failure_is_told_and_the_closing_line_is_true(state, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    saver = Saver()
    for rounds in (1, 3):
        assert save(saver, game_after(rounds)) is None
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            assert "No space left" in save(saver, game_after(rounds + 1))
    assert "as it was after 3 rounds" in saver.how_to_resume()[0]


def test_stale_temporary_files_are_cleared_away(tmp_path):
    stale, fresh, other = (tmp_path / name for name in (".1-0123abcd.tmp", ".2-0123abcd.tmp", "a"))
    for path in (stale, fresh, other):
        path.touch()
        if path != fresh:
            os.utime(path, (0, 0))
    save(Saver(tmp_path / "game"), game_after(1))
    assert set(tmp_path.iterdir()) == {fresh, other, tmp_path / "game"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_its_owner_can_read_the_state_folder():
    assert make_state_folder().stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize(
    "naming",
    [
        {"bot": "players/basic.py"},
        {"bot": "basic"},
        {"bot": "basic", "seated": False},
        {"bot": "martingale:plays={}"},
        {"strategy": "{}", "coach": True},
    ],
)
@pytest.mark.slow
def test_someone_elses_save_runs_no_file_unasked(tmp_path, naming):
    ran = tmp_path / "ran"
    bot = write_player(tmp_path / "players" / "basic.py", "return Action.STAND")
    bot.write_text(f"open({str(ran)!r}, 'w')\n{bot.read_text()}")
    saved = json.loads(changed(folder=str(tmp_path)))
    naming = {key: str(one).format(bot) if type(one) is str else one for key, one in naming.items()}
    (saved["players"][-1] if "bot" in naming else saved).update(naming)
    (path := tmp_path / "theirs.json").write_text(json.dumps(saved))
    for typed in ("", "n\n"):
        text = run("--resume", path, typed=typed).stdout
        assert f"  {bot}\n" in text
        assert "Dealer" not in text
    assert not ran.exists()
    run("--resume", path, typed="y\n" + "\n" * 9)
    assert ran.exists() == naming.get("seated", True)


def test_a_game_in_ones_own_list_is_not_asked_about(tmp_path):
    bot = write_player(tmp_path / "bot.py", "return Action.STAND")
    save(Saver(), Match(Setup((SeatSetup("Ann"), SeatSetup("bot", str(bot))))))
    assert "Ann, you have" in run("--resume").stdout


NEW_RULES = "n\nn\nm\nrules casino\n\ny\n"


def test_nothing_is_called_kept_in_a_folder_that_cannot_be_written(tmp_path, monkeypatch):
    def refuse(*paths):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(os, "replace", refuse)
    text = play(*ANN_WINS, "--save", tmp_path / "a", typed=NEW_RULES)
    assert "The match so far could not be saved." in text
    assert text.endswith("This game could not be saved.\n")
    assert "is kept" not in text
    assert "To carry on" not in text


def test_the_closing_lines_are_true_after_another_window_has_deleted_the_games(screen):
    game = screen(*ANN_WINS)
    game.send("nnm")
    game.choose("Rules", "casino")
    game.go_to("Deal")
    game.answer("\r", "is kept among")
    for path in saved_games():
        path.unlink()
    text = game.quit()
    assert "is kept" not in text
    assert "To carry on" in text
    assert "Ann, you have 100 units" in play("--resume")


@pytest.fixture
def many_games():
    """Game 1 has one round, game 2 has two, and so on. Each is a day older than the last."""
    for number in range(1, 401):
        path = make_state_folder() / f"game-{number}.json"
        path.write_bytes(encode(game_after(number)))
        os.utime(path, (0, time.time() - number * 24 * 3600))


def test_the_menu_reads_only_the_page_that_it_shows(many_games, screen, monkeypatch):
    game = screen(*ANN_WINS)
    opened, real_open = [], Path.open
    monkeypatch.setattr(Path, "open", lambda *given: opened.append(given) or real_open(*given))
    game.answer("m", "Page    < 1 >  of 100")
    assert len(opened) == 4
    game.go_to("Page")
    game.answer(RIGHT, "lab, 5 rounds")
    game.answer(LEFT * 2, "lab, 400 rounds")
    game.answer("93", "lab, 370 rounds")
    assert re.search(r"Game 370  \d\d \w+ \d{4}, lab", game.text)
    game.go_to("Game 370")
    game.answer("\r", "Round 371")


def test_plain_mode_has_pages_too_and_a_damaged_file_says_so(many_games):
    saved_games()[11].write_text("{")
    text = play(*ANN_WINS, typed="m\ngame 1\n")
    assert "cannot be opened" in text
    assert "it is not JSON" in text
    assert "Game 11" not in text
    assert "Round 21" in play(*ANN_WINS, typed="m\npage 2\ngame 20\n")


def test_a_bare_resume_finds_an_unfinished_match_behind_any_number_of_games(many_games):
    save(saver := Saver(), match_after(6))
    os.utime(saver.path, (0, 0))
    assert "Round 7 of 10" in play("--resume")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "extra", "cause"),
    [
        ("base.py", "", "zoe has several players and no player.py"),
        ("player.py", "import lost", "No module named 'lost'"),
    ],
)
def test_a_game_opens_even_if_its_bots_folder_now_has_several_players(tmp_path, name, extra, cause):
    write_player(tmp_path / "zoe" / "mine.py", "return Action.STAND")
    run("--names", "Ann", "--bots", "zoe", "--save", "g.json", typed="n\nn\n", cwd=tmp_path)
    write_player(tmp_path / "zoe" / name, "return Action.STAND", extra)
    result = run("--resume", "g.json", typed="y\nn\nn\n", cwd=tmp_path)
    assert result.returncode == 0
    told = " ".join(result.stdout.split())
    assert cause in told and "so basic plays for zoe." in told
