"""The made hands and draws of a whole array of hands."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from pokeq._core.ranking.breakdown import classify_rows
from pokeq.asking.shards import fill_rows
from pokeq.cards.card_arrays import PADDING, board_array, check_sizes, id_array, row_masks
from pokeq.errors import CardError
from pokeq.games import game_named
from pokeq.ranges.breakdown import CLASS_BITS, class_names
from pokeq.rulesets import ruleset_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_CARD_COST = 100  # rough nanoseconds for each hole card


def classify(
    holes: ArrayLike, boards: ArrayLike, *, game: str = "holdem", threads: int | None = None
) -> dict[str, NDArray[np.bool_]]:
    """For each class of `Range.breakdown`, `bool[N]`: whether each row's hand is in it.

    `holes` is `[N, k]` card ids, and `boards` is `[N, 3 to 5]`, with -1 after a shorter board.
    """
    rules, hand_ids = game_named(game), id_array("holes", holes, "N", "hole cards")
    board_ids = board_array(boards, len(hand_ids))
    check_sizes(rules, hand_ids.shape[1], board_ids.shape[1])
    hands, dealt = row_masks(hand_ids, board_ids, rules)
    sizes = np.count_nonzero(board_ids[:, :3] != PADDING, axis=1)
    if (sizes < 3).any():
        row = np.argmax(sizes < 3)
        raise CardError(f"row {row}: made hands need a board of 3, 4 or 5 cards, not {sizes[row]}")
    ruleset, classes = ruleset_of(rules), np.empty(len(hands), np.uint32)

    def fill(rows: slice) -> int:
        classify_rows(ruleset, hands[rows], dealt[rows], 0, rules.hi_lo, classes[rows])
        return len(classes[rows])

    fill_rows(len(hands), fill, lambda _: None, _CARD_COST * rules.hole_count, threads)
    return {name: classes & np.uint32(1 << CLASS_BITS[name]) != 0 for name in class_names(rules)}
