"""Views as lines of monospaced text. `terminal` paints the same lines."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from pokeq.views.model import (
    Bar,
    Block,
    Column,
    Grid,
    Line,
    Row,
    Table,
    Tile,
    View,
    muted,
    plain,
    strong,
    with_symbol,
)

WIDTH = 80
_GAP = 2
_BAR_WIDTHS = range(5, 31)


class Run(NamedTuple):
    """Text in one style: a `Span`'s, `"bar"` or `"track"`. A tile's text has its `heat`."""

    text: str
    style: str = "plain"
    heat: float | None = None


Runs = list[Run]


class Medium(NamedTuple):
    """The room that there is, and whether there are block characters and colours."""

    width: int = WIDTH
    bars: bool = False
    colours: bool = False


def plain_text(views: Sequence[View]) -> str:
    lines = lay_out(views, Medium())
    return "\n".join("".join(run.text for run in line).rstrip() for line in lines)


def lay_out(views: Sequence[View], medium: Medium) -> list[Runs]:
    """The views one after another, with each context and footer said only once."""
    paragraphs: list[Block] = []
    context: Line = []
    footer = ""
    for view in views:
        if view.context != context:
            context = view.context
            paragraphs.append(context)
        if view.title:
            rule = " " + "─" * (medium.width - len(view.title) - 1) if medium.bars else ""
            paragraphs.append(strong(view.title) + muted(rule))
        paragraphs += view.blocks
        if not footer.startswith(view.footer):
            footer = view.footer
            paragraphs.append(muted(footer))
    lines: list[Runs] = []
    for paragraph in paragraphs:
        if drawn := list(_block(paragraph, medium)):
            lines += [], *drawn
    return lines[1:]


def _block(block: Block, medium: Medium) -> Iterator[Runs]:
    if isinstance(block, Table):
        yield from _table(block, medium)
    elif isinstance(block, Grid):
        yield from _grid(block, medium)
        yield from _wrapped(muted(block.caption), medium.width)
    elif isinstance(block, list):
        yield from _wrapped(block, medium.width)


def _length(runs: Runs | Line) -> int:
    """The columns taken: a range's name may have wide letters or combining marks."""
    text = "".join(run.text for run in runs)
    return sum(0 if combining(char) else 1 + (east_asian_width(char) in "WF") for char in text)


def _wrapped(line: Line, width: int) -> Iterator[Runs]:
    words: list[Runs] = [[]]
    for text, style in line:
        # A margin stays on the line of its figure.
        for index, piece in enumerate(re.split("(?<!±) (?!±)", text)):
            if index:
                words.append([])
            words[-1].append(Run(piece, style))
    runs = words[0]
    for word in words[1:]:
        if _length(runs) + 1 + _length(word) > width:
            yield runs
            runs = word
        else:
            runs += Run(" "), *word
    yield runs


def _table(table: Table, medium: Medium) -> Iterator[Runs]:
    """The table with the widest bars that fit, or else without bars and in parts that do."""
    table = _margins_aligned(table)
    columns = table.columns
    widths = {
        index: max(_length(cell) for cell in _column_cells(table, index))
        for index, column in enumerate(columns)
        if column.kind != "bar"
    }
    bars = [index for index in range(len(columns)) if index not in widths]
    spare = medium.width - sum(widths.values()) - _GAP * (len(columns) - 1)
    bar_width = min(spare // len(bars), _BAR_WIDTHS[-1]) if bars and medium.bars else 0
    if bar_width in _BAR_WIDTHS:
        widths = {index: widths.get(index, bar_width) for index in range(len(columns))}
    for number, part in enumerate(_parts(widths, medium.width)):
        if number:
            yield []
        if any(column.title for column in columns):
            yield _row(columns, Row([muted(column.title) for column in columns]), part)
        for row in table.rows:
            yield _row(columns, row, part)
            for remark in [] if number else row.remark.splitlines():
                yield [Run(" " * _indent(row) + remark, "muted")]


def _margins_aligned(table: Table) -> Table:
    """Pad the margins that follow figures, so that the figures themselves line up."""
    rows = [list(row.cells) for row in table.rows]
    for index, column in enumerate(table.columns):
        if column.kind == "number":
            longest = max(_length(cell[1:]) for cell in _column_cells(table, index))
            for cells in rows:
                if isinstance(cell := cells[index], list):
                    cells[index] = cell + plain(" " * (longest - _length(cell[1:])))
    padded = [Row(cells, row.remark) for cells, row in zip(rows, table.rows, strict=True)]
    return Table(table.columns, padded)


def _column_cells(table: Table, index: int) -> Iterator[Line]:
    yield muted(table.columns[index].title)
    yield from (cell for row in table.rows if isinstance(cell := row.cells[index], list))


def _indent(row: Row) -> int:
    """A remark starts under its row's name, past the row's number."""
    name = row.cells[0]
    return len(name[0].text) if isinstance(name, list) and name[0].style == "muted" else 0


def _parts(widths: dict[int, int], room: int) -> list[dict[int, int]]:
    """Deal the columns out to tables that fit the room, each led by the first column."""
    first, *others = widths.items()
    parts = [dict([first])]
    for index, width in others:
        part = parts[-1]
        if len(part) > 1 and sum(part.values()) + _GAP * len(part) + width > room:
            parts.append(dict([first]))
        parts[-1][index] = width
    return parts


def _row(columns: Sequence[Column], row: Row, widths: dict[int, int]) -> Runs:
    line: Runs = []
    for index, width in widths.items():
        cell = row.cells[index]
        runs = _bar(cell, width) if isinstance(cell, Bar) else [Run(*span) for span in cell]
        padding = Run(" " * (width - _length(runs)))
        line.append(Run(" " * _GAP))
        line += [padding, *runs] if columns[index].kind == "number" else [*runs, padding]
    return line[1:]


def _bar(bar: Bar, width: int) -> Runs:
    whole, half = divmod(round(2 * width * min(max(bar.share, 0), 1)), 2)
    return [Run("━" * whole + "╸" * half, "bar"), Run("─" * (width - whole - half), "track")]


def _grid(grid: Grid, medium: Medium) -> Iterator[Runs]:
    # Without colour to part them, tiles read better under headings than with a label each.
    labelled = medium.colours
    width = min(max((medium.width - (not labelled)) // len(grid.column_names), 4), 6)
    if not labelled:
        yield [Run(" " + "".join(_fitted(name, width) for name in grid.column_names), "muted")]
    for name, tiles in zip(grid.row_names, grid.tiles, strict=True):
        texts = [[(tile.figure or "." * (not labelled), "strong") for tile in tiles]]
        if labelled:
            texts.insert(0, [(tile.label, "card" if grid.cards else "plain") for tile in tiles])
        if any(tile.margin for tile in tiles):
            texts.append([(tile.margin, "plain") for tile in tiles])
        for number, line in enumerate(texts):
            runs = [_tile(tile, *text, width) for tile, text in zip(tiles, line, strict=True)]
            yield runs if labelled else [Run(" " if number else name, "muted"), *runs]


def _tile(tile: Tile, text: str, style: str, width: int) -> Run:
    if not tile.figure:
        return Run(_fitted(with_symbol(text) if style == "card" else text, width), "muted")
    mark = tile.mark if style == "strong" else ""
    return Run(_fitted(text, width, mark), style, tile.heat)


def _fitted(text: str, width: int, mark: str = "") -> str:
    """Up to three characters, set right in the middle of a tile, with room for a mark."""
    return (text + mark.ljust((width - 2) // 2)).rjust(width)
