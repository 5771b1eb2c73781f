"""A question's arguments as a spot, and the likely slips in them."""

from collections.abc import Iterable, Sequence

from pokeq.cards import Cards, card_ids, joined
from pokeq.errors import SpotError
from pokeq.ranges import Range
from pokeq.spot.checks import MAX_PLAYERS, checked_record
from pokeq.spot.players import PlayerLike
from pokeq.spot.reading import board_cards
from pokeq.spot.value import Spot, listed, record_of, spot_of
from pokeq.text import quoted

SpotLike = Spot | str | Iterable[PlayerLike]


def listed_spot(
    players: Iterable[PlayerLike],
    board: Cards | None,
    second_board: Cards | None,
    dead: Cards | None,
    game: str | None,
    order: str | None,
) -> Spot:
    seats = listed(players)
    spot = Spot(
        seats,
        board="" if board is None else board,
        second_board=second_board,
        dead="" if dead is None else dead,
        game="holdem" if game is None else game,
        order="vs3" if order is None else order,
    )
    if len(spot.players[0]) == 1 and len(seats) > 1:
        _refuse_one_card_each(spot, seats)
    return spot


def no_opponent(spot: Spot) -> SpotError:
    return SpotError(f"one player has nobody to beat: {_opponent_mend(spot)}")


def _opponent_mend(spot: Spot) -> str:
    """`AhKh QsQd` and `AA KK` are ranges, but more likely two players without their `vs`."""
    player, text = spot.players[0], record_of(spot).label(0)
    hands = text.replace(",", " ").split()
    added = f"add an opponent, as in {quoted(f'{text} vs random')}"
    if isinstance(player, Range) and 1 < len(hands) <= MAX_PLAYERS:
        parted = f"part the players with 'vs', as in {quoted(' vs '.join(hands))}"
        if len(player) == len(hands):
            return parted
        if "," not in text and all(map(str.isalnum, hands)):
            return f"{parted}, or {added}"
    return added


def with_cards(
    spot: Spot, board: Cards | None, second_board: Cards | None, dead: Cards | None
) -> Spot:
    """Add the keywords' cards to a spot whose text left them out."""
    board_ids = () if board is None else board_cards(board, record_of(spot).game)
    dead_ids = () if dead is None else card_ids(dead, record_of(spot).game, "dead cards")
    if (board_ids and spot.board) or (dead_ids and spot.dead):
        twice = "board is" if board_ids and spot.board else "dead cards are"
        raise SpotError(f"the {twice} given both in the text and as a keyword: drop one")
    game, players, second = record_of(spot).game, spot.players, spot.second_board
    if second_board is not None:
        if second is not None:
            raise SpotError("the second board is given both in the text and as a keyword: drop one")
        second = board_cards(second_board, game, "second board")
    elif second == spot.board == ():  # the text says `twice`
        second = board_ids
    cards = spot.board or board_ids, spot.dead or dead_ids
    return spot_of(checked_record(game, players, *cards, second))


def check_one_board(spot: Spot, figures: str) -> None:
    """Refuse two boards, and say how to ask about one of them."""
    if spot.second_board is None:
        return
    record = record_of(spot)
    if record.shared_board() is not None:
        mend = "each run is like a single one, so leave out 'twice' or the second board"
    else:
        first, second = (repr(each.cards_text().strip()) for each in record.by_board())
        mend = f"ask about each with the other's cards dead, as {first} and as {second}"
    raise SpotError(f"{figures} are for one board: {mend}")


def _refuse_one_card_each(spot: Spot, seats: Sequence[PlayerLike]) -> None:
    """`["Ah", "Kh"]` is far more often one hand than two players with a card each."""
    cards = [each[0] for each in spot.players if isinstance(each, tuple) and len(each) == 1]
    if len(cards) == len(seats) and not any(isinstance(s, str) and "?" in s for s in seats):
        hand, partial = joined(cards[: record_of(spot).game.hole_count]), record_of(spot).label(0)
        raise SpotError(
            f"every player is a single card: write one hand as {hand!r}, "
            f"or a partly known hand as {partial!r}"
        )
