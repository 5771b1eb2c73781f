"""Spot text, such as `plo4: AsAhKsKh vs random on Kd7h6h dead 2c`, cut into its parts."""

import re
from typing import NamedTuple

from pokeq.errors import SpotError
from pokeq.games import Game, game_named
from pokeq.text import SEPARATORS, normalised, quoted

# A #tag# is matched so that the words inside it part nothing.
_KEYWORD = r"(?ai)#[^#\n]*+#|(?<![^\s,;\])])(vs\.|(?:vs?|on|board|dead)(?![^\s:\[(])):?|(\|)"
_GAME = r"(?ai)\s*+((?:hold|short|plo|omaha|nlh)[\w'’ +-]*+):"


class Parts(NamedTuple):
    """The parts of a spot as they were written. `game` and `order` are None if unsaid."""

    players: list[str]
    board: str
    dead: str
    game: Game | None
    order: str | None = None


def has_keyword(text: str) -> bool:
    """Whether a spot's text would be cut inside this one, as at Omaha's pattern `ON`."""
    return re.search(_KEYWORD, text) is not None


def split_sentence(text: str) -> Parts:
    """Cut a spot's text at its keywords."""
    text = normalised(text)
    game = None
    if opening := re.match(_GAME, text):
        game, text = game_named(opening[1]), text[opening.end() :]
    if not text.strip():
        raise SpotError("the spot is empty: write it like 'AhKh vs QQ+ on Qh7h2c'")
    marks = [match for match in re.finditer(_KEYWORD, text) if match.lastindex]
    ends = [match.start() for match in marks] + [len(text)]
    players = [text[: ends[0]].strip()]
    cards: dict[str, str] = {}
    for mark, end in zip(marks, ends[1:], strict=True):
        word, piece = mark[0].lower(), text[mark.end() : end].strip()
        kind = "players" if word[0] == "v" else "dead" if word[0] == "d" else "board"
        where = quoted(text[mark.start() : end].strip())
        if kind == "players":
            if cards:
                raise SpotError(f"{where}: put every player before the board and the dead cards")
            players.append(piece)
        elif kind in cards:
            raise SpotError(f"{where}: the spot already has its {kind} cards; list them together")
        elif not (piece := piece.strip(SEPARATORS)):
            raise SpotError(f"{where}: no cards follow; add them, or leave it out")
        else:
            cards[kind] = piece
    return Parts(players, cards.get("board", ""), cards.get("dead", ""), game)
