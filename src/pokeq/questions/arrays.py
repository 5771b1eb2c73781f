"""Rank or settle a whole array of hands in one call."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from pokeq._core.ranking.batch import rank_lows, rank_rows
from pokeq._core.rows.pot_shares import settle_rows
from pokeq.asking.shards import SEAT_COST, fill_rows
from pokeq.cards import card_ids
from pokeq.cards.card_arrays import as_bytes, board_array, check_table, id_array
from pokeq.errors import CardError
from pokeq.games import Game, check_has_low, game_named
from pokeq.hands import evaluate
from pokeq.rulesets import ruleset_of

if TYPE_CHECKING:
    from collections.abc import Callable

    from numpy.typing import ArrayLike, NDArray

    from pokeq.cards.card_arrays import Ids

# Rough nanoseconds for a row.
_RANK_COST = 3
_OMAHA_RANK_COST = 25


def evaluate_many(
    cards: ArrayLike,
    boards: ArrayLike | None = None,
    *,
    game: str = "holdem",
    threads: int | None = None,
    low: bool = False,
) -> NDArray[np.uint16]:
    """`evaluate` for each row of the integer arrays `cards[N, k]` and `boards[N, j]`.

    Hold'em and short deck take 5 to 7 cards in all; Omaha, the hole cards and boards of 3 to 5.
    In hi-lo, `low` asks for the lows.
    A row with a bad or a repeated id is a `CardError` that gives its index.
    """
    rules = game_named(game)
    if low:
        check_has_low(rules)
    hands = id_array("cards", cards, "N", "cards")
    board_ids = board_array(boards, len(hands))
    _check_sizes(rules, hands.shape[1], board_ids.shape[1])
    ranks = np.empty(len(hands), np.uint16)
    cost = _OMAHA_RANK_COST if rules.two_plus_three else _RANK_COST
    _fill(ranks, rank_lows if low else rank_rows, hands, board_ids, rules, cost, threads)
    return ranks


def pot_shares(
    holes: ArrayLike, boards: ArrayLike | None, *, game: str = "holdem", threads: int | None = None
) -> NDArray[np.float64]:
    """Each seat's share of each pot, for `holes[N, seats, k]` and `boards[N, 0 to 5]`.

    On five cards that is the showdown's split, and on fewer the exact equity.
    """
    rules = game_named(game)
    hands = id_array("holes", holes, "N", "seats", "hole cards")
    count, seats, hole_count = hands.shape
    board_ids = board_array(boards, count)
    check_table(rules, seats, hole_count, board_ids.shape[1])
    shares = np.empty((count, seats))
    cost = seats * SEAT_COST[board_ids.shape[1]]
    _fill(shares, settle_rows, hands, board_ids, rules, cost, threads)
    return shares


def _fill(
    out: NDArray[Any],
    kernel: Callable[..., int],
    hands: Ids,
    boards: Ids,
    game: Game,
    row_cost: int,
    threads: int | None,
) -> None:
    ruleset = ruleset_of(game)
    fill_rows(
        len(out),
        lambda rows: kernel(ruleset, as_bytes(hands[rows]), as_bytes(boards[rows]), out[rows]),
        lambda row: card_ids([*hands[row].flat, *boards[row]], game, f"row {row}"),
        row_cost,
        threads,
    )


def _check_sizes(game: Game, size: int, board_size: int) -> None:
    """Have `evaluate` say what is wrong with these sizes, by trying it on good cards."""
    if size + board_size > len(game.deck):
        raise CardError(
            f"a row is one hand, not {size + board_size} cards: is the array transposed?"
        )
    cards = list(game.deck)
    evaluate(cards[:size], cards[size : size + board_size], game=game.name)
