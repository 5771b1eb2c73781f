"""One hand's payouts, and its equity against random hands, in compiled code."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba.core import errors, types
from numba.extending import overload

from pokeq.cards import Cards, card_ids, whole_hand
from pokeq.cards.card_arrays import PADDING
from pokeq.games import GAMES, game_named
from pokeq.numba._jit import sampled_equity
from pokeq.numba._native import ARRAY, IDS, check_ids, checked, members_of
from pokeq.numba._ranking import game_number
from pokeq.questions.payouts import payouts
from pokeq.running.options import whole_number

_INT = types.int64
_pay = checked("payouts", _INT, ARRAY, _INT, _INT, IDS, ARRAY, _INT, ARRAY, _INT, ARRAY)
_sample = checked("equity", _INT, IDS, IDS, _INT, types.float64, types.uint64, ARRAY)


def equity_against_random(
    hole: Cards,
    board: Cards,
    opponents: int,
    margin: float,
    seed: int,
    game: str = "holdem",
) -> float:
    """A hand's equity against random hands, sampled until its 95% half-width is `margin`.

    The board may be padded at its end with -1. One seed gives one answer, compiled or not.
    """
    rules = game_named(game)
    shared = list(card_ids(board, rules, "the board") if isinstance(board, str) else board)
    while shared and shared[-1] == PADDING:
        shared.pop()
    own = whole_hand(hole, rules)
    cards = np.array(own + card_ids(shared, rules, "the board"), np.int64)
    seed = whole_number("seed", seed, -(2**63)) % 2**64  # as compiled code wraps an int64
    opponents = min(whole_number("opponents", opponents, 1), len(rules.deck))
    return sampled_equity(GAMES.index(rules), cards, len(own), opponents, margin, seed)


@overload(equity_against_random, prefer_literal=True)
def _compile_equity(
    hole: Any, board: Any, opponents: Any, margin: Any, seed: Any, game: Any = "holdem"
) -> Callable[..., Any]:
    check_ids("equity_against_random", hole, board)
    if not (isinstance(opponents, types.Integer) and isinstance(seed, types.Integer)):
        raise errors.TypingError(f"opponents and seed must be integers, not {opponents} and {seed}")
    number = game_number(game)

    def compiled(
        hole: Any, board: Any, opponents: Any, margin: Any, seed: Any, game: Any = "holdem"
    ) -> Any:
        equity = np.empty(1)
        _sample((number, hole, board, opponents, margin, seed, equity))
        return equity[0]

    return compiled


def _is_row(kind: Any) -> bool:
    return isinstance(kind, types.List) or getattr(kind, "ndim", 0) == 1 or bool(members_of(kind))


@overload(payouts, prefer_literal=True)
def _compile_payouts(
    holes: Any, boards: Any, contributions: Any, folded: Any = None, game: Any = "holdem"
) -> Callable[..., Any]:
    if getattr(holes, "ndim", 0) != 2 or not isinstance(holes.dtype, types.Integer):
        raise errors.TypingError(
            f"pokeq.payouts takes one hand here: holes is an integer array [seats, k], not {holes}"
        )
    check_ids("pokeq.payouts", boards)
    has_folds = folded not in (None, types.none, types.Omitted(None))
    if not _is_row(contributions) or (has_folds and not _is_row(folded)):
        raise errors.TypingError("contributions and folded must each have the shape [seats]")
    number = game_number(game)

    def compiled(
        holes: Any, boards: Any, contributions: Any, folded: Any = None, game: Any = "holdem"
    ) -> Any:
        seats, size = holes.shape
        hands = np.ascontiguousarray(np.asarray(holes, np.int64))
        chips = np.ascontiguousarray(np.asarray(contributions, np.float64))
        if folded is None:
            flags = np.zeros(seats, np.bool_)
        else:
            flags = np.ascontiguousarray(np.asarray(folded) != 0)
        out = np.empty(seats)
        _pay((number, hands, seats, size, boards, chips, len(chips), flags, len(flags), out))
        return out

    return compiled
