"""Cards with spaces between them, which a range reads two by two.

`As Ah Ks Kh` is far more often an Omaha hand, and `QsQd Jh 7h 2c 3d` a hand with its board.
"""

import re
from collections.abc import Sequence

from pokeq.cards import CARD_PATTERN
from pokeq.errors import RangeError
from pokeq.games import Game
from pokeq.ranges.value import ORDERS
from pokeq.spot.players import RangeText, as_letters, is_hand
from pokeq.text import quoted

LONGEST_CARDS = 400  # Longer text is a range, whatever it holds.

_CARD = CARD_PATTERN
# Four single cards, a hand and then a single card, or a board as one word.
_LOOSE = (
    rf"(?ai)(?<!\w)(?:{_CARD}(?: {_CARD}){{3}}|{_CARD}{{2,}} {_CARD}|(?<= ){_CARD}{{3,}})(?!\w)"
)
_ONLY_CARDS = rf"(?ai)(?:[ \[\]]*+{_CARD})++[ \[\]]*+"
_LIST_MEND = "for a range, join each hand's cards and part the hands with commas"


def loose_cards(given: object, game: Game) -> str:
    """A seat's text with single spaces, if it holds such cards; else ""."""
    if not isinstance(given, str) or isinstance(given, RangeText) or len(given) >= LONGEST_CARDS:
        return ""
    # Two single cards are the usual spaced text, and too few.
    if len(words := given.replace("[", " ").split()) < 2 or max(map(len, words)) == len(words) == 2:
        return ""
    text = re.sub(r"[ \t]++", " ", as_letters(given, game))
    if re.fullmatch(_ONLY_CARDS, text):
        text = " ".join(re.sub(r"[\[\]]", " ", text).split())
    elif game.hole_count > 2:
        return ""
    return text if re.search(_LOOSE, text) and not is_hand(text, game) else ""


def refuse_loose_cards(seats: Sequence[object], game: Game, *, has_board: bool) -> None:
    """Refuse them, since the game or a board's `on` may have been left out."""
    for seat, given in enumerate(seats):
        text = loose_cards(given, game)
        # If the words beside the cards are no range, their own error says more.
        if text and any(_is_range(each, game) for each in (text, _without_cards(text))):
            may_end_in_board = seat == len(seats) - 1 and not has_board
            board = _board_mend(text, game) if may_end_in_board else ""
            mends = "; ".join(filter(None, [board, _omaha_mend(text, seats, game), _LIST_MEND]))
            cause = f"{quoted(text)} is more than one hand of {game.name}"
            raise RangeError(f"player {seat + 1}: {cause}; {mends}")


def _without_cards(text: str) -> str:
    return re.sub(rf"(?ai)(?<!\S){_CARD}++(?!\S)", "", text).strip() or "none"


def _is_range(text: str, game: Game) -> bool:
    from pokeq.ranges.reading import read_text

    try:
        read_text(text, game, ORDERS[0])
    except RangeError:
        return False
    return True


def _board_mend(text: str, game: Game) -> str:
    """Put `on` after one hand, or after a range and before the cards that end the text."""
    cards = re.findall(f"(?ai){_CARD}", text)
    if re.fullmatch(_ONLY_CARDS, text):
        player, board = "".join(cards[: game.hole_count]), cards[game.hole_count :]
        # Four single cards leave a board of two, which is the least likely reading.
        if len(cards) == len(text.split()) == 4:
            return ""
    else:
        player = re.sub(rf"(?ai)(?: {_CARD}++)++\Z", "", text)
        board = re.findall(f"(?ai){_CARD}", text[len(player) :])
    mend = quoted(f"{player} on {''.join(board)}")
    return f"a board follows 'on', as in {mend}" if 0 < len(board) <= 5 else ""


def _omaha_mend(text: str, seats: Sequence[object], game: Game) -> str:
    """Name the Omaha game that deals this many cards, unless a hand and a board fit better."""
    texts = (each for each in (text, *seats) if isinstance(each, str))
    count, *counts = (len(re.findall(f"(?ai){_CARD}", each)) for each in texts)
    if not re.fullmatch(_ONLY_CARDS, text) or not 4 <= count <= 6 or (count > 4 and 2 in counts):
        return ""
    name = f"plo{count}{'-hilo' * game.hi_lo}"
    return f"for Omaha name the game {name}, as by '{name}:' before the spot"
