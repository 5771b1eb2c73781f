"""Arguments that several questions take."""

from math import isfinite
from operator import index

from pokeq.errors import SpotError
from pokeq.spot import Spot


def checked_seat(spot: Spot, seat: int) -> int:
    """The seat as an `int`, provided that the spot has it."""
    if isinstance(seat, bool) or not hasattr(seat, "__index__"):
        raise TypeError(f"seat must be an integer, counting from 0, not {type(seat).__name__}")
    seat, seats = index(seat), len(spot.players)
    if not 0 <= seat < seats:
        raise SpotError(f"there is no seat {seat}: this spot's seats are 0 to {seats - 1}")
    return seat


def checked_chips(name: str, amount: float) -> float:
    """An amount as a float, provided that it is finite and not negative."""
    if type(amount) is int and not amount:  # most calls' rake and dead money
        return 0.0
    if isinstance(amount, bool) or not hasattr(amount, "__float__"):
        raise TypeError(f"{name} must be a number of chips, not {type(amount).__name__}")
    try:
        chips = float(amount)
    except OverflowError:
        chips = float("inf")
    if chips < 0:
        raise SpotError(f"the {name} can't be negative: got {chips:g}")
    if not isfinite(chips):
        raise SpotError(f"the {name} must be a finite number of chips: got {chips:g}")
    return abs(chips)  # or -0.0 would print with its sign
