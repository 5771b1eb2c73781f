"""Each library's way to answer a row: on one thread, from text to the first seat's equity."""

from collections.abc import Callable
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

import eval7
import poker_equity
import pokerfast.equity
from rows import OMPEVAL, POKER_EQUITY, Row
from xiapl import simulation
from xiapl.card import Card
from xiapl.range import Range as XiaplRange

import pokeq
from pokeq.cards import CARD_NAMES

# Sampled rows are compared by the time that they would take to reach this standard error.
STANDARD_ERROR = 5e-5


class Answer(NamedTuple):
    equity: float
    stderr: float = 0


Call = Callable[[], Answer]


def ours(row: Row) -> Call:
    text = row.text
    if not row.sampled:
        return lambda: Answer(pokeq.equity(text, method="exact", threads=1).equity[0])

    def sample() -> Answer:
        result = pokeq.equity(text, method="sample", margin=2 * STANDARD_ERROR, threads=1)
        return Answer(result.equity[0], result.stderr[0])

    return sample


def _ompeval(row: Row) -> Call:
    players, board, dead, exact = row.players, row.board, row.dead, not row.sampled
    stderr, equity = STANDARD_ERROR * row.sampled, pokerfast.equity.equity
    return lambda: Answer(equity(players, board, dead, exact=exact, stdev=stderr)[0], stderr)


def _poker_equity(row: Row) -> Call:
    variant = {"plo4": "omaha", "plo5": "omaha_five", "shortdeck-classic": "short_deck"}[row.game]
    hands = ["****" if player == "random" else player for player in row.players]

    def first_seat(result: dict) -> Answer:
        return Answer(result["players"][0]["equity"], result["players"][0]["std_error"])

    def sample() -> Answer:
        return first_seat(poker_equity.chunk_from_text(variant, hands, samples=10**6, threads=1))

    def exact(board: str = row.board) -> Answer:
        return first_seat(poker_equity.exact_from_text(variant, hands, board, row.dead))

    def river_by_river() -> Answer:
        """It declines a flop against a random hand as too large, but takes each run-out."""
        known = _two_letter_names(row.players[0] + row.board)
        stub = [name for name in CARD_NAMES if name not in known]
        return Answer(fmean(exact(row.board + a + b).equity for a, b in combinations(stub, 2)))

    return sample if row.sampled else river_by_river if "random" in row.players else exact


def _two_letter_names(cards: str) -> list[str]:
    return [cards[at : at + 2] for at in range(0, len(cards), 2)]


def _xiapl(row: Row) -> Call:
    options = simulation.SimulationOptions.exact()
    options.threads = 1
    game = simulation.GameType.Plo if row.game == "plo4" else simulation.GameType.Holdem

    def mask(cards: str) -> int:
        return sum(1 << Card.from_string(name).id for name in _two_letter_names(cards))

    def known() -> Answer:
        holes = [mask(player) for player in row.players]
        result = simulation.calculate_equity(holes, mask(row.board), options, game=game)
        return Answer(result.players[0].equity)

    def ranged() -> Answer:
        hero, villain = (
            XiaplRange.all() if player == "random" else XiaplRange.from_string(player)
            for player in row.players
        )
        mode = simulation.RangeEquityMode.AggregateOnly
        result = simulation.calculate_range_equity(hero, villain, mask(row.board), options, mode)
        return Answer(result.hero_aggregate_equity)

    return known if all(len(player) in (4, 8) for player in row.players) else ranged


def _eval7(row: Row) -> Call:
    """It is exact on a river only, a hand at a time. Every hand meets as many random ones."""
    every_hand = ",".join(["22+", *(f"{rank}2+" for rank in "3456789TJQKA")])
    villain, hero = eval7.HandRange(every_hand), eval7.HandRange(row.players[0])

    def call() -> Answer:
        board = [eval7.Card(name) for name in _two_letter_names(row.board)]
        hands = [hand for hand, _ in hero if not set(hand) & set(board)]
        equities = [eval7.py_hand_vs_range_exact(hand, villain, board) for hand in hands]
        return Answer(sum(equities) / len(equities))

    return call


PEERS: dict[str, Callable[[Row], Call]] = {
    OMPEVAL: _ompeval,
    POKER_EQUITY: _poker_equity,
    "xiapl": _xiapl,
    "eval7": _eval7,
}
