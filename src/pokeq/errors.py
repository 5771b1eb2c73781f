"""What pokeq raises on bad input. A wrong type is a plain `TypeError`.

Stored pickles name these classes by this module, so they can never move.
"""

from typing import TypeVar

_Error = TypeVar("_Error", bound=Exception)


class PokeqError(ValueError):
    """The base of every error that pokeq raises about a value."""


class CardError(PokeqError):
    """Cards that can't be read, are used twice or are not in the game's deck."""


class RangeError(PokeqError):
    """Range text, or an array, that doesn't describe a range."""


class SpotError(PokeqError):
    """A spot that can't be dealt, or a question that doesn't apply to it."""


class LimitError(PokeqError):
    """Input or work beyond one of the documented limits."""


# Release 0.1 had a warning of this name, and stored pickles may hold one.
RangeWarning = UserWarning


def located(where: str, error: _Error) -> _Error:
    """The same kind of error, saying where it lies, as in "player 2: ..."."""
    return type(error)(f"{where}: {error}")
