"""A table with a row for each made hand and draw."""

from collections.abc import Mapping, Sequence
from math import comb

from pokeq.games import Game
from pokeq.views.figures import percent_and_bar
from pokeq.views.model import Bar, Block, Column, Line, Row, Table, cards, muted, plain

# By its first class, the heading of each group after the made hands.
HEADINGS = {"flush_draw": "Draw", "nuts": "Nuts and blockers", "low": "Low"}


def class_label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def combo_count(weight: float) -> str:
    if 0 < weight < 0.05:
        return "<0.1"
    return f"{weight:,.{1 if weight < 1000 else 0}f}".removesuffix(".0")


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


def breakdown_table(shares: Mapping[str, float], combos: float) -> Table:
    """`combos` is the weight of all the live hands."""
    cells: dict[str, Sequence[Line | Bar]] = {
        name: [plain(combo_count(share * combos)), *percent_and_bar(share)]
        for name, share in shares.items()
        if share
    }
    columns = Column("Combos", "number"), Column("Share", "number"), Column(kind="bar")
    return hits_table(list(shares), columns, cells)


def flop_hits(
    shares: Mapping[str, float], combos: float, game: Game, out: Sequence[int]
) -> list[Block]:
    """The same over every flop. `combos` is the weight of the hands that `out` leaves."""
    unseen = len(game.deck) - len(out)
    on_a_flop = combos * comb(unseen - game.hole_count, 3) / comb(unseen, 3)
    caption = muted("Exact, over every flop")
    if out:
        caption += *muted(" without "), *cards(out)
    caption += muted(f". An average flop leaves {combo_count(on_a_flop)} combos.")
    return [breakdown_table(shares, on_a_flop), caption]
