"""A session that is stopped and resumed goes on exactly as one that is played straight through."""

import re
from pathlib import Path
from random import Random

import pytest
from fake_terminal import DELETE, DOWN, ESCAPE, LEFT, RIGHT, UP

BOTS = ["random", "random", "basic", "simple", "martingale", "oscar", "labouchere", "fibonacci"]
BOTS += ["paroli", "1326", "dalembert", "hilo", "ko", "martingale:plays=random,insure=True"]
PEOPLE = ["Ann", "Bo", "Cy", "Di", "Ed", "Fay", "Gus"]
MOVES = 30


def random_table(random):
    rules = random.choice(["lab", "lab", "arena", "casino", "casino", "knockout"])
    people = PEOPLE[: random.choice([1, 1, 2, 2, 3, 7])]
    bots = random.sample(BOTS, min(random.randint(len(people) == 1, 2), 7 - len(people)))
    words = ["--names", *people, *(["--bots", *bots] if bots else [])]
    if rules == "knockout":
        words += ["--knockout"]
    else:
        words += ["--rules", rules, *random.choice([[], ["--rounds", 1], ["--rounds", 3]])]
    if rules in ("casino", "knockout"):
        words += ["--bankroll", random.choice([2, 6, 100]), "--decks", 1, "--surrender"]
    elif rules == "lab" and random.random() < 0.3:
        words += ["--penetration", 0.75]
    if rules != "arena" and random.random() < 0.4:
        words += random.choice([["--coach"], ["--strategy", "cautious"]])
    return words


def random_move(game, random):
    """The keys that lead from one question of the game to the next."""
    question, keys = game.rows[18:20]
    if "M menu" in keys and random.random() < 0.12:
        to_rules = [DOWN] * 7
        edits = [[DELETE], ["Hal"], [DOWN, DELETE], [DOWN, DOWN, "Ivy"], [*to_rules, RIGHT]]
        edits += [[*to_rules, DOWN, LEFT], [*to_rules, DOWN, RIGHT], [*to_rules, DOWN, DOWN, LEFT]]
        return ["m", *random.choice([*edits, [DOWN, UP]]), ESCAPE]
    if "+ join" in keys:
        others = [["+", "Jo", "\r"], ["-", random.choice("12")]]
        return random.choice([["y"]] * 6 + others)
    if "bet?" in question:
        return random.choice([["\r"], ["\r"], ["0", "\r"], ["2", "\r"], ["5", "\r"], ["a"]])
    if "count?" in question:
        return [random.choice("012"), "\r"]
    total = re.search(r"you have (\d+)\. Another", question)
    if total and int(total[1]) < 10:  # The exact odds of a mistake with so little are slow.
        return ["h"]
    return [random.choice(re.findall(r"(?:^|  )([ynhsdpr])[ /]", keys.lower()) or "x")]


def is_in_dialogue(game):
    """Such as a menu that will not close, or a bet that was refused."""
    return "Q quit" not in game.rows[19] or "Who leaves?" in game.rows[18]


def table_and_question(game):
    """Under these rows is a notice, which is shown only once."""
    rows = [re.sub(r"\? Use a key shown below.", "?", row).rstrip() for row in game.rows[:22]]
    if rows[-1].startswith("✗"):  # With no bets to show, the coach's starts a row sooner.
        rows[-1] = ""
    return rows


def file_named_in(closing_lines):
    """A match that is left for a new one keeps its file, so a session may have several."""
    return Path(closing_lines.split()[-1])


def check_session(screen, folder, seed):
    random = Random(seed)
    options = [*random_table(random), "--seed", seed, "--delay", 0]
    whole, broken = folder / f"{seed}-whole" / "a.json", folder / f"{seed}-broken" / "a.json"
    whole.parent.mkdir()
    broken.parent.mkdir()

    game, moves = screen(*options, "--save", whole), []
    while len(moves) < MOVES and game.status is None and not is_in_dialogue(game):
        moves.append((table_and_question(game), random_move(game, random)))
        for key in moves[-1][1]:
            if game.status is None:
                game.send(key)
    ending = game.quit()
    score = re.sub(
        r" \(seed \d+\)|\n+(Round \d+ is not|The match that|To carry).*", "", game.quit()
    )

    game = screen(*options, "--save", broken)
    stops = random.sample(range(len(moves)), min(2, len(moves)))
    for number, (rows, keys) in enumerate(moves):
        if number in stops:
            game.send(*keys[: random.randrange(len(keys))])  # Half of a name or a bet is forgotten.
            game = screen("--resume", file_named_in(game.quit()), "--delay", 0)
        assert table_and_question(game) == rows, (seed, options, number)
        for key in keys:
            if game.status is None:
                game.send(key)
    assert game.quit().startswith(score.rstrip()), seed
    assert file_named_in(game.output).read_text() == file_named_in(ending).read_text(), seed


@pytest.mark.parametrize(
    "seed", [0, 1, 2, *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 12))]
)
def test_a_stop_changes_nothing(screen, tmp_path, seed):
    check_session(screen, tmp_path, seed)


@pytest.mark.slow
@pytest.mark.parametrize("first", range(100, 2100, 100))
def test_two_thousand_more_sessions(screen, tmp_path, first):
    for seed in range(first, first + 100):
        check_session(screen, tmp_path, seed)
