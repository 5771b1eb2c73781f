"""How every question gets a `Spot` from its arguments. Compiled, since small calls feel it."""

from pokeq.spot.tidy cimport parsed_record

from pokeq.spot.arguments import listed_spot, no_opponent, with_cards
from pokeq.spot.value import Spot

cdef object new_object = object.__new__


def as_spot(spot, board=None, second_board=None, dead=None, game=None, order=None, bint lone=False):
    """The spot that a question is asked of, with the likely slips refused."""
    cdef bint has_cards = board is not None or second_board is not None or dead is not None
    if isinstance(spot, str):
        record = parsed_record(spot, game, "vs3" if order is None else order)
        spot = new_object(Spot)
        spot._record = record
        if has_cards:
            spot = with_cards(spot, board, second_board, dead)
    elif not isinstance(spot, Spot):
        spot = listed_spot(spot, board, second_board, dead, game, order)
    elif has_cards or game is not None or order is not None:
        raise TypeError("a Spot already has its board, dead, game and order: leave them out")
    if not lone and len(spot._record.players) == 1:
        raise no_opponent(spot)
    return spot
