"""Which hands match a pattern: those that give each of its places a card of its own."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import combinations, combinations_with_replacement, groupby, permutations, product
from operator import itemgetter, or_
from typing import Any, NamedTuple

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
    by_rank = groupby(zip(shape, rules, strict=True), itemgetter(0))
    swaps = [set(permutations(rule for _, rule in cards)) for _, cards in by_rank]
    bits = reduce(or_, (_obeying_columns(sum(each, ())) for each in product(*swaps)))
    return bits & grid_of(len(shape)).hands_of_shape[shape]


def _obeying_columns(rules: Sequence[_SuitRule]) -> int:
    bits = _variable_columns(tuple(variable for _, variable in rules))
    for position, (suits, _) in enumerate(rules):
        if suits != ALL_SUITS:
            bits &= _suit_columns(len(rules), position)[suits]
    return bits


def _match_all_rows(places: list[Place], grid: Grid) -> Selection:
    """Lay the places over a sorted hand's cards in every order."""
    # Orders that differ only in their rules for suits share one pass over the rows.
    columns_of: dict[tuple[Place, ...], int] = {}
    for order in set(permutations(map(_split, places))):
        arrangement, rules = zip(*order, strict=True)
        columns_of[arrangement] = columns_of.get(arrangement, 0) | _obeying_columns(rules)
    found = np.zeros(len(grid.rows), object)
    for arrangement, allowed in columns_of.items():
        rows, bits = _fitting_rows(arrangement, grid), np.array([allowed], object)
        for position, place in enumerate(arrangement):
            if not set(place.suits_by_rank) <= {0, ALL_SUITS}:
                by_rank = _suit_columns(grid.size, position)[list(place.suits_by_rank)]
                bits = bits & by_rank[grid.ranks[rows, position]]
        found[rows] |= bits
    columns = found.tolist()
    # Rows are much alike, and each of six cards takes 500 bytes, so equal ones share an int.
    shared: dict[int, int] = {}
    return {
        row: shared.setdefault(both, both)
        for row, hands in grid.everything.items()
        if (both := columns[row] & hands)
    }


def _split(place: Place) -> tuple[Place, _SuitRule]:
    """What depends on a card's rank, and the rule for its suit that holds at every rank."""
    suits = reduce(or_, place.suits_by_rank)
    by_rank = tuple(ALL_SUITS if each == suits else each for each in place.suits_by_rank)
    return Place(by_rank, None, place.rank_variable), (suits, place.suit_variable)


def _fitting_rows(arrangement: Sequence[Place], grid: Grid) -> Rows:
    rows = np.flatnonzero(_obeying([place.rank_variable for place in arrangement], grid.ranks))
    for position, place in enumerate(arrangement):
        if not all(place.suits_by_rank):
            ranks = grid.ranks[:, position][rows]
            rows = rows[np.array(place.suits_by_rank, bool).take(ranks)]
    return rows


def _obeying(variables: Sequence[str], values: NDArray[np.integer[Any]]) -> Flags:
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
