"""MonkerSolver's CSV: rows of `hand,weight,ev`, or the columns that a header names."""

import re

from pokeq.games import Game
from pokeq.ranges.formats.listing import EV, lay_out
from pokeq.ranges.refusals import refusal
from pokeq.ranges.universe import Weights
from pokeq.ranges.weights import NUMBER, WEIGHT_SHAPE
from pokeq.text import SEPARATORS

# A spreadsheet may save the file again with semicolons or tabs, which are spaces by now.
_FIRST_ROW = rf"[\w()]++ ?([,; ]) ?(?:{WEIGHT_SHAPE}|[01],[0-9]++)(?: ?\1| ?\n|\Z)"
_HAND_COLUMNS = ("hand", "hands", "combo", "combos", "cards")
_LONGEST_HEADER = 500


def read(text: str, game: Game, order: str, notes: list[str]) -> Weights | None:
    """Read text that opens with a header, or with a hand and then a weight."""
    text = text.replace('"', "").lstrip(SEPARATORS)
    header = text[:_LONGEST_HEADER].partition("\n")[0]
    mark = "," if "," in header else ";" if ";" in header else " "
    names = [name.strip().lower() for name in header.split(mark)]
    names = ["hand" if name in _HAND_COLUMNS else name for name in names]
    if names.count("hand") == names.count("weight") == 1:
        text = text[len(header) :]
    elif first := re.match(_FIRST_ROW, text):
        mark, names = first[1], ["hand", "weight", "ev"]
        _check_two_readings(text)
    else:
        _check_percent_rows(text)
        return None
    pieces = re.split(_row(names, mark), text if mark == "," else text.replace(",", "."))
    if other := re.search(r"[^\s,;].*", "\n".join(filter(None, pieces[::3]))):
        raise refusal(other[0], "this row does not fit a Monker CSV's columns, hand,weight,ev")
    hands, numbers = pieces[1::3], pieces[2::3]
    if names.index("weight") < names.index("hand"):
        hands, numbers = numbers, hands
    return lay_out(hands, numbers, game, order, notes, bare_is_rainbow=False)


def _check_two_readings(text: str) -> None:
    """Refuse rows that all read as well as `hand,weight` with decimal commas, as `AA,0,5` does."""
    if re.fullmatch(r"(?:[\w()]++ ?, ?(?:0,[0-9]++|1,0++|[01])(?![^\s,;])[\s,;]*+)++", text) and (
        row := re.search(r"(?m)^ ?[\w()]++ ?, ?0,0*+[1-9].*", text)
    ):
        mend = "write a point for it, or add the header hand,weight,ev"
        raise refusal(row[0], f"the last comma may be a decimal comma; {mend}")


def _check_percent_rows(text: str) -> None:
    """Refuse a spreadsheet's rows such as `AA 50%`, where the grammar would see the top 50%."""
    row = rf"[\w()]++ ?[,; ] ?{NUMBER} ?%[,; ]*+"
    if "%" in text and (rows := re.fullmatch(rf"({row})(?:\n\s*+{row})++", text)):
        mend = "for weights add the header hand,weight; for top hands write it all on one line"
        raise refusal(rows[1], f"the percentage has two readings; {mend}")


def _row(names: list[str], mark: str) -> str:
    """A pattern that captures a row's hand and weight. Cells after both may be left out."""
    known = {"hand": r"([\w()]++)", "weight": rf"([^\s{mark}]++)", "ev": EV}
    cells = [known.get(name, rf"[^\n{mark}]*+") for name in names]
    needed = max(names.index("hand"), names.index("weight")) + 1
    cut = " " if mark == " " else f" ?+{mark} ?+"
    optional = "".join(f"(?:{cut}{cell})?+" for cell in cells[needed:])
    return rf"(?am)^ ?+{cut.join(cells[:needed])}{optional}[,; ]*+$\n?"
