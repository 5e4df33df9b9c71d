"""The names that the user docs show. A program that follows those docs keeps working.

Anything that they do not show is free to change. docs/changelog.md has any step for upgrading.
"""

from .competition.marks import tournament as tournament
from .core.cards import value as value
from .core.errors import InputError as InputError
from .core.errors import PlayerError as PlayerError
from .core.outcome import Outcome as Outcome
from .core.player import Action as Action
from .core.player import Player as Player
from .core.player import Result as Result
from .core.player import View as View
from .core.rules import ARENA as ARENA
from .core.rules import CASINO as CASINO
from .core.rules import LAB as LAB
from .core.rules import Rules as Rules
from .game.events import CardDealt as CardDealt
from .game.events import DealerChanged as DealerChanged
from .game.events import DecisionMade as DecisionMade
from .game.events import GameEnded as GameEnded
from .game.events import PlayerAdded as PlayerAdded
from .game.events import PlayerRemoved as PlayerRemoved
from .game.events import PlayersCleared as PlayersCleared
from .game.events import RoundEnded as RoundEnded
from .game.events import TableChanged as TableChanged
from .game.game import Game as Game
from .game.human_player import HumanPlayer as HumanPlayer
from .players.directory import PlayerDirectory as PlayerDirectory
from .players.exact_score import chart_return as chart_return
from .simulation.counter_plan.plan import plan as plan
from .simulation.evenings import evenings as evenings
from .simulation.simulate import simulate as simulate
from .strategy.counting import running_count as running_count
from .strategy.counting import true_count as true_count
from .strategy.exact import hand_odds as hand_odds
from .strategy.views import make_hand as make_hand
from .strategy.views import make_view as make_view
from .text.cards import card_name as card_name
