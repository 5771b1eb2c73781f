"""Poker equity for hold'em, short deck and Omaha."""

from pokeq.cards import COMBOS, format_cards, parse_cards
from pokeq.cards.hand_names import BestHand
from pokeq.engine import warm_up
from pokeq.errors import CardError, LimitError, PokeqError, RangeError, SpotError
from pokeq.games import Category
from pokeq.hands import best_hand, category, evaluate
from pokeq.luck_report.report import LuckReport, luck
from pokeq.questions.all_in_ev import AllInEV, Pot, all_in_ev
from pokeq.questions.arrays import evaluate_many, pot_shares
from pokeq.questions.classify import classify
from pokeq.questions.combo_equity import ComboEquity, combo_equity
from pokeq.questions.equity import EquityResult, equity
from pokeq.questions.equity_array import EquityArray, equity_array
from pokeq.questions.equity_many import equity_many
from pokeq.questions.equity_matrix import equity_matrix
from pokeq.questions.flop_report import FlopReport, flop_report
from pokeq.questions.hand_chances import HandChances, hand_chances
from pokeq.questions.hand_indexer import HandIndexer
from pokeq.questions.hand_strength import HandStrength, hand_strength
from pokeq.questions.icm import icm
from pokeq.questions.next_cards import NextCards, next_cards
from pokeq.questions.payouts import payouts
from pokeq.questions.pot_odds import PotOdds
from pokeq.questions.showdown import Showdown
from pokeq.ranges import Range, percentile
from pokeq.running import Progress
from pokeq.spot import Spot

__version__ = "0.2.0"

__all__ = [
    "COMBOS",
    "AllInEV",
    "BestHand",
    "CardError",
    "Category",
    "ComboEquity",
    "EquityArray",
    "EquityResult",
    "FlopReport",
    "HandChances",
    "HandIndexer",
    "HandStrength",
    "LimitError",
    "LuckReport",
    "NextCards",
    "PokeqError",
    "Pot",
    "PotOdds",
    "Progress",
    "Range",
    "RangeError",
    "Showdown",
    "Spot",
    "SpotError",
    "all_in_ev",
    "best_hand",
    "category",
    "classify",
    "combo_equity",
    "equity",
    "equity_array",
    "equity_many",
    "equity_matrix",
    "evaluate",
    "evaluate_many",
    "flop_report",
    "format_cards",
    "hand_chances",
    "hand_strength",
    "icm",
    "luck",
    "next_cards",
    "parse_cards",
    "payouts",
    "percentile",
    "pot_shares",
    "warm_up",
]

# Pickles name a class by this path, so it is the public one.
Pot.__module__ = Progress.__module__ = __name__
HandIndexer.__module__ = __name__
Showdown.__module__ = __name__
