"""A table with a row for each made hand and draw."""

from collections.abc import Mapping, Sequence

from pokeq.views.model import Bar, Column, Line, Row, Table, muted, plain

# By its first class, the heading of each group after the made hands.
HEADINGS = {"flush_draw": "Draw", "nuts": "Nuts and blockers", "low": "Low"}


def class_label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def hits_table(
    classes: Sequence[str], columns: Sequence[Column], cells: Mapping[str, Sequence[Line | Bar]]
) -> Table:
    """`classes` are all the game's, in order, and `cells` are those of the ones that occur."""
    rows, heading = [], ""
    for name in classes:
        heading = HEADINGS.get(name, heading)
        if name not in cells:
            continue
        if heading:
            rows.append(Row([muted(heading), *([] for _ in columns)]))
            heading = ""
        rows.append(Row([plain(class_label(name)), *cells[name]]))
    return Table([Column("Made hand"), *columns], rows)
