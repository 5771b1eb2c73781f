"""MonkerSolver's CSV: rows of `hand,weight,ev`, or the columns that a header names."""

import re

from pokeq.games import Game
from pokeq.ranges.formats.listing import EV, lay_out
from pokeq.ranges.refusals import refusal
from pokeq.ranges.universe import Hands
from pokeq.ranges.weights import NUMBER, WEIGHT_SHAPE
from pokeq.text import SEPARATORS

# A spreadsheet may save the file again with semicolons or tabs, which are spaces by now.
_FIRST_ROW = rf"[\w()]++ ?([,; ]) ?(?:{WEIGHT_SHAPE}|[01],[0-9]++)(?: ?\1| ?\n|\Z)"
_HAND_COLUMNS = ("hand", "hands", "combo", "combos", "cards")
_LONGEST_HEADER = 500


def read(text: str, game: Game, order: str, doubts: list[str]) -> Hands | None:
    """Read text that opens with a header, or with a hand and then a weight."""
    text = text.replace('"', "").lstrip(SEPARATORS)
    header = text[:_LONGEST_HEADER].partition("\n")[0]
    mark = "," if "," in header else ";" if ";" in header else " "
    names = _column_names(header, mark)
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
    return lay_out(hands, numbers, game, order, doubts, bare_is_rainbow=False)


def _column_names(header: str, mark: str) -> list[str]:
    names = [name.strip().lower() for name in header.split(mark)]
    return ["hand" if name in _HAND_COLUMNS else name for name in names]


def check_first_line(text: str) -> None:
    """For text that was refused: blame a line that stands above a CSV's header or first row."""
    lines = text[: 10 * _LONGEST_HEADER].replace('"', "").replace("\t", " ").splitlines()
    first, *rest = list(filter(None, (line.strip(SEPARATORS) for line in lines))) or [""]
    if re.fullmatch("(?i)sep ?=.?", first):
        raise refusal(first, "this line is a note to a spreadsheet, and no row; delete it")
    if not _opens_table(first) and any(map(_opens_table, rest[:5])):
        cause = "a CSV starts with its header, hand,weight, or its first row"
        raise refusal(first, f"{cause}; delete the title lines above that")


def _opens_table(line: str) -> bool:
    is_header = any({"hand", "weight"} <= set(_column_names(line, mark)) for mark in ",; ")
    return is_header or re.match(_FIRST_ROW, line) is not None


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
