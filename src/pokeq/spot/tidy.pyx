"""Spots as programs write them: tidy cards, and ranges that were read before.

Anything else gives None, and is left to `reading.py`.
"""

from pokeq._core.base.limits cimport MAX_SEATS
from pokeq.cards.usual_forms cimport tidy_ids

from pokeq.games import GAME_BY_NAME, GAMES, game_named
from pokeq.ranges import Range, hands_of, range_of
from pokeq.ranges.cache import recall
from pokeq.ranges.value import checked_order
from pokeq.spot.checks import checked_record
from pokeq.spot.reading import read_spot_text
from pokeq.spot.sentence import is_only_a_range


cpdef parsed_record(text, game, order):
    """Any spot's text. `game` is a name, or None unless one was asked for."""
    rules = None if game is None else game_named(game)
    order = order if order == "vs3" else checked_order(order)
    record = read_tidy_text(text, rules, order)
    return read_spot_text(text, rules, order) if record is None else record


cdef object read_tidy_text(text, game, order):
    if type(text) is not str:
        return None
    cdef str rest = text, board = "", dead = "", second = None
    cdef Py_ssize_t at = rest.find(": ")
    if game is None:
        game = GAME_BY_NAME.get(rest[:at]) if at > 0 else None
        game, rest = (GAMES[0], rest) if game is None else (game, rest[at + 2:])
    # A word that nothing follows stays in the text before it, which is then not tidy.
    at = rest.find(" dead ", 0, -1)
    if at >= 0:
        rest, dead = rest[:at], rest[at + 6:]
    at = rest.find(" on ", 0, -1)
    if at >= 0:
        rest, board = rest[:at], rest[at + 4:]
    if len(board) > 10:  # a shorter board is not two, of at least a flop each
        if board.endswith(" twice"):
            board = second = board[:len(board) - 6]
        elif 6 <= board.find(" / ") <= len(board) - 9:
            board, _, second = board.partition(" / ")
    return read_tidy(rest.split(" vs ", MAX_SEATS), board, dead, game, order, second)


cpdef read_tidy(seats, board, dead, game, order, second_board=None):
    if type(board) is not str or type(dead) is not str:
        return None
    cdef tuple board_ids = tidy_ids(board), dead_ids = tidy_ids(dead)
    if board_ids is None or dead_ids is None:
        return None
    cdef tuple second_ids = tidy_ids(second_board) if type(second_board) is str else None
    if second_ids is None and second_board is not None:
        return None
    cdef list players = []
    cdef Py_ssize_t hole_count = game.hole_count
    for seat in seats:
        player = tidy_ids(seat) if type(seat) is str else None
        if not player or len(player) > hole_count:
            player = ready_player(seat, game, order)
        if player is None:
            return None
        players.append(player)
    return checked_record(game, tuple(players), board_ids, dead_ids, second_ids)


cdef object ready_player(given, game, order):
    """A random hand, or a range that was read before without a doubt."""
    if type(given) is not str:
        return given if isinstance(given, Range) and hands_of(given).game is game else None
    if <str>given in ("random", "??"):
        return ()
    hands = recall(given, game, order)
    if hands is None or hands.source.doubt or not is_only_a_range(given, game):
        return None
    return range_of(hands)
