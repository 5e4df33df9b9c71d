"""What a release promises, recorded through its public interface alone.

To pin a release, check it out in FOLDER and run:

    PYTHONPATH=FOLDER python tests/release/record.py > tests/release/COMMIT.json
"""

import hashlib
import inspect
import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import blackjack
from blackjack import ARENA, CASINO, LAB, Action, Game, Player

ONE_DECK = replace(CASINO, decks=1, penetration=1, surrender=True, resplit_aces=True)
# Rules, seats, and cards on top. One deck dealt to its end is shuffled in mid-round.
GAMES = {
    "lab": (LAB, 7, None),
    "lab, stacked": (replace(LAB, decks=2, penetration=0.5), 2, "AH 10S KD 5S KS 10C 7D"),
    "arena": (ARENA, 4, None),
    "casino": (CASINO, 3, "8H 9S AD KS 8D 9C AH AC"),
    "casino, to the last card": (ONE_DECK, 7, None),
    "casino, no peek": (replace(CASINO, peek=False, surrender=True, hit_soft_17=True), 2, None),
    "casino, in laps": (replace(CASINO, in_laps=True, blackjack_pays="6:5"), 3, None),
}
ROUNDS = 150
COMMANDS = [
    "simulate simple basic random --rounds 6000 --seed 1",
    "simulate basic hilo --rules casino --rounds 6000 --seed 2 --bankroll 500",
    "simulate basic cautious hilo:spread=4 --rules casino --surrender --table --rounds 2k --seed 3",
    "simulate basic simple random --rules arena --rounds 2000 --seed 4",
    "odds",
    "odds --rules casino --decks 2 --hit-soft-17 --surrender",
    "odds --hand 8,8 --up 10 --rules casino --surrender",
    "odds --hand A,K --up A --rules casino --blackjack-pays 6:5",
    "simulate ko paroli --rules casino --company 2 --by-count --raw --rounds 3000 --seed 5",
    "simulate hilo:deviations=i18 oscar --rules casino --by-count --rounds 1500 --seed 6",
    "evenings martingale 1326 random --rules casino --evenings 30 --rounds 60 --seed 7",
    "evenings simple --evenings 40 --bankroll 8 --stop-win 4 --stop-loss 6 --seed 8",
    "tournament cautious random --rounds 1000 --seed 9",
    "tournament cautious random hilo --rules arena --rounds 600 --seed 10",
    "plan --bankroll 10000 --unit 15 --spread 12 --rounds 100k --seed 11",
]
HELP_PAGES = ["", "watch", "simulate", "evenings", "tournament", "odds", "players check"]
HELP_PAGES += ["drill", "plan", "players new"]
SAVED_GAMES = {
    "saved game": ("--names Ann Bo --bots basic random --rounds 5", "n\nn\ny\n" * 4),
    "saved game with the coach": (
        "--names Ann --bots hilo --rules casino --coach --no-count-question",
        "5\nn\ny\n" * 3,
    ),
}
EPISODES = {"lab": LAB, "casino": replace(CASINO, surrender=True)}
ESTIMATE = "an estimate"  # Stands for a figure with the luck removed, which may improve.
VIEW = ("dealer_up", "legal", "splits", "seen", "cards_left", "round_number", "is_dealer")
SCORE = ("wins", "losses", "ties", "net")
HAND = ("cards", "total", "is_soft", "is_blackjack")
SHOWN_HAND = (*HAND, "is_bust", "in_turn", "stake", "is_surrendered", "outcome")


def members(thing, names):
    return " ".join(str(getattr(thing, name)) for name in names)


class Witness(Player):
    """Splits whenever it may, does the rest at random, and writes down all that it is told."""

    def __init__(self, log):
        self.log = log

    def note(self, method, view):
        self.log.append(f"{method} {members(view.hand, HAND)} {members(view, VIEW)}")

    def bet(self, view):
        self.note("bet", view)
        return view.random.randint(1, 100)

    def new_round(self, view):
        self.note("new_round", view)

    def insure(self, view):
        self.note("insure", view)
        return view.random.random() < 0.5

    def decide(self, view):
        self.note("decide", view)
        return Action.SPLIT if Action.SPLIT in view.legal else view.random.choice(view.legal)

    def card_received(self, card):
        self.log.append(f"card_received {card}")

    def end_round(self, result):
        self.log.append(f"end_round {members(result, ('outcome', 'net', 'cards'))}")


def event_text(event):
    words = [type(event).__name__, getattr(event, "step", ""), getattr(event, "name", "")]
    words += [members(score, ("name", *SCORE)) for score in getattr(event, "scores", ())]
    if table := getattr(event, "table", None):
        words.append(members(table, ("round_number", "cards_left", "is_new_shoe")))
        for seat in (table.dealer, *table.seats):
            words.append(members(seat, ("name", "is_insured", "gain")))
            words += [members(hand, SHOWN_HAND) for hand in seat.hands]
    return " ".join(words)


def digest(lines):
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def game_record(rules, seats, deck, seed=1):
    told, events = [], []
    game = Game(rules, seed, deck)
    game.subscribe(lambda event: events.append(event_text(event)))
    for _ in range(seats):
        game.add_player(Witness(told))
    game.play(ROUNDS)
    results = [line for line in told if line.startswith("end_round")]
    return {
        "first and last results": [results[0], results[-1]],
        "views and results": [len(told), digest(told)],
        "events": [len(events), digest(events)],
        "scores": [members(score, SCORE) for score in game.scores],
    }


def output(arguments, typed="", **variables):
    home = str(Path(blackjack.__file__).parents[1])
    command = [sys.executable, "-m", "blackjack", *arguments.split()]
    environment = os.environ | {"PYTHONPATH": home} | variables
    return subprocess.check_output(command, input=typed.encode(), cwd=home, env=environment)


def command_record(arguments):
    found = json.loads(output(f"{arguments} --json"))
    if arguments.startswith("plan"):  # All is an estimate, and so is the length of each list.
        return keys_only(found, items_kept=1)
    if chart := found.get("chart"):
        found["chart"] = {row: codes(cells) for row, cells in chart.items()}
    if found.get("luck_removed"):
        found["luck_removed"] = keys_only(found["luck_removed"])
        for player in found["players"]:
            for at_count in player["by_count"] or []:
                at_count.update(edge=ESTIMATE, ci95=ESTIMATE)
    for player in found.get("players", []):
        if player.get("luck_removed"):
            player["luck_removed"] = keys_only(player["luck_removed"])
    if "ranking" in found and not found["rules"]["player_deals"]:
        for entry in found["ranking"] + found["yardsticks"]:
            entry.update(return_per_round=ESTIMATE, ci95=ESTIMATE)
    return found


def keys_only(thing, items_kept=None):
    if isinstance(thing, dict):
        return {key: keys_only(item, items_kept) for key, item in thing.items()}
    if isinstance(thing, list):
        return [keys_only(item, items_kept) for item in thing[:items_kept]]
    return ESTIMATE


def saved_game(table, typed):
    """The contents of the file that a short seeded game leaves."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "game.json")
        output(f"{table} --seed 1 --plain --save {path}", typed, XDG_STATE_HOME=folder)
        return json.loads(path.read_text()) | {"folder": ""}


def drill_progress():
    """The file that two short drills leave, and the report on it."""
    learner = "--name Ann --hit-soft-17"
    with TemporaryDirectory() as folder:
        output(f"drill {learner} --seed 1 --plain", "h\ns\n" * 20, XDG_STATE_HOME=folder)
        output(f"drill count {learner} --seed 1 --plain", "0\n" * 4, XDG_STATE_HOME=folder)
        (path,) = Path(folder).glob("*/drill-*.json")
        asked = f"drill {learner} --progress --json"
        report = json.loads(output(asked, XDG_STATE_HOME=folder))
        return {"name": path.name, "file": path.read_text(), "asked": asked, "report": report}


def episodes(rules):
    """Seeded rounds in the Gymnasium environment, with actions at random."""
    from blackjack.gym import TableEnv

    environment, random, log = TableEnv(rules), Random(1), []
    for episode in range(ROUNDS):
        observation, info = environment.reset(seed=episode if episode % 50 == 0 else None)
        log.append(f"{observation} {info['action_mask'].tolist()}")
        is_over = False
        while not is_over:
            action = random.randrange(environment.action_space.n)
            observation, reward, is_over, _, info = environment.step(action)
            log.append(f"{observation} {reward} {info['action_mask'].tolist()}")
    return [log[0], len(log), digest(log)]


def public_members():
    for name in blackjack.__all__:
        kind = getattr(blackjack, name)
        if inspect.isclass(kind):
            yield name, [member for member in vars(kind) if not member.startswith("_")]


def codes(cells):
    return " ".join(f"{up}:{code}" for up, code in cells.items())


def flags(command):
    return sorted(set(re.findall(r"--[a-z][-a-z0-9]+", output(f"{command} --help").decode())))


def parameters(name):
    """The arguments, in order, of a public function or of a public class's method."""
    thing = blackjack
    for part in name.split("."):
        thing = getattr(thing, part)
    return list(inspect.signature(thing).parameters)


def public_functions():
    yield from ("simulate", "running_count", "true_count", "value", "Game", "PlayerDirectory")
    yield from ("evenings", "tournament", "chart_return", "hand_odds", "PlayerError", "Rules")
    yield from ("plan", "HumanPlayer", "make_hand", "make_view", "card_name")
    for kind in ("Game", "Player", "PlayerDirectory", "Rules"):
        for name, member in vars(getattr(blackjack, kind)).items():
            if inspect.isfunction(member) and not name.startswith("_"):
                yield f"{kind}.{name}"


if __name__ == "__main__":
    parts = {
        "games": {name: game_record(*game) for name, game in GAMES.items()},
        "json": {command: command_record(command) for command in COMMANDS},
        "flags": {command: flags(command) for command in HELP_PAGES},
        "parameters": {name: parameters(name) for name in public_functions()},
        "names": {"exports": blackjack.__all__, "players": blackjack.PlayerDirectory("-").names},
        "members": dict(public_members()),
        "files": {name: saved_game(*game) for name, game in SAVED_GAMES.items()},
        "drills": {"progress": drill_progress()},
        "episodes": {name: episodes(rules) for name, rules in EPISODES.items()},
    }
    sections = [
        f' "{title}": {{\n'
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(item)}" for key, item in part.items())
        + "\n }"
        for title, part in parts.items()
    ]
    print("{\n" + ",\n".join(sections) + "\n}")
