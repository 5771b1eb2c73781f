"""Whether a spot can be dealt. Every way to make a spot ends here."""

import numpy as np

from pokeq._core.base.cards cimport Mask, card_mask
from pokeq._core.base.limits cimport MAX_HOLE_CARDS, MAX_SEATS

from pokeq._core.model.feasible import find_deal
from pokeq.cards import CARD_NAMES, card_ids, format_cards
from pokeq.errors import CardError, SpotError
from pokeq.ranges import Range, hands_of
from pokeq.spot.players import check_room
from pokeq.spot.record import SpotRecord

MAX_PLAYERS = MAX_SEATS

cdef object new_record = tuple.__new__  # twice as quick as a NamedTuple's own


def check_seats(count: int) -> None:
    """Refuse a table with no player or too many. Readers ask before they read any range."""
    if not 1 <= count <= MAX_PLAYERS:
        raise SpotError(f"a spot has 1 to {MAX_PLAYERS} players, not {count}")


cdef bint take(Mask* free, tuple cards) except -1:
    """False if one of them is not there."""
    cdef Mask card
    for each in cards:
        card = card_mask(each)
        if not free[0] & card:
            return False
        free[0] ^= card
    return True


cdef bint fit_in_turn(tuple players, Mask free) except -1:
    """Whether each range has a hand beside the first that fits of each range before it."""
    cdef const Mask[::1] masks
    cdef Py_ssize_t at
    for player in players:
        if type(player) is not tuple:
            masks = hands_of(player).masks
            for at in range(masks.shape[0]):
                if not masks[at] & ~free:
                    free ^= masks[at]
                    break
            else:
                return False
    return True


def checked_record(
    game, tuple players, tuple board, tuple dead, tuple second_board=None
) -> SpotRecord:
    """The record of a spot, or an error if no deal is possible."""
    cdef int count = len(players), lowest = 4 * <int>game.lowest_rank, needed
    cdef Mask deck = card_mask(52) - card_mask(lowest), free = deck
    cdef tuple own = () if second_board is None else own_cards(second_board, board)
    if not 0 < count <= MAX_SEATS:
        check_seats(count)
    if not (take(&free, board) and take(&free, own) and take(&free, dead)):
        _refuse_cards(game, players, board, own, dead)
    for player in players:
        if type(player) is tuple and not take(&free, player):
            _refuse_cards(game, players, board, own, dead)
    if len(board) > 5:
        _refuse_long("board", board, second_board is None and len(board) <= 10)
    needed = count * <int>game.hole_count + 5 + len(dead)
    if second_board is not None:
        if len(second_board) > 5:
            _refuse_long("second board", second_board, False)
        needed += 5 - len(second_board) + len(own)
    if needed > 52 - lowest:
        seats = f"{count} player{'s' * (count > 1)}"
        boards = "the board" if second_board is None else "two boards"
        users = f"{seats}, {boards} and the dead cards" if dead else f"{seats} and {boards}"
        raise SpotError(
            f"{users} need {needed} cards, and the deck of {game.name} has {len(game.deck)}"
        )
    if <int>game.hole_count == MAX_HOLE_CARDS:
        check_room(players)
    if not fit_in_turn(players, free):
        _check_ranges(players, deck ^ free)
    return new_record(SpotRecord, (game, players, board, dead, second_board))


cdef tuple own_cards(tuple second_board, tuple board):
    """The second board's cards after those that both begin with, in whatever order."""
    cdef Py_ssize_t shared = min(len(board), len(second_board))
    while shared and set(board[:shared]) != set(second_board[:shared]):
        shared -= 1
    return second_board[shared:]


def _refuse_long(str name, tuple board, bint may_be_two) -> None:
    mend = "give at most 5" + ", or separate two boards with / in a spot's text" * may_be_two
    raise SpotError(f"the {name} {format_cards(board)!r} has {len(board)} cards: {mend}")


def _refuse_cards(game, tuple players, tuple board, tuple second_board, tuple dead) -> None:
    """Name a card that is outside the deck or used twice."""
    hands = [each if isinstance(each, tuple) else () for each in players]
    card_ids(board, game, "board")
    card_ids(second_board, game, "second board")
    card_ids(dead, game, "dead cards")
    for seat, hand in enumerate(hands):
        card_ids(hand, game, f"player {seat + 1}")
    cards = sum(hands, board + second_board + dead)
    card = next(card for card in cards if cards.count(card) > 1)
    places = [f"by player {seat + 1}" for seat, hand in enumerate(hands) if card in hand]
    places += ["on the board"] * (card in board) + ["on the second board"] * (card in second_board)
    places += ["as a dead card"] * (card in dead)
    on_both = card in board and card in second_board
    rule = "; two boards share only the cards that both begin with" * on_both
    raise CardError(f"{CARD_NAMES[card]!r} is used twice: {places[0]} and {places[1]}{rule}")


def _check_ranges(tuple players, blocked: int) -> None:
    """Refuse ranges that the known cards, or each other, leave no hand."""
    ranges = {
        at: hands_of(each).masks for at, each in enumerate(players) if isinstance(each, Range)
    }
    for seat, masks in ranges.items():
        if not len(masks):
            raise SpotError(
                f"player {seat + 1}: the range is empty, so no hand can be dealt from it"
            )
        if masks.item(0) & blocked and (masks & np.uint64(blocked)).all():
            blockers = blocked & int(np.bitwise_or.reduce(masks))
            cards = format_cards(card for card in reversed(range(52)) if blockers >> card & 1)
            raise SpotError(
                f"player {seat + 1}: every hand of the range needs a card "
                f"that is already out ({cards})"
            )
    if len(ranges) > 1:
        _check_together(ranges, blocked)


def _check_together(dict ranges, blocked: int) -> None:
    found = find_deal(list(ranges.values()), blocked)
    if not found:
        *others, last = (str(seat + 1) for seat in ranges)
        whose = f"the ranges of players {', '.join(others)} and {last}"
        if found is None:
            raise SpotError(f"no deal was found: {whose} overlap too much; widen some")
        raise SpotError(f"no deal is possible: {whose} need the same cards; widen some")
