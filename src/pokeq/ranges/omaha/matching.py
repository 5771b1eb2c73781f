"""Which hands match a pattern: those that give each of its places a card of its own."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokeq.ranges.grid import Grid, Selection, Shape, grid_of
from pokeq.ranges.universe import Flags, Rows, bits_of

ALL_SUITS = 0b1111


class Place(NamedTuple):
    """What one card of a pattern may be. Equal variables agree, and different ones differ."""

    suits_by_rank: tuple[int, ...]  # For each rank, a bit for each suit allowed.
    rank: int | None = None  # The rank, if it is written out.
    rank_variable: str = ""
    suit_variable: str = ""


FREE = Place((ALL_SUITS,) * 13)

# The suits that a card may have, and its suit variable.
_SuitRule = tuple[int, str]


def matching(places: Sequence[Place], grid: Grid) -> Selection:
    """The hands that match. Cards beyond the places are free."""
    places = [place for place in places if place != FREE]
    written = [
        (place.rank, (place.suits_by_rank[place.rank], place.suit_variable))
        for place in places
        if place.rank is not None
    ]
    if len(written) == len(places) >= grid.size - 2:
        return _match_few_rows(written, grid)
    return _match_all_rows([*places, *[FREE] * (grid.size - len(places))], grid)


def _match_few_rows(written: list[tuple[int, _SuitRule]], grid: Grid) -> Selection:
    """Visit only the rows that hold these ranks. Long exports and printed ranges go this way."""
    selection = {}
    for others in combinations_with_replacement(range(13), grid.size - len(written)):
        cards = written + [(rank, (ALL_SUITS, "")) for rank in others]
        ranks, rules = zip(*sorted(cards, reverse=True), strict=True)
        row = grid.row_of[ranks]
        if bits := _row_columns(grid.shapes[row], rules):
            selection[row] = bits
    return selection


@lru_cache(maxsize=8192)
def _row_columns(shape: Shape, rules: tuple[_SuitRule, ...]) -> int:
    """The hands of a row that obey the rules, which may swap among cards of one rank."""
    grid = grid_of(len(shape))
    bits = 0
    for arrangement in set(permutations(zip(shape, rules, strict=True))):
        if tuple(step for step, _ in arrangement) == shape:
            allowed = _variable_columns(tuple(variable for _, (_, variable) in arrangement))
            for position, (_, (suits, _)) in enumerate(arrangement):
                allowed &= _suit_columns(grid.size, position)[suits]
            bits |= allowed
    return bits & grid.hand_columns(shape)


def _match_all_rows(places: list[Place], grid: Grid) -> Selection:
    """Lay the places over a sorted hand's cards in every order."""
    found = np.zeros(len(grid.rows), object)
    for arrangement in set(permutations(places)):
        rows = _fitting_rows(arrangement, grid)
        bits = np.array([_variable_columns(tuple(p.suit_variable for p in arrangement))], object)
        for position, place in enumerate(arrangement):
            if not set(place.suits_by_rank) <= {0, ALL_SUITS}:
                by_rank = _suit_columns(grid.size, position)[list(place.suits_by_rank)]
                bits = bits & by_rank[grid.ranks[rows, position]]
        found[rows] |= bits
    columns = found.tolist()
    return {row: both for row, hands in grid.everything.items() if (both := columns[row] & hands)}


def _fitting_rows(arrangement: Sequence[Place], grid: Grid) -> Rows:
    fits = _obeying([place.rank_variable for place in arrangement], grid.ranks)
    for position, place in enumerate(arrangement):
        if not all(place.suits_by_rank):
            fits &= np.array(place.suits_by_rank, bool)[grid.ranks[:, position]]
    return np.flatnonzero(fits)


def _obeying(variables: Sequence[str], values: NDArray[np.intp]) -> Flags:
    """Which rows of values agree under equal variables and differ under different ones."""
    fits = np.ones(len(values), bool)
    for one, other in combinations([at for at, name in enumerate(variables) if name], 2):
        fits &= (values[:, one] == values[:, other]) == (variables[one] == variables[other])
    return fits


@lru_cache(maxsize=4096)
def _variable_columns(variables: tuple[str, ...]) -> int:
    return bits_of(_obeying(variables, grid_of(len(variables)).suits))


@lru_cache
def _suit_columns(size: int, position: int) -> NDArray[np.object_]:
    """For each set of suits, the columns whose card at this position has one of them."""
    suits = grid_of(size).suits[:, position]
    return np.array([bits_of(allowed >> suits & 1) for allowed in range(16)], object)
