"""The digits that views show, and how they look as text, in a terminal, as HTML and as plots."""

import io
import random
import re
import subprocess
import sys
from decimal import Decimal
from html.parser import HTMLParser

import numpy as np
import pytest
from rich.cells import cell_len
from rich.console import Console

import pokeq
from pokeq.cards.chart import class_means, class_sums
from pokeq.ranges import hands_of
from pokeq.results.result import view_of
from pokeq.views import html, terminal
from pokeq.views.figures import percent
from pokeq.views.model import Column, Grid, Row, Table, Tile, View, plain, text_of
from pokeq.views.ranges import range_view
from pokeq.views.text import plain_text

LONG_RANGE = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,ATo+,KTo+"
CROWDED_SPOTS = [
    f"{LONG_RANGE} vs AhQh on Ks7h2h dead 2c3c4c5c6c7c8c9cTcJcQcKcAc2d3d4d5d6d7d8d9dTdJdQd",
    " vs ".join([LONG_RANGE, *["random"] * 9]) + " on Ks7h2h",
    "shortdeck-classic: random vs AhKh vs Qs? on Qh7h6c",
    "plo5: AsAhKs?? vs JdTd9c8c7s vs random on Kd7h6h7c",
    "plo6-hilo: As2s3dKhKc9d vs QcQd9h9c5c4c vs Ah2h???? on Qs6s4h3c",
]


@pytest.mark.parametrize(
    ("share", "margin", "text"),
    [
        (0.462145, None, "46.21%"),
        (0.0, None, "0.00%"),
        (-1e-17, None, "0.00%"),
        (1 - 1e-16, None, "100.00%"),
        (1e-6, None, "<0.01%"),
        (1 - 1e-6, None, ">99.99%"),
        (0.462145, 0.0005, "46.21% ± 0.05"),
        (0.462145, 0.00041, "46.21% ± 0.05"),
        (0.462145, 0.00096, "46.2% ± 0.1"),
        (0.462145, 0.012, "46% ± 2"),
        (0.462145, 0.27, "50% ± 30"),
        (0.0, 1e-7, "0.00% ± 0.01"),
        (0.462145, 0.8, "?"),
        (0.462145, float("inf"), "?"),
        (float("nan"), float("nan"), "?"),
    ],
)
def test_percentages(share, margin, text):
    assert text_of(percent(share, margin)) == text


def test_a_sample_shows_no_digit_beyond_its_margin():
    rng = random.Random(1)
    for _ in range(2000):
        share, margin = rng.random(), 10 ** rng.uniform(-6, -0.4)
        figure, doubt = map(Decimal, text_of(percent(share, margin, 6)).split("% ± "))
        _, digits, place = doubt.normalize().as_tuple()
        assert len(digits) == 1
        assert 100 * margin <= doubt < 200 * margin
        assert figure % Decimal(10) ** place == 0
        assert abs(float(figure) - 100 * share) <= 10.0**place / 2


@pytest.mark.parametrize(
    "spot", ["AhKd vs AsKc", "AhKh vs QQ+, AK", "AK vs AK vs AQ+ on Qh7h2c", "QQ+ vs QQ+"]
)
def test_the_margin_printed_for_wins_and_ties_covers_them(spot):
    truth = pokeq.equity(spot, method="exact")
    covered = 0
    for seed in range(40):
        result = pokeq.equity(spot, samples=100_000, seed=seed)
        doubt = float(re.search(r"within\s± ([\d.]+)", str(result))[1]) / 100
        covered += result.win + result.tie == pytest.approx(truth.win + truth.tie, abs=doubt)
    assert covered >= 37


def study(spot, **options):
    results = [
        question(spot, **options)
        for question in (pokeq.equity, pokeq.hand_chances, pokeq.next_cards, pokeq.combo_equity)
    ]
    return [view_of(result) for result in (*results, results[0].pot_odds(1_500_000, 0.25))]


def on_terminal(views, **settings):
    settings = {"width": 80, "color_system": "truecolor", "no_color": False, **settings}
    console = Console(file=io.StringIO(), force_terminal=True, **settings)
    terminal.show(views, console)
    return console.file.getvalue()


def without_styles(text):
    return re.sub(r"\x1b\[[\d;]*m", "", text)


@pytest.mark.parametrize("spot", CROWDED_SPOTS)
@pytest.mark.parametrize("samples", [1, 100_000])
def test_every_view_fits_80_columns(spot, samples):
    views = study(spot, samples=samples, seed=2**63 - 1)
    for text in (plain_text(views), without_styles(on_terminal(views, width=200))):
        assert max(map(len, text.splitlines())) <= 80
        assert "nan" not in text


def test_a_narrow_terminal_gets_narrow_views():
    text = without_styles(on_terminal(study("QQ+ vs AhKh on Qh7h2c"), width=56))
    assert max(map(len, text.splitlines())) <= 56


def test_wide_letters_keep_the_columns_in_line():
    lines = str(pokeq.equity("#日本語#AA vs KK on Ks7h2h")).splitlines()
    assert len({cell_len(line) for line in lines if line.endswith(("%", "Tie"))}) == 1


def test_no_color_keeps_every_number():
    views = study("QQ+ vs AhKh on Qh7h2c")
    coloured, bare = on_terminal(views), on_terminal(views, no_color=True)
    assert "48;2;" in coloured
    assert not re.search(r"[34]8;[25];", bare)
    assert re.findall(r"[\d.]+%", bare) == re.findall(r"[\d.]+%", plain_text(views))


def tiles(view):
    grid = next(block for block in view.blocks if isinstance(block, Grid))
    return {tile.label: tile for row in grid.tiles for tile in row}


def test_the_heatmap_puts_each_figure_on_its_card():
    shown = tiles(view_of(pokeq.next_cards("AhKh vs QsQd on Qh7h2c3d")))
    assert len(shown) == 52
    assert [shown[card].figure for card in ("Jh", "3h", "Js", "Qh")] == ["100", "0", "0", ""]
    assert shown["Jh"].heat > 0 > shown["3h"].heat
    assert sum(tile.mark == "*" for tile in shown.values()) == 7


def test_players_with_the_same_range_share_a_heatmap():
    result = pokeq.next_cards("AhKh vs JJ+ vs TT vs AA, KK, QQ, JJ on Qh7h2c3d")
    assert sum(isinstance(block, Grid) for block in view_of(result).blocks) == 3
    assert "Player 4 (AA, KK, QQ, JJ) stands as player 2 does." in str(result)
    assert tiles(result._view([3])) == tiles(result._view([1]))


def test_a_loose_sample_gives_each_tile_its_margin():
    view = view_of(pokeq.combo_equity("22+ vs random", samples=3000, seed=1))
    assert all(tile.margin for tile in tiles(view).values() if tile.figure)


@pytest.mark.parametrize(
    ("spot", "samples"),
    [
        ("AKs vs QQ on 2h7h9h3c4d", 5000),
        ("AK, 65s, AJs:0.1, 88 vs QQ, JTs on 2h7h9h3c", 5000),
        ("AK, 76s, TT vs QQ+, AQ on Qh7h2c", 1_000_000),  # a deal meets all 990 run-outs
        ("AKo, 22 vs QQ+", 5000),
    ],
)
def test_a_class_s_interval_covers_its_equity_and_is_not_far_too_wide(spot, samples):
    truth = pokeq.combo_equity(spot, method="exact").by_class()
    errors, margins = [], []
    for seed in range(100):
        result = pokeq.combo_equity(spot, samples=samples, seed=seed)
        shown = tiles(view_of(result))
        means = class_means(class_sums(result.combos), result.equity, result.probability)
        errors.append([100 * abs(means[name] - truth[name]) for name in truth])
        margins.append([float(shown[name].tip.split("± ")[1]) for name in truth])
    assert (np.less_equal(errors, margins).sum(axis=0) >= 90).all()
    assert (np.median(margins, axis=0) <= 3 * np.quantile(errors, 0.95, axis=0)).all()


def test_the_chart_shows_the_share_of_each_class_s_live_combos():
    hands = pokeq.Range("AA, AKs:0.5, QhQs, 76o", game="shortdeck-triton")
    whole, live = (
        tiles(range_view(hands, hands_of(hands), pokeq.parse_cards(cards)))
        for cards in ("", "QdQc6s")
    )
    assert len(whole) == 81
    held = {label: tile.figure for label, tile in whole.items() if tile.figure}
    assert held == {"AA": "100", "AKs": "50", "QQ": "17", "76o": "100"}
    assert live["QQ"].figure == "100"


def test_omaha_shapes_match_the_published_counts():
    hands = pokeq.Range("*", game="plo4")
    text = plain_text([range_view(hands, hands_of(hands))])
    counts = {"Double-suited": 36_504, "Rainbow": 28_561, "Unpaired": 183_040, "Two pairs": 2_808}
    for shape, count in counts.items():
        assert re.search(rf"{shape} +{count / 270_725:.2%}", text)


class Markup(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.open, self.tags, self.text = [], set(), ""
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        if tag not in ("meta", "link", "wbr"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += data


def test_text_stays_text():
    text = '[bold]"><script>&amp;'
    table = Table([Column(text)], [Row([plain(text)], text)])
    grid = Grid(["A"], ["A"], [[Tile(text, text, text, tip=text)]], text)
    views = [View(text, plain(text), [plain(text), table, grid], text)]
    for markup in (html.fragment(views), html.page(text, views)):
        assert "script" not in Markup(markup).tags
        assert Markup(markup).text.count(text) >= 11
    assert without_styles(on_terminal(views)).count(text) == 11


SHOWN = {
    "next cards": lambda: pokeq.next_cards("AhKh vs QsQd on Qh7h2c"),
    "chances": lambda: pokeq.hand_chances("AhKh vs QsQd on Qh7h2c"),
    "combos": lambda: pokeq.combo_equity("QQ+ vs AhKh on Qh7h2c"),
    "range": lambda: pokeq.Range("QQ+, A5s:0.5"),
    "empty range": lambda: pokeq.Range("none"),
    "omaha range": lambda: pokeq.Range("AAxx", game="plo4"),
    "spot": lambda: pokeq.Spot.parse("QQ+ vs Ah? on Qh7h2c"),
}


@pytest.mark.parametrize(
    ("name", "figure"),
    [
        ("next cards", "8 outs"),
        ("chances", "36.26%"),
        ("combos", "74.44%"),
        ("range", "22 combos with a total weight of 20"),
        ("empty range", "0 combos"),
        ("omaha range", "6,961 combos"),
        ("spot", "18 combos"),
    ],
)
def test_notebooks_get_whole_html(name, figure):
    markup = Markup(SHOWN[name]()._repr_html_())
    assert figure in markup.text
    assert not markup.open


@pytest.fixture
def axes():
    return pytest.importorskip("matplotlib.figure").Figure().subplots()


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("next cards", "J♥\n77*"),
        ("chances", "36.26%"),
        ("range", "A5s\n50"),
        ("omaha range", "12.41%"),
    ],
)
def test_plots_carry_their_numbers(axes, name, label):
    assert SHOWN[name]().plot(axes) is axes
    assert label in [text.get_text() for text in axes.texts]
    axes.figure.savefig(io.BytesIO(), dpi=30)


def legend(axes):
    axes.figure.savefig(io.BytesIO(), dpi=30)
    return [text.get_text() for text in axes.get_legend().get_texts()]


def test_curves_on_one_chart_are_named_and_a_sample_shows_its_margin(axes):
    pokeq.combo_equity("QQ vs AhKh on Qh7h2c").plot(axes)
    pokeq.combo_equity("QQ vs AK on Qh7h2c", 1, samples=1000).plot(axes)
    exact, sampled = legend(axes)
    assert exact == "Player 1 (QQ): 74.44%"
    assert re.fullmatch(r"Player 2 \(AK\): [\d.]+% ± [\d.]+", sampled)


def test_bars_are_named_for_their_players_in_plain_text(axes):
    pokeq.hand_chances("plo4: AhKh9c8c vs QQ$ds,77$ds on Qh7h2c3d4d").plot(axes)
    assert legend(axes) == ["Player 1 (Ah Kh 9c 8c)", r"Player 2 (QQ\$ds,77\$ds)"]


def test_an_option_in_the_place_of_the_axes_is_refused():
    with pytest.raises(TypeError, match="by keyword"):
        SHOWN["combos"]().plot("grid")


@pytest.mark.parametrize("players", ["QQ+, AKs:0.5, 76s", "random"])
def test_the_area_under_the_curve_is_the_equity(axes, players):
    spot = pokeq.Spot([players, "AhKh"], board="Qh7h2c")
    x, y = pokeq.combo_equity(spot).plot(axes).lines[0].get_xydata().T
    assert (y[1:] <= y[:-1]).all()
    assert (x[1:] - x[:-1]) @ y[1:] == pytest.approx(pokeq.equity(spot).equity[0], abs=2e-3)


def test_the_library_needs_neither_rich_nor_matplotlib():
    program = """
import sys, pokeq
result = pokeq.next_cards("AhKh vs QsQd on Qh7h2c")
assert not any(name.startswith("pokeq.views") for name in sys.modules)
str(result), result._repr_html_()
assert not {"rich", "matplotlib"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
