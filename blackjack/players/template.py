"""The player that `players new` writes."""

import keyword
from functools import cache
from pathlib import Path

from ..core.errors import InputError
from .catalogue import BUILT_IN
from .digest import code_digest
from .syntax import source_of

TEMPLATE = '''\
from blackjack import Action, Player, View, make_view, value

# To read a data file beside this one, from any folder: import Path from pathlib, and then open
# Path(__file__).parent / "limits.csv".


class {class_name}(Player):
    """Stands early against a weak dealer, and otherwise draws to a limit."""

    def __init__(self, limit: int = 17) -> None:
        self.limit = limit  # Try another from the command line: {name}:limit=15

    def decide(self, view: View) -> Action:
        """Return one of view.legal. Under lab rules, that is Action.HIT or Action.STAND."""
        total = view.hand.total  # There are also view.hand.cards and view.hand.is_soft.
        dealer = value(view.dealer_up)  # 1 to 10. Every card shown so far is in view.seen.

        # A dealer who shows 2 to 6 often busts, so let them take the risk.
        limit = 13 if 2 <= dealer <= 6 else self.limit
        return Action.HIT if total < limit else Action.STAND


def test_it_hits_16_against_a_king() -> None:
    """A test asks about one hand. Add your own, and run them with pytest."""
    assert {class_name}().decide(make_view("10 6", "K")) is Action.HIT
'''


@cache
def template_digest() -> str:
    return code_digest(TEMPLATE.format(name="a", class_name="A"))


def is_template(path: Path) -> bool:
    """Whether it is still as `players new` wrote it, but for its comments, layout and tests."""
    return code_digest(source_of(path)) == template_digest()


def write_player(name: str, folder: Path) -> Path:
    name = name.removesuffix(".py")
    class_name = "".join(word[:1].upper() + word[1:] for word in name.replace("-", "_").split("_"))
    if not (name[:1].isalpha() and class_name.isidentifier()):
        raise InputError(
            f"{name!r} cannot name a player: use a letter, then letters, digits, - or _"
        )
    if name.lower() in BUILT_IN:
        raise InputError(f"{name} is a built-in player: choose another name, such as my_{name}")
    if keyword.iskeyword(class_name) or class_name in ("Action", "Player", "View"):
        class_name = "MyPlayer"
    path = folder / f"{name}.py"
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(TEMPLATE.format(name=name, class_name=class_name))
    except FileExistsError:
        raise InputError(f"{path} already exists, and is left as it is") from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    return path
