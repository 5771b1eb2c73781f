from pokeq.cards import Cards
from pokeq.spot.arguments import SpotLike
from pokeq.spot.value import Spot

def as_spot(
    spot: SpotLike,
    board: Cards | None = None,
    second_board: Cards | None = None,
    dead: Cards | None = None,
    game: str | None = None,
    order: str | None = None,
    lone: bool = False,
) -> Spot: ...
