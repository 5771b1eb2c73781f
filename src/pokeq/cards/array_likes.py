"""Users' arrays and tables as plain data, with no mask dropped and no column label read."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokeq.errors import PokeqError


def plain_array(given: Any, name: str, error: type[PokeqError] = PokeqError) -> NDArray[Any]:
    """The values of a list, an array, a Series or a DataFrame, in the type that they have.

    A masked or missing value, or rows of different lengths, raise `error` with the `name`.
    """
    if type(given) is np.ndarray and given.dtype.kind != "O":
        return given
    array = _values(given, name, error)
    # A table of pandas' nullable integers comes as objects, and so does a Series of lists.
    return _values(array.tolist(), name, error) if array.dtype.kind == "O" and array.size else array


def is_list_like(given: object) -> bool:
    """Whether this holds items in an order of the caller's choosing, and is not text."""
    return isinstance(given, Iterable) and not isinstance(given, str | bytes | Set | Mapping)


def items_of(given: Iterable[Any], name: str, error: type[PokeqError] = PokeqError) -> list[Any]:
    """The items of an iterable. Those of a table are its one row or column, or else its rows."""
    if not hasattr(given, "__array__"):
        return list(given)
    array = given if type(given) is np.ndarray else _values(given, name, error)
    if not array.ndim:
        raise TypeError(f"{name} must be a list, not one value")
    is_line = hasattr(given, "columns") and 1 in array.shape
    items: list[Any] = (array.ravel() if is_line else array).tolist()
    return items


def _values(given: Any, name: str, error: type[PokeqError]) -> NDArray[Any]:
    try:
        array = np.ma.asarray(given) if _has_mask(given) else np.asarray(given)
    except ValueError:
        raise error(f"the rows of {name} differ in length") from None
    if type(array) is not np.ndarray:
        missing = np.ma.getmaskarray(array)
    elif hasattr(given, "to_numpy") and array.dtype.kind in "fO":
        is_null = np.isnan if array.dtype.kind == "f" else np.vectorize(_is_null, [bool])
        missing = is_null(array)
    else:
        return array
    if missing.any():
        where = np.argwhere(missing)[0].tolist()
        raise error(f"the value at {where} of {name} is masked or missing: drop it or fill it in")
    return np.asarray(array)


def _has_mask(given: object) -> bool:
    """Whether this is a masked array, or a list of their rows."""
    kinds = set(map(type, given)) if isinstance(given, list | tuple) else {type(given)}
    # numpy.ma is slow to import, so it is asked only about subclasses of the array.
    return any(
        issubclass(kind, np.ndarray) and issubclass(kind, np.ma.MaskedArray)
        for kind in kinds - {np.ndarray}
    )


def _is_null(value: object) -> bool:
    """Whether this is how pandas or polars marks a missing value."""
    is_nan = isinstance(value, float) and value != value
    return is_nan or value is None or type(value).__name__ == "NAType"
