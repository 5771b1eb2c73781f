from collections.abc import Callable
from typing import Self, final

from pokeq._core.model.seating import Seating
from pokeq._core.model.tally import Tally

def board_pairs_cost(seating: Seating, second_board: int) -> float: ...

@final
class BoardPairs:
    pause: Callable[[], object] | None
    def __new__(cls, seating: Seating, second_board: int) -> Self: ...
    @property
    def units(self) -> int: ...
    def run(self, start: int, stop: int) -> Tally: ...
