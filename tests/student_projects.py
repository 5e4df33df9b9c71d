"""Projects as first-year students write them.

Each has the name that its student gives to `players check`, and its files. All that work draw to
14, and every base class and sparring partner plays in some other way.
"""

import json
import pickle

from helpers import CHARTS

HEAD = "from blackjack import Action, Player\n"


def player(limit, before="", name="Mine", after=""):
    return f"""{HEAD}{before}

class {name}(Player):
    def decide(self, view):
        return Action.HIT if view.hand.total < {limit} else Action.STAND
{after}"""


BASE = player("self.limit()", name="Strategy", after="    def limit(self): return 17\n")
SUBCLASS = "{}\nclass Mine({}):\n    def limit(self): return 14\n"
READER = "import json\ndef limit():\n    return json.load(open('limits.json'))['limit']\n"
LIMITS = json.dumps({"limit": 14})
TRAINS = player(19, "from player import Mine", "Opponent", "input('Train for how long? ')\n")
OWN_GAME = "class Player:\n    pass\nclass Dealer(Player):\n    def decide(self): pass\n"
CHART = "hand,2,3,4,5,6,7,8,9,10,A\n4-13" + ",H" * 10 + "\n14-21" + ",S" * 10 + "\n"
TABLES = {"tables.py": "LIMIT = 14"}

WORKING = {
    "plain": ("mine.py", {"mine.py": player(14), "report.pdf": "%PDF"}),
    "numbered": ("20231234_bot.py", {"20231234_bot.py": player(14)}),
    "base": (
        "mine.py",
        {"base.py": BASE, "mine.py": SUBCLASS.format("from base import Strategy", "Strategy")},
    ),
    "two bases": (
        "top.py",
        {
            "base.py": BASE,
            "middle.py": "from base import *\nclass Middle(Strategy): pass\n",
            "top.py": SUBCLASS.format("import middle as m", "m.Middle"),
        },
    ),
    "trains": ("player.py", {"player.py": player(14), "train.py": TRAINS, "main.py": TRAINS}),
    "spars": (
        "mine.py",
        {"mine.py": player(14, "from rival import Rival"), "rival.py": player(19, name="Rival")},
    ),
    "old game": (
        "bot.py",
        {"bot.py": player(14), "lab1.py": OWN_GAME, "notes.py": "print 'to do'"},
    ),
    "tested": ("bot.py", {"bot.py": player(14), "test_bot.py": player(19, "import bot")}),
    "helper reads": (
        "player.py",
        {
            "player.py": player("helper.limit()", "import helper"),
            "helper.py": READER,
            "limits.json": LIMITS,
        },
    ),
    "works names out": (
        "player.py",
        {
            "player.py": player(
                "int(open(f'part-{TABLE.PART}.txt').read())",
                "import importlib\nTABLE = importlib.import_module('tab' + 'le')",
            ),
            "table.py": "PART = 2",
            "part-1.txt": "19",
            "part-2.txt": "14",
        },
    ),
    "pickles": (
        "player.py",
        {
            "player.py": player("Q[0]", "import pickle\nQ = pickle.load(open('q.pkl', 'rb'))"),
            "q.pkl": pickle.dumps([14, bytes(1_500_000)]),
        },
    ),
    "imports late": (
        "player.py",
        {
            "player.py": player("helper.limit()", "import helper"),
            "helper.py": "def limit():\n    import tables\n    return tables.LIMIT\n",
        }
        | TABLES,
    ),
    "through players": (
        "mine.py",
        {"mine.py": player("LIMIT", "from players.tables import LIMIT")} | TABLES,
    ),
    "through its folder": (
        "mine.py",
        {"mine.py": player("tables.LIMIT", "from lab3 import tables")} | TABLES,
    ),
    "relative": ("mine.py", {"mine.py": player("LIMIT", "from .tables import LIMIT")} | TABLES),
    "package": (
        "main.py",
        {
            "main.py": SUBCLASS.format("from brain import Strategy", "Strategy").replace(
                "14", "int(open('data/limit.txt').read())"
            ),
            "brain/__init__.py": "from .base import Strategy",
            "brain/base.py": BASE,
            "data/limit.txt": "14",
        },
    ),
    "in players": (
        "ann",
        {
            "players/ann.py": player("limit()", "from players.helper import limit"),
            "players/helper.py": READER,
            "players/limits.json": LIMITS,
        },
    ),
    "old version": ("bo.py", {"bo.py": player(14), "bo_old.py": player(19)}),
    "spars in training": (
        "mine.py",
        {"mine.py": player(14), "train.py": player(30, "import mine", "Opponent")},
    ),
    "unused and broken": ("mine.py", {"mine.py": player(14), "plots.py": "# For class\nx = = 1"}),
    "alias": (
        "player.py",
        {
            "player.py": player(14, "Base = Player").replace("(Player)", "(Base)"),
            "old.py": player(19),
        },
    ),
    "from a built-in": (
        "player.py",
        {
            "player.py": player(14, "from blackjack.players.builtin import Simple").replace(
                "(Player)", "(Simple)"
            ),
            "old.py": player(19),
        },
    ),
    "bets": ("mine.py", {"mine.py": player(14, after="    def bet(self, view): return 5\n")}),
    "chart": ("chart.csv", {"chart.csv": CHART, "make_chart.py": "print('H')"}),
    "reads a chart": (
        "mine.py",
        {
            "mine.py": player(14, "ROWS = open('basic.csv').readlines()"),
            "basic.csv": (CHARTS / "plain.csv").read_text(),
        },
    ),
}

# These also have the start of what their students must be told.
FAULTY = {
    "mistyped": ("mine.py", {"mine.py": player(14) + "x = = 1"}, "mine.py, line 7: SyntaxError"),
    "mistyped base": (
        "mine.py",
        {"base.py": f"{BASE}def (", "mine.py": SUBCLASS.format("import base", "base.Strategy")},
        "base.py, line 8: SyntaxError",
    ),
    "no import": (
        "mine.py",
        {"mine.py": player(14).replace(HEAD, "")},
        "mine.py, line 3: NameError",
    ),
    "lost data": (
        "player.py",
        {
            "player.py": player("LIMIT", "import helper\nLIMIT = helper.limit()"),
            "helper.py": READER,
        },
        "helper.py, line 3: FileNotFoundError",
    ),
}
# Only playing their files can tell which is meant, so `simulate` asks for one by name.
UNDECIDED = ["base", "two bases", "package", "spars", "old version", "spars in training"]
PROJECTS = WORKING | FAULTY
