from collections.abc import Sequence

from pokeq.games import Game
from pokeq.spot.record import SpotRecord

def read_tidy(
    seats: Sequence[object],
    board: object,
    dead: object,
    game: Game,
    order: str,
    second_board: object = None,
) -> SpotRecord | None: ...
def parsed_record(text: str, game: str | None, order: str) -> SpotRecord: ...
