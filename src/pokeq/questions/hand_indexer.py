"""Number hands up to a renaming of the suits."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from pokeq._core.rows.hand_index import MOST_CARDS, MOST_ROUNDS, Indexer
from pokeq.asking.shards import fill_rows
from pokeq.cards import Cards, card_ids
from pokeq.cards.array_likes import is_list_like, plain_array
from pokeq.cards.card_arrays import as_bytes, id_array
from pokeq.errors import CardError, LimitError, PokeqError
from pokeq.games import game_named
from pokeq.running.options import whole_number

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

# Rough nanoseconds for a row.
_INDEX_COST, _INVERSE_COST = 30, 200


class HandIndexer:
    """Numbers the classes of hands that differ only in the names of their suits, from 0.

    `rounds` gives the cards of each round, such as `(2, 3)`: their order within one doesn't matter.
    `game` sets the deck. The numbering is the same in every release.
    """

    __slots__ = ("_game", "_indexer", "_rounds")

    def __init__(self, rounds: Iterable[int], *, game: str = "holdem") -> None:
        if not is_list_like(rounds):
            kind = type(rounds).__name__
            raise TypeError(f"rounds must list sizes, as in (2,) or (2, 3), not {kind}")
        self._rounds = tuple(whole_number("a round's cards", size, 1) for size in rounds)
        if not self._rounds:
            raise PokeqError("rounds must list at least one round, as in (2,)")
        if len(self._rounds) > MOST_ROUNDS or sum(self._rounds) > MOST_CARDS:
            raise LimitError(
                f"an indexer takes up to {MOST_ROUNDS} rounds and {MOST_CARDS} cards, "
                f"not {len(self._rounds)} and {sum(self._rounds)}"
            )
        self._game = game_named(game)
        self._indexer = Indexer(self._rounds, self._game.lowest_rank)

    @property
    def rounds(self) -> tuple[int, ...]:
        """How many cards each round has."""
        return self._rounds

    @property
    def game(self) -> str:
        """The name of the game whose deck it numbers."""
        return self._game.name

    @property
    def size(self) -> int:
        """The number of classes."""
        return self._indexer.size

    def index(self, cards: Cards | ArrayLike) -> Any:
        """The index of one hand, given round by round, or `int64[N]` for the ids `[N, k]`."""
        if not _is_table(cards):
            ids = card_ids(cast("Cards", cards), self._game)
            self._check_width(len(ids))
            return self._indexer.index_one(bytes(ids))
        hands = id_array("cards", cast("ArrayLike", cards), "N", "cards")
        self._check_width(hands.shape[1])
        found = np.empty(len(hands), np.int64)
        fill_rows(
            len(hands),
            lambda rows: self._indexer.index_rows(as_bytes(hands[rows]), found[rows]),
            lambda row: card_ids(hands[row], self._game, f"row {row}"),
            _INDEX_COST,
            None,
        )
        return found

    def cards(self, indices: ArrayLike) -> NDArray[np.uint8]:
        """One hand of each class, round by round: `[k]` for one index, and `[N, k]` for `[N]`."""
        return self._by_index(self._indexer.deal_rows, indices, np.uint8, sum(self._rounds))

    def count(self, indices: ArrayLike) -> Any:
        """How many hands a class holds, or `int64[N]` for `[N]`."""
        counts = self._by_index(self._indexer.count_rows, indices, np.int64)
        return counts if counts.ndim else int(counts)

    def _check_width(self, width: int) -> None:
        if width != sum(self._rounds):
            raise CardError(
                f"the rounds {self._rounds} take {sum(self._rounds)} cards, not {width}"
            )

    def _by_index(
        self, kernel: Callable[..., int], given: ArrayLike, dtype: type, *width: int
    ) -> NDArray[Any]:
        array = plain_array(given, "indices")
        if array.size and array.dtype.kind not in "iu" and type(given) is not int:
            raise TypeError(f"indices must be integers, not {array.dtype}")
        if array.ndim > 1:
            raise PokeqError(f"indices must be one, or have the shape [N], not {list(array.shape)}")
        indices = array.reshape(-1)
        found: NDArray[Any] = np.empty((len(indices), *width), dtype)

        def fill(rows: slice) -> int:
            if indices.dtype.kind == "O":  # an int of over 64 bits
                return 0
            return kernel(np.require(indices[rows], np.int64, ["C", "A"]), found[rows])

        def explain(row: int) -> None:
            where = f"row {row}: " * array.ndim
            raise PokeqError(f"{where}{indices[row]} is no index: they run 0 to {self.size - 1}")

        fill_rows(len(indices), fill, explain, _INVERSE_COST, None)
        return found.reshape((*array.shape, *width))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, HandIndexer):
            return NotImplemented
        return (self._rounds, self._game) == (other._rounds, other._game)

    def __hash__(self) -> int:
        return hash((self._rounds, self.game))

    def __repr__(self) -> str:
        return f"HandIndexer({self._rounds}, game={self.game!r})"

    def __getstate__(self) -> dict[str, Any]:
        return {"rounds": self._rounds, "game": self.game}

    def __setstate__(self, state: dict[str, Any]) -> None:
        HandIndexer.__init__(self, state["rounds"], game=state["game"])


def _is_table(cards: Any) -> bool:
    if isinstance(cards, list | tuple):
        return bool(cards) and is_list_like(cards[0])
    return len(getattr(cards, "shape", ())) > 1
