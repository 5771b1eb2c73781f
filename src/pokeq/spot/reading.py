"""From players and cards, as given, to a record. `checks` alone says if it can be dealt."""

import re
from collections.abc import Callable, Sequence

from pokeq.cards import Cards, card_ids, joined
from pokeq.cards.array_likes import is_list_like, items_of
from pokeq.errors import CardError, PokeqError, SpotError, located
from pokeq.games import GAMES, Game
from pokeq.ranges import Range
from pokeq.spot.checks import check_seats, checked_record
from pokeq.spot.loose_cards import refuse_loose_cards
from pokeq.spot.narrowing import STREETS, Step, narrowed, steps_of
from pokeq.spot.players import Player, PlayerLike, check_room, is_unknown, read_player
from pokeq.spot.record import SpotRecord
from pokeq.spot.sentence import Parts, split_sentence
from pokeq.text import SEPARATORS, normalised, quoted

_LINK = r"\s*+https?://|\s*+[^?\s]*?(?:/[\w-]*+/?\?|\?\w++=)"

# From a seat's text, the game's name and the order, to the same text or to a range.
SeatReader = Callable[[str, str, str], PlayerLike]


def read_spot_text(
    text: str, game: Game | None, order: str, read_seat: SeatReader | None = None
) -> SpotRecord:
    text = normalised(text)
    if ("?" in text or "//" in text) and re.match(_LINK, text):
        return read_parts(link_parts(text, order), game, order)  # A link never names a file.
    return read_parts(split_sentence(text, game), game, order, read_seat)


def link_parts(url: str, order: str) -> Parts:
    from pokeq.spot.links import split_link  # Few programs need it, and imports cost time.

    return split_link(url, order)


def read_spot(
    seats: Sequence[PlayerLike],
    board: Cards,
    dead: Cards,
    game: Game,
    order: str,
    second_board: Cards | None = None,
) -> SpotRecord:
    """Read players and cards in any form."""
    check_seats(len(seats))
    board_ids, dead_ids = board_cards(board, game), card_ids(dead, game, "dead cards")
    second = None if second_board is None else board_cards(second_board, game, "second board")
    refuse_loose_cards(seats, game, has_board=bool(board_ids))
    players: tuple[Player, ...] = ()
    for seat, given in enumerate(seats):
        players += (read_player(given, seat, game, order),)
        if game.hole_count == 6:  # before more ranges take their memory
            check_room(players)
    return checked_record(game, players, board_ids, dead_ids, second)


def board_cards(board: Cards, game: Game, name: str = "board") -> tuple[int, ...]:
    """A board's known cards. `?` is a card of the flop or a last one, still to come."""
    if is_list_like(board):
        board = items_of(board, f"the {name}", CardError)
        if any(map(is_unknown, board)):
            slots = ["?" if is_unknown(x) else joined(card_ids([x], game, name)) for x in board]
            board = "".join(slots)
    if isinstance(board, str) and "/" in board:
        mend = "give a second board apart, as second_board (--second-board), or in the spot's text"
        raise CardError(f"{name}: {quoted(board)} has a /, which separates two boards: {mend}")
    if not isinstance(board, str) or "?" not in board:
        return card_ids(board, game, name)
    ids = card_ids(board.replace("?", " "), game, name)
    gaps = board.rstrip(SEPARATORS + "?]").count("?")
    if len(ids) + board.count("?") > 5 or (gaps and len(ids) + gaps > 3):
        mend = "give up to 5 cards, with no ? before a known turn or river"
        raise SpotError(f"the {name} {quoted(board)} can't be dealt in order: {mend}")
    return ids


def read_parts(
    parts: Parts, asked: Game | None, order: str, read_seat: SeatReader | None = None
) -> SpotRecord:
    """Read a spot's text or link, once it is cut up. `read_seat` may turn a seat into a range."""
    if parts.game and asked and parts.game is not asked:
        raise SpotError(
            f"the spot says {parts.game.name}, but the game asked for is {asked.name}: "
            "drop one of them"
        )
    game, order = parts.game or asked or GAMES[0], parts.order or order
    check_seats(len(parts.players))
    seats: list[PlayerLike] = list(parts.players)
    for seat, text in enumerate(parts.players if read_seat else ()):
        try:
            seats[seat] = read_seat(text, game.name, order) if read_seat else text
        except PokeqError as error:
            raise located(f"player {seat + 1}", error) from None
    record = read_spot(seats, parts.board, parts.dead, game, order, parts.second_board)
    return narrowed_record(record, parts.narrowing)


def narrowed_record(record: SpotRecord, steps: Sequence[Step]) -> SpotRecord:
    """The spot with only the hands that the steps keep."""
    if not steps:
        return record
    game, players, board, dead = record.game, list(record.players), record.board, record.dead
    for step in steps:
        size = STREETS[step.street]
        streets = {frozenset(each[:size] if len(each) >= size else ()) for each in record.boards()}
        if len(streets) > 1:
            cause = f"a range can be narrowed only on a {step.street} that both boards share"
            raise SpotError(f"player {step.seat + 1}: {cause}; keep all of it there")
    for seat, player in enumerate(players):
        if isinstance(player, Range):
            players[seat] = kept = narrowed(player, steps_of(seat, steps), board, dead)
            if not len(kept):
                cause = "no hand of the range is in the classes that it keeps"
                raise SpotError(f"player {seat + 1}: {cause}")
    return checked_record(game, tuple(players), board, dead, record.second_board)
