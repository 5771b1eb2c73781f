"""A spot: who holds what, on which board."""

from pokeq.spot.arguments import SpotLike, as_spot
from pokeq.spot.players import Player, PlayerLike
from pokeq.spot.value import Spot

__all__ = ["Player", "PlayerLike", "Spot", "SpotLike", "as_spot"]
