"""Spot text, such as `plo4: AsAhKsKh vs random on Kd7h6h dead 2c`, cut into its parts."""

import re
from functools import lru_cache
from typing import NamedTuple

from pokeq.errors import PokeqError, SpotError
from pokeq.games import Game, find_games, game_named
from pokeq.ranges.value import ORDERS
from pokeq.spot.boards_text import TWO_BOARDS, split_boards
from pokeq.spot.loose_cards import LONGEST_CARDS, loose_cards
from pokeq.spot.narrowing import Step
from pokeq.spot.players import is_hand
from pokeq.text import SEPARATORS, normalised, quoted

# A #tag# is matched so that the words inside it part nothing.
_KEYWORD = (
    r"(?ai)#[^#\n]*+#|(?<![^\s,;\])])(?:(vs\.|(?:vs?|on|board|dead|order|second board)(?![^\s:\[(])"
    r"|(?:(?:double|two)[ -]boards?|boards)(?![^\s,;:\[(])):?"
    r"|(\(?(?:(?:(?:runs?|running|ran|dealt) (?:it )?)?(?:twice|(?:two|2) times"
    r"|(thrice|(?:three|3) times))|rit)\)?\.?)(?![^\s,;]))|(\|)"
)
# By a keyword's first word. Any other opens the board.
_KINDS = {
    "v": "players", "vs": "players", "dead": "dead", "order": "order", "second": "second board",
    "double": "two boards", "two": "two boards", "boards": "two boards",
}  # fmt: skip
_OPENING = r"(?ai)\s*+([\w'’ +/-]{1,40}+):"
_RANGE_WORDS = r"(?ai)\b(?:random|any|all|none|top|of|set_range)"
_NO_OMAHA_RANGE = r"(?i)[befgilmuv]"
_NO_HOLDEM_RANGE = r"(?i)[befgilmnpruv]|\A(?:2-7|A-5)"
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_COUNT = rf"1[0-9]|[1-9]|{'|'.join(_COUNTS)}"  # Not 22 or 3x, which are hands.
_RANDOM_SEAT = r"(?:randoms?|any)(?: (?:hand|player|opponent)s?)?|(?:player|opponent)s?"
_RANDOM_SEATS = rf"(?ai)({_COUNT}) (?:x )?(?:{_RANDOM_SEAT})[,;]*+"


class Parts(NamedTuple):
    """The parts of a spot as they were written. What is unsaid may be None."""

    players: list[str]
    board: str
    dead: str
    game: Game | None
    order: str | None = None
    narrowing: tuple[Step, ...] = ()
    second_board: str | None = None


def is_only_a_range(text: str, game: Game) -> bool:
    """Whether range text means the same in a spot, as `AhKh` and Omaha's pattern `ON` do not."""
    if len(text) < LONGEST_CARDS:
        return _is_only_a_range(text, game.name)
    return game.hole_count == 2 or not re.search(_KEYWORD, text)


@lru_cache(maxsize=256)
def _is_only_a_range(text: str, name: str) -> bool:
    game = game_named(name)
    try:
        is_one_seat = split_sentence(text, game) == Parts([text.strip()], "", "", None)
    except PokeqError:
        return False
    return is_one_seat and not is_hand(text, game) and not loose_cards(text, game)


def split_sentence(text: str, asked: Game | None = None) -> Parts:
    """Cut a spot's text at its keywords. `asked` is the game, if it was named apart."""
    game, text = _split_game(normalised(text), asked)
    if not text.strip():
        raise SpotError("the spot is empty: write it like 'AhKh vs QQ+ on Qh7h2c'")
    marks = [match for match in re.finditer(_KEYWORD, text) if match.lastindex]
    ends = [match.start() for match in marks] + [len(text)]
    players = [text[: ends[0]].strip()]
    cards: dict[str, str] = {}
    for mark, end in zip(marks, ends[1:], strict=True):
        word, piece = mark[0].lower(), text[mark.end() : end].strip()
        kind = "twice" if mark[2] else _KINDS.get(re.split("[ .:-]", word)[0], "board")
        where = quoted(text[mark.start() : end].strip())
        if kind == "players":
            if cards:
                raise SpotError(f"{where}: put every player before the board and the dead cards")
            players.append(piece)
        elif kind == "order":
            if kind in cards or piece.strip(SEPARATORS).lower() not in ORDERS:
                raise SpotError(f"{where}: end the spot with one order, {' or '.join(ORDERS)}")
            cards[kind] = piece.strip(SEPARATORS).lower()
        elif kind == "twice":
            if kind in cards or piece.strip(SEPARATORS) or mark[3]:
                raise SpotError(f"{where}: a spot has at most two boards; {TWO_BOARDS}")
            cards[kind], players[-1] = "", players[-1].rstrip(SEPARATORS)
        elif kind == "two boards":
            cards[kind] = where
            if piece := piece.strip(SEPARATORS):
                cards["board"] = " / ".join(filter(None, [cards.get("board"), piece]))
        elif kind in cards:
            mend = "list them together" + ", or separate two boards with /" * (kind == "board")
            raise SpotError(f"{where}: the spot already has its {kind} cards; {mend}")
        elif not (piece := piece.strip(SEPARATORS)):
            raise SpotError(f"{where}: no cards follow; add them, or leave it out")
        else:
            cards[kind] = piece
    seats = [seat for piece in players for seat in _seats(piece)]
    board, second = _boards(cards)
    return Parts(seats, board, cards.get("dead", ""), game, cards.get("order"), (), second)


def _boards(cards: dict[str, str]) -> tuple[str, str | None]:
    text = cards.get("board", "")
    if "second board" in cards:
        text = f"{text or '???'} / {cards['second board']}"
    board, second = split_boards(text, "twice" in cards)
    if second is None and "two boards" in cards:
        raise SpotError(f"{cards['two boards']}: {TWO_BOARDS}, or just 'twice' before the flop")
    return board, second


def _seats(text: str) -> list[str]:
    """One seat, or those of `3 random`."""
    match = len(text) < LONGEST_CARDS and re.fullmatch(_RANDOM_SEATS, " ".join(text.split()))
    if not match:
        return [text]
    count = match[1].lower()
    return ["random"] * (_COUNTS.index(count) + 1 if count in _COUNTS else int(count))


def _split_game(text: str, asked: Game | None) -> tuple[Game | None, str]:
    """The game that the text opens with, if any, and the rest."""
    opening = re.match(_OPENING, text)
    if not opening:
        return None, text
    name, rest = opening[1].strip(), text[opening.end() :]
    if re.search(r"(?i)\b(?:bomb|twice|(?:double|two)[ -]board)", name):
        raise SpotError(f"{quoted(name)} is no game, so leave it out: {TWO_BOARDS}")
    in_omaha = asked is not None and asked.hole_count > 2
    if games := find_games(name):
        game = asked if asked in games else game_named(name)
        is_pattern = in_omaha and len(name) == 2 and not (game is asked and rest[:1].isspace())
        return (None, text) if is_pattern else (game, rest)  # O8:ss and 6+:ss are patterns.
    # A word with a letter that no range has is meant as a game, and `game_named` refuses it.
    seems_a_game = re.search(_NO_OMAHA_RANGE if in_omaha else _NO_HOLDEM_RANGE, name)
    if seems_a_game and not re.search(_RANGE_WORDS, name) and not re.search(_KEYWORD, name):
        return game_named(name), rest
    return None, text
