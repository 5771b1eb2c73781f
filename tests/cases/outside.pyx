# cython: freethreading_compatible=True
# Somebody else's extension, written against the first release's capi.pxd. Never edit it to pass.

from libc.stdint cimport uint8_t

from pokeq cimport capi
from pokeq.capi cimport Game, Hand, empty_hand, with_card

GAMES = {
    "holdem": capi.HOLDEM,
    "shortdeck-triton": capi.SHORTDECK_TRITON,
    "shortdeck-classic": capi.SHORTDECK_CLASSIC,
    "plo4": capi.PLO4,
    "plo5": capi.PLO5,
}
HAND_SIZE = sizeof(Hand)


def ranks(Game game, bytes ids, int size):
    """The rank at once, and card by card, of `size` cards with the rest as the board."""
    cdef const uint8_t* cards = ids
    cdef int count = len(ids), at, at_once, by_card
    cdef Hand hole = empty_hand(), board = empty_hand()
    with nogil:
        at_once = capi.evaluate(game, cards, size, cards + size, count - size)
        for at in range(size):
            hole = with_card(hole, cards[at])
        for at in range(size, count):
            board = with_card(board, cards[at])
        by_card = capi.evaluate_hand(game, hole, board)
    return at_once, by_card


def showdown(Game game, bytes holes, int seats, bytes board):
    cdef double shares[10]
    cdef int winners = capi.showdown(game, holes, seats, board, shares)
    return winners, [shares[seat] for seat in range(seats)]
