"""The keys for each action, at the table and in the drill."""

from ..core.player import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from .question import Option

ACTION_OPTIONS = {
    HIT: Option("H", "hit", ("y", "h", "yes", "hit", "card"), HIT),
    STAND: Option("S", "stand", ("n", "s", "no", "stand", "pass"), STAND),
    DOUBLE: Option("D", "double", ("d", "double"), DOUBLE),
    SPLIT: Option("P", "split", ("p", "split"), SPLIT),
    SURRENDER: Option("R", "surrender", ("r", "surrender"), SURRENDER),
}
# Where there are no bets, the question is "Another card?", and people take one or pass.
LAB_OPTIONS = ACTION_OPTIONS | {
    HIT: ACTION_OPTIONS[HIT]._replace(key="Y/H", label="card"),
    STAND: ACTION_OPTIONS[STAND]._replace(key="N/S", label="pass"),
}
