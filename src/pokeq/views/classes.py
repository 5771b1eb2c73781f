"""The square chart of two-card classes."""

from collections.abc import Mapping

from pokeq.cards.chart import ACE_FIRST, class_name
from pokeq.views.model import Grid, Tile


def class_grid(tiles: Mapping[str, Tile], lowest_rank: int, caption: str) -> Grid:
    """Lay out the tiles, aces first, with an empty one for each class that has none."""
    ranks = list(ACE_FIRST[: 13 - lowest_rank])
    places = range(len(ranks))
    names = [[class_name(row, column) for column in places] for row in places]
    rows = [[tiles.get(name) or Tile(name) for name in row] for row in names]
    return Grid(ranks, ranks, rows, f"{caption} Suited is top right.")
