"""A spot: who holds what, on which board."""

from pokeq.spot.players import Player, PlayerLike
from pokeq.spot.value import Spot, SpotLike, as_spot

__all__ = ["Player", "PlayerLike", "Spot", "SpotLike", "as_spot"]
