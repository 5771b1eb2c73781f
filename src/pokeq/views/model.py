"""What a view holds, whatever the medium. All text here is literal, never markup."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pokeq.cards import CARD_NAMES, SUIT_SYMBOLS, SUITS

Style = Literal["plain", "strong", "muted", "card"]


class Span(NamedTuple):
    """A run of text. That of a `"card"` is one rank and one suit letter."""

    text: str
    style: Style = "plain"


Line = list[Span]


class Bar(NamedTuple):
    """A share from 0 to 1, as a length. It always stands beside its number."""

    share: float


class Column(NamedTuple):
    """`legend` names a column of bars where several share one chart."""

    title: str = ""
    kind: Literal["text", "number", "bar"] = "text"
    legend: str = ""


class Row(NamedTuple):
    """A table's row: a `Bar` in each bar column, and perhaps a remark under its first cell.

    `subject` lets a page act on a click, as in `("flop", "Ks7h2h")`.
    """

    cells: Sequence[Line | Bar]
    remark: str = ""
    subject: tuple[str, str] | None = None


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Row]


class Tile(NamedTuple):
    """A grid's cell. `heat` runs from -1 (orange) through 0 (grey) to 1 (blue)."""

    label: str
    figure: str = ""
    margin: str = ""
    heat: float = 0.0
    tip: str = ""
    mark: str = ""


class Grid(NamedTuple):
    """A heatmap. Media with no room for the tiles' labels use the row and column names.

    `key` says what the heats of -1, 0 and 1 stand for.
    """

    row_names: Sequence[str]
    column_names: Sequence[str]
    tiles: Sequence[Sequence[Tile]]
    caption: str
    cards: bool = False
    key: Sequence[str] = ()


class Curve(NamedTuple):
    """Equity along a range, best hands first: `equity[i]` holds from `edges[i]` to the next.

    One with no steps was too rough to draw, as its caption says.
    """

    edges: Sequence[float]
    equity: Sequence[float]
    mean: float
    caption: str
    legend: str


class Graph(NamedTuple):
    """Running totals. Each line is a legend, and a total at each of the rising `steps`."""

    steps: Sequence[int]
    lines: Sequence[tuple[str, Sequence[float]]]
    x_label: str
    y_label: str
    caption: str


Block = Line | Table | Grid | Curve | Graph


class View(NamedTuple):
    """One answer. `context` is the game and the board, and `footer` how it was counted."""

    title: str
    context: Line
    blocks: Sequence[Block]
    footer: str = ""


def plain(text: str) -> Line:
    return [Span(text)]


def strong(text: str) -> Line:
    return [Span(text, "strong")]


def muted(text: str) -> Line:
    return [Span(text, "muted")]


def with_symbol(name: str) -> str:
    """`Ah` as `A♥`."""
    return name[0] + SUIT_SYMBOLS[SUITS.index(name[1])]


def cards(ids: Sequence[int]) -> Line:
    line: Line = []
    for card in ids:
        line += Span(" "), Span(CARD_NAMES[card], "card")
    return line[1:]


def text_of(line: Line) -> str:
    return "".join(span.text for span in line)


def printable(text: str) -> str:
    """Spell out the characters that would steer a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
