"""MonkerSolver's CSV: rows of `hand,weight,ev`, with or without a header."""

import re

from pokeq.games import Game
from pokeq.ranges.formats.listing import EV, lay_out
from pokeq.ranges.universe import Weights
from pokeq.ranges.weights import WEIGHT_SHAPE, refusal

# A spreadsheet may save the file again with semicolons or tabs, which are spaces by now.
_HEADER = r"(?i)(?:hand|combo|cards)s? ?([,; ]) ?weights?(?: ?\1 ?ev)?[,; ]*+\n"
_FIRST_ROW = rf"[\w()]++ ?([,; ]) ?(?:{WEIGHT_SHAPE}|[01],[0-9]++(?=;))(?: ?\1| ?\n|\Z)"


def read(text: str, game: Game, order: str, notes: list[str]) -> Weights | None:
    """Read text whose first row is a hand and then a weight."""
    text = text.replace('"', "")
    header = re.match(_HEADER, text)
    first = header or re.match(_FIRST_ROW, text)
    if not first:
        return None
    cut = "[ ]" if first[1] == " " else f" ?{first[1]} ?"
    row = rf"(?m)^ ?([\w()]++){cut}([^\s{first[1]}]++)(?:{cut}{EV})?[,; ]*+$|^[,; ]*+$|^(.+)"
    rows = re.findall(row, text[header.end() :] if header else text)
    for _, _, other in rows:
        if other:
            raise refusal(other, "a row of a Monker CSV is hand,weight,ev, as in AhKh,0.5,120")
    hands = [hand for hand, _, _ in rows if hand]
    numbers = [number for hand, number, _ in rows if hand]
    return lay_out(hands, numbers, game, order, notes, bare_is_rainbow=False)
