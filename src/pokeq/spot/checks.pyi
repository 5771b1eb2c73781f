from pokeq.games import Game
from pokeq.spot.players import Player
from pokeq.spot.record import SpotRecord

MAX_PLAYERS: int

def check_seats(count: int) -> None: ...
def checked_record(
    game: Game,
    players: tuple[Player, ...],
    board: tuple[int, ...],
    dead: tuple[int, ...],
    second_board: tuple[int, ...] | None = None,
) -> SpotRecord: ...
