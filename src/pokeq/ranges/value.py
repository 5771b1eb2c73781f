"""The `Range` value."""

import os
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokeq.cards import COMBOS, Cards, card_ids, combos_of, mask_of, whole_hand
from pokeq.errors import CardError, LimitError, PokeqError, RangeError, located
from pokeq.games import Game, game_named
from pokeq.ranges.arrays import read_combos, read_vector
from pokeq.ranges.hand_list import HandList, Merge
from pokeq.ranges.refusals import fault_in
from pokeq.ranges.universe import Masks, Weights, frozen, masks_of
from pokeq.running import Budget, OnProgress
from pokeq.text import MAX_TEXT, check_size, quoted, quoted_path

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ORDERS = ("vs3", "vs1")

# A pickle holds the text that a range was read from, where that is known, or else its hands.
_HANDS_FORMAT, _TEXT_FORMAT = 1, 2
_State = tuple[int, str, Any, Any]


def checked_order(order: str) -> str:
    """The name of an ordering of hands, or an error."""
    if not isinstance(order, str):
        raise TypeError(f"order must be 'vs3' or 'vs1', not {type(order).__name__}")
    if order not in ORDERS:
        raise PokeqError(f"unknown order {quoted(order)}: choose 'vs3' or 'vs1'")
    return order


class Range:
    """An immutable weighted set of whole hands, such as `Range("QQ+, AKs, A5s:0.5")`.

    `order` ranks the hands for percentages: against three random hands, or `"vs1"` for one.
    """

    __module__ = "pokeq"  # Pickles name the public path.
    __slots__ = ("_hands", "_hash", "_weights")

    _hands: HandList
    _hash: int | None
    _weights: Weights | None

    def __init__(self, text: str, *, game: str = "holdem", order: str = "vs3") -> None:
        from pokeq.ranges.reading import read_text

        if not isinstance(text, str):
            raise TypeError(
                f"Range takes text, not {type(text).__name__}: "
                "see Range.from_vector, Range.from_combos and Range.read"
            )
        self._hold(read_text(text, game_named(game), checked_order(order)))
        if self._hands.source.doubt:
            raise RangeError(self._hands.source.doubt)

    def _hold(self, hands: HandList) -> Self:
        self._hands, self._hash, self._weights = hands, None, None
        return self

    @classmethod
    def _of(cls, masks: Masks, weights: Weights, game: Game) -> Self:
        return cls.__new__(cls)._hold(HandList(masks, weights, game))

    @classmethod
    def from_vector(cls, w: ArrayLike, *, game: str = "holdem") -> Self:
        """Copy 1,326 weights in `COMBOS` order, scaled down if the largest is over 1."""
        rules = _two_card_game(game_named(game), "from_vector", "use Range.from_combos")
        return cls._of(*read_vector(w, rules), rules)

    @classmethod
    def from_combos(
        cls, combos: ArrayLike, weights: ArrayLike | None = None, *, game: str = "holdem"
    ) -> Self:
        """Take an `[n, k]` array of card ids, a hand a row. Weights are as in `from_vector`."""
        rules = game_named(game)
        return cls._of(*read_combos(combos, weights, rules), rules)

    @classmethod
    def read(
        cls, path: str | os.PathLike[str], *, game: str = "holdem", order: str = "vs3"
    ) -> Self:
        """Read a saved range: UTF-8 text in any notation that `Range` takes."""
        name = quoted_path(os.fspath(path))
        with open(path, "rb") as file:
            data = file.read(MAX_TEXT + 1)
        check_size(len(data))
        try:
            return cls(data.decode(), game=game, order=order)
        except UnicodeDecodeError:
            raise RangeError(f"{name} is not UTF-8 text: save it as UTF-8") from None
        except (RangeError, LimitError) as error:
            fault = fault_in(data.decode(), error)
            place = f", {fault.place}" if fault and fault.place else ""
            raise located(f"in {name}{place}", error) from None

    @property
    def game(self) -> str:
        """The name of the game whose hands these are."""
        return self._hands.game.name

    @property
    def combos(self) -> NDArray[np.uint8]:
        """The hands as rows of card ids, high id first."""
        return frozen(combos_of(self._hands.masks, self._hands.game.hole_count))

    @property
    def weights(self) -> Weights:
        """The weight of each row of `combos`, above 0 and at most 1."""
        # A copy, since ranges share their hands, and the read-only flag doesn't stop every writer.
        if self._weights is None:
            self._weights = frozen(self._hands.weights.copy())
        return self._weights

    @property
    def total_weight(self) -> float:
        """The sum of the weights."""
        return float(self._hands.weights.sum())

    def to_vector(self) -> Weights:
        """A new array of 1,326 weights in `COMBOS` order."""
        _two_card_game(self._hands.game, "to_vector", "use .combos and .weights")
        return self._hands.vector()

    def without(self, cards: Cards) -> Self:
        """The hands that hold none of these cards."""
        live = self._hands.without(card_ids(cards, self._hands.game))
        return self.__new__(type(self))._hold(live)

    def breakdown(
        self,
        board: Cards = "",
        *,
        dead: Cards = "",
        threads: int | None = None,
        progress: OnProgress | None = None,
    ) -> dict[str, float]:
        """The weighted share of the live hands in each class of made hand and of draw.

        With no board, it is the exact chance of each class on the flop. That can take a while in
        Omaha, so it takes `threads` and `progress`, as `equity` does.
        """
        from pokeq.ranges.breakdown import ClassedHands
        from pokeq.ranges.flops import flop_shares

        hands, budget = self._hands, Budget(threads=threads, progress=progress)
        if board := card_ids(board, hands.game, "board"):
            return ClassedHands(hands.masks, hands.game, board, dead).shares(hands.weights)
        return flop_shares(hands, card_ids(dead, hands.game, "dead cards"), budget)

    def filter(
        self, board: Cards, classes: str | Iterable[str] | Mapping[str, float], *, dead: Cards = ""
    ) -> Self:
        """The live hands that are in any of the named classes of `breakdown`.

        `"top_pair+"` names a made class and all above it. With a mapping such as
        `{"set": 1, "flush_draw": 0.5}`, each weight is multiplied by the hand's largest factor.
        """
        from pokeq.ranges.breakdown import ClassedHands

        masks, game = self._hands.masks, self._hands.game
        return self._scaled(ClassedHands(masks, game, board, dead).factors(classes))

    def _scaled(self, factors: Weights | float) -> Self:
        weights = self._hands.weights * factors
        return self._of(self._hands.masks[weights > 0], weights[weights > 0], self._hands.game)

    def __len__(self) -> int:
        return len(self._hands.masks)

    def __contains__(self, hand: Cards) -> bool:
        try:
            mask = np.uint64(mask_of(whole_hand(hand, self._hands.game)))
        except CardError as error:
            mend = "`in` takes one whole hand; for a class or a range, use &"
            raise CardError(f"{error} ({mend})") from None
        row = np.searchsorted(self._hands.masks, mask)
        return bool(row < len(self) and self._hands.masks[row] == mask)

    def __or__(self, other: "Range") -> Self:
        return self._merged(other, np.maximum) if isinstance(other, Range) else NotImplemented

    def __and__(self, other: "Range") -> Self:
        return self._merged(other, np.minimum) if isinstance(other, Range) else NotImplemented

    def __sub__(self, other: "Range") -> Self:
        return self._merged(other, np.subtract) if isinstance(other, Range) else NotImplemented

    def __mul__(self, factor: float) -> Self:
        if not isinstance(factor, Real):
            return NotImplemented
        if not 0 <= factor <= 1:
            raise RangeError(f"a range's weights are multiplied by 0 to 1, not by {factor}")
        return self._scaled(float(factor))

    __rmul__ = __mul__

    def _merged(self, other: "Range", merge: Merge) -> Self:
        if not other._hands.fits(self._hands.game):
            raise RangeError(f"can't combine a range of {self.game} with one of {other.game}")
        return self.__new__(type(self))._hold(self._hands.merged(other._hands, merge))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Range):
            return NotImplemented
        return self._hands is other._hands or (
            self._hands.game is other._hands.game
            and np.array_equal(self._hands.masks, other._hands.masks)
            and np.array_equal(self._hands.weights, other._hands.weights)
        )

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(
                (self.game, self._hands.masks.tobytes(), self._hands.weights.tobytes())
            )
        return self._hash

    def __str__(self) -> str:
        return ", ".join(self._hands.tokens())

    def __repr__(self) -> str:
        text = self._hands.text_within(len(COMBOS))
        game = "" if self.game == "holdem" else f", game={self.game!r}"
        return f"Range({text!r}{game})" if text else f"<Range of {len(self):,} {self.game} hands>"

    def _repr_html_(self) -> str:
        from pokeq.views import html, ranges

        return html.fragment([ranges.range_view(self, self._hands)])

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the chart of classes, or an Omaha range's shapes, with matplotlib."""
        from pokeq.views import plot, ranges

        return plot.draw(ranges.range_view(self, self._hands), ax)

    def __getstate__(self) -> _State:
        text, order, _ = self._hands.source
        if text:
            return _TEXT_FORMAT, self.game, text, order
        weights = self._hands.weights.astype("<f8").tobytes()
        return _HANDS_FORMAT, self.game, self.combos.tobytes(), weights

    def __setstate__(self, state: _State) -> None:
        from pokeq.ranges.reading import read_text

        if state[0] > _TEXT_FORMAT:
            raise RangeError("this range was pickled by a later pokeq: upgrade to open it")
        game = game_named(state[1])
        if state[0] == _TEXT_FORMAT:
            self._hold(read_text(state[2], game, state[3] or ORDERS[0]).settled())
        else:
            masks = masks_of(np.frombuffer(state[2], np.uint8).reshape(-1, game.hole_count))
            self._hold(HandList(masks, np.frombuffer(state[3], "<f8").astype(np.float64), game))


def hands_of(hands: Range) -> HandList:
    """A range's plain data."""
    return hands._hands


def range_of(hands: HandList) -> Range:
    """Wrap a range's plain data, unchecked and uncopied."""
    return Range.__new__(Range)._hold(hands)


def _two_card_game(game: Game, method: str, mend: str) -> Game:
    if game.hole_count != 2:
        raise RangeError(f"{method} is for two-card games, not {game.name}: {mend}")
    return game
