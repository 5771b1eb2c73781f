"""Views drawn by matplotlib."""

from __future__ import annotations

from textwrap import fill
from typing import TYPE_CHECKING

from pokeq.views.colours import blended
from pokeq.views.model import Bar, Curve, Graph, Grid, Table, Tile, View, text_of, with_symbol

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_GROUND = (238, 239, 242)
_BLUE, _ORANGE = blended(1, _GROUND), blended(-1, _GROUND)
# Okabe and Ito's colours for colour-blind readers follow our two, then greys for a full table.
_OKABE_ITO = "#009e73", "#cc79a7", "#56b4e9", "#f0e442", "#000"
_SERIES = _BLUE, _ORANGE, *_OKABE_ITO, "#555", "#999", "#ccc"


def draw(
    view: View, ax: Axes | None, kind: type[Grid | Curve | Graph | Table] | None = None
) -> Axes:
    """Draw the view's last block of a kind: by default its grid, or else its table."""
    if ax is not None and not hasattr(ax, "add_patch"):
        raise TypeError(
            f"ax must be matplotlib axes, not {type(ax).__name__}: give other options by keyword"
        )
    kind = kind or (Grid if any(isinstance(block, Grid) for block in view.blocks) else Table)
    block = [block for block in view.blocks if isinstance(block, kind)][-1]
    if isinstance(block, Grid):
        size = 0.55 * len(block.column_names) + 0.3, 0.55 * len(block.row_names) + 0.9
        ax = _grid(block, ax or _new_axes(size))
    elif isinstance(block, Curve):
        ax = _curve(block, ax or _new_axes((7, 4.2)))
    elif isinstance(block, Graph):
        ax = _graph(block, ax or _new_axes((7, 4.2)))
    else:
        bars = sum(isinstance(cell, Bar) for row in block.rows for cell in row.cells)
        ax = _bars(block, ax or _new_axes((7, max(5, 0.15 * bars + 1))))
    ax.set_title(text_of(view.context), loc="left", fontsize="medium", parse_math=False)
    return ax


def _new_axes(size: tuple[float, float]) -> Axes:
    try:
        from matplotlib import pyplot
    except ModuleNotFoundError as error:
        error.add_note("Plots need matplotlib: install it, or pokeq's `plot` extra.")
        raise
    return pyplot.subplots(figsize=size, layout="constrained")[1]


def _grid(grid: Grid, ax: Axes) -> Axes:
    from matplotlib.patches import Rectangle

    for y, tiles in enumerate(grid.tiles):
        for x, tile in enumerate(tiles):
            colour = blended(tile.heat, _GROUND, 0.7) if tile.figure else "#f8f8fa"
            ax.add_patch(Rectangle((x, y), 1, 1, facecolor=colour, edgecolor="white"))
            ink = "black" if tile.figure else "#999"
            text = _tile_text(tile, grid.cards)
            ax.text(x + 0.5, y + 0.5, text, ha="center", va="center", fontsize=8, color=ink)
    ax.set(xlim=(0, len(grid.column_names)), ylim=(len(grid.row_names), 0), xticks=[], yticks=[])
    ax.set_aspect("equal")
    ax.set_frame_on(False)
    ax.set_xlabel(grid.caption, fontsize="small", wrap=True)
    return ax


def _tile_text(tile: Tile, is_card: bool) -> str:
    label = with_symbol(tile.label) if is_card else tile.label
    return "\n".join(filter(None, (label, tile.figure + tile.mark, tile.margin)))


def _curve(curve: Curve, ax: Axes) -> Axes:
    # The axes pick the colour, so that several ranges can share them.
    line = ax.step(curve.edges, [*curve.equity[:1], *curve.equity], linewidth=2)[0]
    if not curve.equity:
        ax.text(0.03, 0.04, fill(curve.caption, 80), fontsize="small", color=line.get_color())
    line.set_label(_literal(curve.legend))
    ax.axhline(curve.mean, color=line.get_color(), linestyle="--", linewidth=1)
    ax.set(xlim=(0, 1), ylim=(0, 1.01), ylabel="Equity (dashed: the whole range)")
    ax.set_xlabel("Share of the range, best hands first")
    ax.xaxis.set_major_formatter("{x:.0%}")
    ax.yaxis.set_major_formatter("{x:.0%}")
    return _as_line_chart(ax)


def _graph(graph: Graph, ax: Axes) -> Axes:
    for number, (legend, totals) in enumerate(graph.lines):
        colour, height = _SERIES[number], 3 - number / 10
        ax.plot(graph.steps, totals, label=_literal(legend), color=colour, zorder=height)
    ax.axhline(0, color="#888", linewidth=0.8)
    ax.set(xlabel=_literal(graph.x_label), ylabel=_literal(graph.y_label))
    ax.locator_params("x", integer=True)
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.yaxis.set_major_formatter("{x:,.10g}")
    return _as_line_chart(ax)


def _as_line_chart(ax: Axes) -> Axes:
    ax.grid(alpha=0.3)
    ax.spines[["top", "right"]].set_visible(False)
    ax.legend(frameon=False, fontsize="small")
    return ax


def _literal(label: str) -> str:
    """A legend reads what stands between two dollar signs as mathematics."""
    return label.replace("$", r"\$")


def _bars(table: Table, ax: Axes) -> Axes:
    """Each bar column as a series, numbered by the column before it."""
    series = [index for index, column in enumerate(table.columns) if column.kind == "bar"]
    thickness = 0.8 / len(series)
    # Labels are as large as the bars are thick, in points.
    size = min(9, ax.bbox.height * 72 / ax.figure.dpi * thickness / len(table.rows))
    names, *_ = texts = [
        [text_of(cell) for cell in column if isinstance(cell, list)]
        for column in zip(*(row.cells for row in table.rows), strict=True)
    ]
    for number, index in enumerate(series):
        bars = [cell for row in table.rows if isinstance(cell := row.cells[index], Bar)]
        drawn = ax.barh(
            [place - 0.4 + (number + 0.5) * thickness for place in range(len(bars))],
            [bar.share for bar in bars],
            thickness,
            color=_SERIES[number],
            label=_literal(table.columns[index].legend),
        )
        ax.bar_label(drawn, texts[index - 1], padding=3, fontsize=size)
    ax.set_yticks(range(len(names)), names)
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.margins(x=0.25)
    ax.xaxis.set_major_formatter(lambda share, _: f"{share:.0%}" if share <= 1 else "")
    ax.spines[["top", "right"]].set_visible(False)
    if table.columns[series[0]].legend:
        ax.legend(frameon=False, fontsize="small")
    return ax
