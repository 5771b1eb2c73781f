"""A spot: who holds what, on which board."""

from pokeq.spot.arguments import SpotLike
from pokeq.spot.asked import as_spot
from pokeq.spot.players import Player, PlayerLike
from pokeq.spot.record import SpotRecord
from pokeq.spot.value import Spot, record_of

__all__ = ["Player", "PlayerLike", "Spot", "SpotLike", "SpotRecord", "as_spot", "record_of"]
