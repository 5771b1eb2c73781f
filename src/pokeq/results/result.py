"""What all results share: they are immutable, and they compare, pickle and print alike.

A result keeps its data in private slots and shows it through properties, which makes it
immutable at no cost to the call that builds it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from pokeq.cards import CARD_NAMES
from pokeq.errors import PokeqError
from pokeq.results.packing import packed, unpacked

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from pokeq.views.model import View

# The layouts of `to_dict()` and of pickles. Adding a key changes neither.
FORMAT = 1
PICKLE_FORMAT = 2  # The first held numpy's own pickles of arrays.

# Equally long columns, by name.
Columns = dict[str, list[Any]]

_RESULT_BY_KIND: dict[str, type[Result]] = {}


class Result:
    """The base of every result. A subclass names itself for good: `class A(Result, kind="a")`."""

    __slots__ = ()
    _kind: ClassVar[str]

    def __init_subclass__(cls, kind: str | None = None) -> None:
        if kind is not None:
            cls._kind = kind
            _RESULT_BY_KIND[kind] = cls

    def _json(self) -> dict[str, Any]:
        """The entries of `to_dict()`."""
        raise NotImplementedError

    def _state(self) -> dict[str, Any]:
        """What a pickle holds: numbers, text, arrays and public values, by lasting names."""
        raise NotImplementedError

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Self:
        raise NotImplementedError

    def _view(self) -> View:
        """What to show, in any medium."""
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """The result as valid JSON data, with `None` where an array has NaN."""
        return {"format": FORMAT, "kind": self._kind, **self._json()}

    def to_table(self) -> Columns:
        """Equally long lists by name, as `pandas.DataFrame` and `polars.DataFrame` take them."""
        raise NotImplementedError

    def __reduce__(self) -> tuple[Any, ...]:
        return load_result, (PICKLE_FORMAT, self._kind, packed(self._state()))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        return self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        figures = self.to_dict().values()
        return hash(tuple(value for value in figures if not isinstance(value, list | dict)))

    def __str__(self) -> str:
        from pokeq.views.text import plain_text

        return plain_text([self._view()])

    def __repr__(self) -> str:
        # At a prompt the table is what people came for, and no text could rebuild a result.
        return str(self)

    def _repr_html_(self) -> str:
        from pokeq.views.html import fragment

        return fragment([self._view()])


def view_of(result: Result) -> View:
    """What a result shows, in any medium."""
    return result._view()


def columns(**figures: ArrayLike) -> Columns:
    """A table with a row for each entry of the shape that the arrays broadcast to."""
    arrays = np.broadcast_arrays(*figures.values())
    return {name: array.ravel().tolist() for name, array in zip(figures, arrays, strict=True)}


def hand_texts(combos: NDArray[np.uint8]) -> list[str]:
    """Each row of card ids as one word, such as `"AhKh"`."""
    names = np.array(CARD_NAMES)[np.ascontiguousarray(combos)]
    texts: list[str] = names.view(f"U{2 * combos.shape[1]}").ravel().tolist()
    return texts


def load_result(format_number: int, kind: str, state: dict[str, Any]) -> Result:
    """Open a pickled result."""
    if format_number > PICKLE_FORMAT or kind not in _RESULT_BY_KIND:
        raise PokeqError(f"this {kind!r} result was saved by a later pokeq: upgrade to open it")
    return _RESULT_BY_KIND[kind]._from_state(unpacked(state))


load_result.__module__ = "pokeq.questions.result"  # The one path that pickles name.


def json_numbers(numbers: ArrayLike) -> Any:
    """A number or nested lists of them, with `None` for those that JSON can't hold."""
    array = np.asarray(numbers, dtype=np.float64)
    entries = array.astype(object)
    entries[~np.isfinite(array)] = None
    return entries.tolist()
