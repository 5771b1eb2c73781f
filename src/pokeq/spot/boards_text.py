"""One board or two in a spot's text: `on Kd7h2h / Tc9d5c`, or `on Qh7h2c twice`."""

import re

from pokeq.cards import card_ids, joined
from pokeq.errors import SpotError
from pokeq.games import GAMES
from pokeq.text import SEPARATORS, quoted

TWO_BOARDS = "write 'on Kd7h2h / Tc9d5c' for two boards, or 'on Qh7h2c twice' to run it twice"

# Not the `and` of "the ace of spades and the two of clubs".
_BETWEEN = r"(?ai)/++|&|\band\b(?! ++(?:the ++)?\w++[ -]++of\b)"
_TIMES_TWO = r"(?ai)[\s,;](?:[x×] ?2|2[x×])\Z"


def boards_text(board: str, second: str | None = None) -> str:
    """What follows the players, for boards that are written as plain runs of cards."""
    if second is None or second == board:
        return f" on {board}" * bool(board) + " twice" * (second is not None)
    # A flop's missing cards are marked, or a short board would look like a street.
    return " on " + " / ".join(each + "?" * (3 - len(each) // 2) for each in (board, second))


def split_boards(text: str, twice: bool) -> tuple[str, str | None]:
    """The first board and any second one, from what follows `on`."""
    text, doubled = re.subn(_TIMES_TWO, "", text)
    boards = [each.strip(SEPARATORS) for each in re.split(_BETWEEN, text, maxsplit=2)]
    if len(boards) == 1:
        return boards[0], boards[0] if twice or doubled else None
    if not all(boards):
        raise SpotError(f"{quoted(text)} lacks a board: write ??? for one that has no cards yet")
    if len(boards) > 2:
        mend = "a spot has at most two, and one board's cards go together, as in Qh7h2c3d"
        raise SpotError(f"{quoted(text)} is more than two boards: {mend}")
    if twice or doubled:
        raise SpotError(f"{quoted(text)} is two boards already: leave out 'twice'")
    first, second = (
        card_ids(board.replace("?", " "), GAMES[0], name)
        for name, board in zip(("board", "second board"), boards, strict=True)
    )
    if any(
        len(ids) < 3 and "?" not in board
        for ids, board in zip((first, second), boards, strict=True)
    ):
        two = "'Qh7h2c3d / Qh7h2c8s', with ? for a flop's missing cards"
        if second and len(first) - len(second) >= 3:  # as a second run is often written
            two = repr(f"{joined(first)} / {joined(first[: -len(second)] + second)}")
        raise SpotError(
            f"{quoted(text)} may be one board's streets, or two boards: write one board with "
            f"nothing between its cards, and two each in full, as in {two}"
        )
    return boards[0], boards[1]
