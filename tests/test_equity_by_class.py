"""What is read from equity by hand: each class's equity, a range, and when it is too rough."""

import pickle
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import pokeq
from pokeq import PokeqError, Range, SpotError
from pokeq.cards.chart import class_means
from pokeq.engine import Ask
from pokeq.engine.counting import seating_of
from pokeq.engine.from_tallies import sampled_estimate
from pokeq.results.result import view_of
from pokeq.running import budget
from pokeq.spot import record_of
from pokeq.views.model import Curve, text_of

SPOTS = [
    ("holdem", "QQ+, AK:0.5, 76s, 22:0.1", "JJ+, AQs", "Qh7h2c", "Kd"),
    ("plo4", "AAKK, JT98$ds:0.25, QQ7[2-4]$ds", "KdQdTs9s", "Jd8d3c7h", "Ad"),
]
RARE = [
    "JJ, AQs, 55:0.001, AA:1e-12, 98s:1e-30 vs 30% on Qh7h2c",
    # Blockers make these rare, and some impossible.
    "AA, KK, 76s vs AsAh, AdAc, JJ:1e-9 vs AK, TT:0.001 on Qh7h2c",
    "AA, AK, 22, 33:1e-6 vs AA vs AA on Qh7h2c",
    "Ah? vs AsAd, KK:1e-5 vs 20% on Qh7h2c",
]
CASES = Path(__file__).parent / "cases"
ROUGH = {"spot": "plo4: AA vs KK vs QQ on Jd8d3c", "samples": 2000, "seed": 1}


@pytest.mark.parametrize(("game", "own", "rival", "board", "dead"), SPOTS)
def test_a_class_has_the_equity_of_a_range_of_its_hands(game, own, rival, board, dead):
    hands, cards = Range(own, game=game), {"board": board, "dead": dead, "game": game}
    result = pokeq.combo_equity([rival, hands], 1, **cards, method="exact")
    held = result.to_range()
    shares = held.breakdown(board, dead=dead)
    assert list(result.breakdown()) == [name for name, share in shares.items() if share]
    assert len(result.breakdown()) > 4
    for name, equity in result.breakdown().items():
        part = hands.filter(board, name, dead=dead)
        truth = pokeq.equity([rival, part], **cards, method="exact").equity[1]
        assert equity == pytest.approx(truth, abs=1e-9)
    assert result.to_dict()["breakdown"] == result.breakdown()


@pytest.mark.parametrize(("game", "own", "rival", "board", "dead"), SPOTS)
def test_to_range_keeps_the_hands_within_the_bounds_and_their_weights(
    game, own, rival, board, dead
):
    hands, cards = Range(own, game=game), {"board": board, "dead": dead, "game": game}
    result = pokeq.combo_equity([hands, rival], **cards, method="exact")
    weights = dict(zip(map(tuple, hands.combos.tolist()), hands.weights, strict=True))
    equities = dict(zip(map(tuple, result.combos.tolist()), result.equity, strict=True))
    low, high = np.unique(result.equity.round(12))[[1, -2]]
    part = result.to_range(low, high)
    wanted = {hand: weights[hand] for hand in equities if low <= equities[hand].round(12) <= high}
    assert 0 < len(wanted) < len(equities)
    assert dict(zip(map(tuple, part.combos.tolist()), part.weights, strict=True)) == wanted


def test_a_seat_that_is_no_range_becomes_one():
    result = pokeq.combo_equity("Ah? vs QsQd on Qh7h2h3d8c")
    assert result.to_range(at_least=1) == Range(
        "AhKh, AhJh, AhTh, Ah9h, Ah8h, Ah6h, Ah5h, Ah4h, Ah3h"
    )
    assert not pokeq.combo_equity("AsKs vs QsQd on Qh7h2h").to_range(at_least=0.9)


@pytest.mark.parametrize(
    ("bounds", "error", "cause"),
    [
        ((60,), PokeqError, "0.6 means 60%"),
        ((float("nan"),), PokeqError, "from 0 to 1"),
        ((0.6, 0.4), PokeqError, "swap them"),
        (("0.5",), TypeError, "at_least must be a number"),
    ],
)
def test_bounds_that_are_no_equities(bounds, error, cause):
    with pytest.raises(error, match=cause):
        pokeq.combo_equity("QQ+ vs AhKh on Qh7h2c").to_range(*bounds)


def test_classes_need_a_flop():
    result = pokeq.combo_equity("QQ vs AhKh")
    assert "breakdown" not in result.to_dict()
    with pytest.raises(SpotError, match="need a flop"):
        result.breakdown()


def printed_margins(result):
    rows = (row for row in view_of(result).blocks[1].rows if row.cells[3])
    printed = {text_of(row.cells[0]).lower().replace(" ", "_"): row.cells[3] for row in rows}
    return {name: float(text_of(cell).split("±")[1]) / 100 for name, cell in printed.items()}


def test_the_printed_margin_of_a_class_covers_its_equity():
    spot = "plo4-hilo: AA2[3-5], QJT9 vs KsKd3s4d on 8h7h2c9h"
    truth = pokeq.combo_equity(spot, method="exact").breakdown()
    covered = dict.fromkeys(truth, 0)
    for seed in range(40):
        result = pokeq.combo_equity(spot, method="sample", hand_margin=0.15, seed=seed)
        means = result.breakdown()
        for name, doubt in printed_margins(result).items():
            covered[name] += abs(means[name] - truth[name]) <= doubt
    assert min(covered.values()) >= 36


def test_a_class_whose_hands_err_together_is_covered():
    spot = pokeq.Spot.parse("J4o:0.3, 98o vs Td5c on 8h")
    truth, covered = pokeq.combo_equity(spot, method="exact").by_class()["98o"], 0
    for seed in range(60):
        result = pokeq.combo_equity(spot, samples=1_000_000, seed=seed)
        margins = result._estimate.class_margins
        covered += abs(result.by_class()["98o"] - truth) <= margins["98o"]
    assert covered >= 54


def test_a_class_is_surer_than_its_hands_where_they_share_boards(force):
    spot = pokeq.Spot.parse("plo4: 10% vs KK on Jd8d3c2s")
    truth = pokeq.combo_equity(spot, method="exact").breakdown()
    force("tiles")
    covered = dict.fromkeys(truth, 0)
    for seed in range(10):
        result = pokeq.combo_equity(spot, samples=100_000, seed=seed)
        means, margins = result.breakdown(), printed_margins(result)
        assert margins["overpair"] < np.nanmedian(result.margin) / 3
        for name, doubt in margins.items():
            covered[name] += abs(means[name] - truth[name]) <= doubt
    assert min(covered.values()) >= 9


def test_a_class_of_many_hands_drawn_once_has_a_useful_margin():
    spot = pokeq.Spot.parse("plo4: As??? vs random on Kd7h6h2c3s")
    truth = pokeq.combo_equity(spot, method="exact").breakdown()
    covered = dict.fromkeys(truth, 0)
    for seed in range(20):
        result = pokeq.combo_equity(spot, samples=10_000, seed=seed)
        means = class_means(result._hits(), result.equity, result.probability)
        margins = printed_margins(result)
        assert np.nanmedian(result.margin) > 0.5 and margins["weak_pair"] <= 0.05
        for name, doubt in margins.items():
            covered[name] += abs(means[name] - truth[name]) <= doubt
    assert min(covered.values()) >= 18


@pytest.mark.parametrize("sampler", ["plain", "tiles"])
def test_the_margins_of_classes_narrow_as_a_sample_grows(sampler, force):
    force(sampler)
    spot = pokeq.Spot.parse("plo4: 15% vs 40% on Jd8d3c")
    first = 30_000 if sampler == "plain" else 300_000
    short, longer, longest = (
        pokeq.combo_equity(spot, samples=first * times, seed=1)._estimate.class_margins
        for times in (1, 8, 64)
    )
    assert len(short) > 10
    for name in short:
        assert longest[name] < longer[name] / 1.5 < short[name] / 1.5**2


@pytest.mark.parametrize("sampler", ["plain", "tiles"])
def test_a_class_of_every_hand_has_its_seat_s_margin(sampler, force):
    force(sampler)
    found = pokeq.combo_equity("AQo vs 30% vs 20% on Qh7h2c", samples=200_000, seed=1)._estimate
    assert set(found.class_margins) == {"AQo", "top_pair", "backdoor_flush_draw"}
    assert found.class_margins["AQo"] == pytest.approx(found.margin[0])
    assert found.class_margins["top_pair"] == pytest.approx(found.margin[0])
    assert found.class_margins["backdoor_flush_draw"] > found.margin[0]


def test_a_class_of_rare_hands_has_the_margin_of_their_own_sample():
    spot = pokeq.Spot.parse(RARE[0])
    truth = pokeq.combo_equity(spot, method="exact").by_class()
    result = pokeq.combo_equity(spot, method="sample", hand_margin=0.01, seed=1)
    for name, equity in result.by_class().items():
        margin = result._estimate.class_margins[name]
        assert abs(equity - truth[name]) < 2 * margin < 0.1


def test_an_empty_sample_has_no_class_with_a_figure():
    spot = pokeq.Spot.parse("QQ+ vs 30% on Qh7h2c")
    seating = seating_of(record_of(spot), Ask.HANDS)
    estimate = sampled_estimate(seating, 0, seating.empty_sample(), 1, "time")
    result = pokeq.ComboEquity(spot, estimate, 0)
    assert estimate.class_margins == {}
    assert np.isnan([*result.by_class().values(), *result.breakdown().values()]).all()


def test_stored_margins_of_classes_are_shown_as_they_were():
    result, shown = pickle.loads((CASES / "class-margins-format-2.pickle").read_bytes())
    assert printed_margins(result) == shown
    assert printed_margins(pickle.loads(pickle.dumps(result))) == shown
    assert shown["overpair"] < np.nanmedian(result.margin) / 3


def test_a_rough_sample_stored_without_margins_of_classes_keeps_their_equities():
    result, by_class = pickle.loads((CASES / "rough-classes-format-2.pickle").read_bytes())
    assert np.median(result.margin) > 0.1
    assert result.by_class() == pytest.approx(by_class, abs=1e-12)


def test_a_class_stored_without_a_margin_shows_the_mean_of_its_hands():
    stored = pickle.loads((CASES / "results-format-2.pickle").read_bytes())
    (result,) = (each for each in stored if isinstance(each, pokeq.ComboEquity))
    means = class_means(result._hits(), result.margin, result.probability)
    shown = printed_margins(result)
    assert shown
    for name, margin in shown.items():
        assert means[name] <= margin < 2 * means[name]


def test_hands_alike_share_a_row_among_the_best_and_worst():
    result = pokeq.combo_equity("plo4: AA vs KsQs9d8d on Js7s2d3c")
    alike = Counter(
        (round(equity, 9), tuple(card // 4 for card in hand))
        for hand, equity in zip(result.combos.tolist(), result.equity, strict=True)
    )
    best_first = sorted(alike, reverse=True)
    rows = [list(map(text_of, row.cells[:2])) for row in view_of(result).blocks[-2].rows]
    more, _ = rows.pop(10)
    listed = 0
    for (name, figure), (equity, _) in zip(rows, best_first[:10] + best_first[-10:], strict=True):
        count = alike[equity, tuple(card // 4 for card in pokeq.parse_cards(name[:11]))]
        assert (figure, name[11:]) == (f"{equity:.2%}", f" and {count - 1} alike" * (count > 1))
        listed += count
    assert more == f"{len(result.combos) - listed:,} more"


def test_a_rare_hand_that_belongs_in_a_range_is_kept():
    result = pokeq.combo_equity("plo4: KK, AA:0.001 vs 20%", seed=1)
    aces = Range("AA", game="plo4")
    alone = pokeq.combo_equity([aces, "20%"], game="plo4", hand_margin=0.005, seed=2)
    for hand in alone.combos[alone.equity - alone.margin <= 0.5]:
        closer = pokeq.equity([hand, "20%"], game="plo4", margin=0.002, seed=3)
        assert closer.equity[0] - closer.margin[0] > 0.5
    assert len(result.to_range(at_least=0.5) & aces) == len(aces) == 6961


@pytest.mark.parametrize("text", RARE)
def test_rare_hands_are_sampled_as_well_as_the_others(text, crowded_dealing):
    exact = pokeq.combo_equity(text, method="exact")
    result = pokeq.combo_equity(text, method="sample", seed=1)
    held = result.probability > 0
    assert np.array_equal(result.combos[held], exact.combos)
    assert np.median(result.margin[held]) <= 0.02 and result.margin[held].max() <= 0.04
    assert (abs(result.equity[held] - exact.equity) <= 2.5 * result.margin[held]).all()
    assert result.probability[held] == pytest.approx(exact.probability, rel=0.5, abs=0)
    assert result.probability.sum() == pytest.approx(1)
    for name in ("by_class", "breakdown"):
        truth, found = getattr(exact, name)(), getattr(result, name)()
        assert {key: found[key] for key in truth} == pytest.approx(truth, abs=0.05)
    assert result.to_range() == exact.to_range()
    assert result == pokeq.combo_equity(text, method="sample", seed=1, threads=3)


def test_rare_hands_that_a_limit_left_undrawn_are_not_passed_over():
    spot = "JJ, AQs, 55, AA:1e-12 vs 30% on Qh7h2c"
    result = pokeq.combo_equity(spot, samples=2_000_000, seed=1)
    with pytest.raises(PokeqError, match=r"drawn too seldom .* ask for a hand_margin"):
        result.to_range(at_least=0.5)
    assert result.to_range() == pokeq.combo_equity(spot).to_range()
    assert "drawn too seldom to rank" in str(result)
    assert np.isnan([result.by_class()["AA"], result.breakdown()["overpair"]]).all()


def test_a_class_of_a_few_draws_has_no_figure():
    result = pokeq.combo_equity("KK, 99:1e-2 vs 30% on Qh7h2c8d3s", samples=1, seed=1)
    assert not np.isnan(result.equity).any()
    assert np.isnan(result.by_class()["99"]) and result.by_class()["KK"] > 0.8


def test_rare_hands_report_progress_and_can_be_cancelled(monkeypatch):
    def cancel(progress):
        if progress.fraction == 0.99 and np.isnan(progress.result.by_class()["AA"]):
            raise KeyboardInterrupt

    monkeypatch.setattr(budget, "REPORT_INTERVAL", 0)
    with pytest.raises(KeyboardInterrupt):
        pokeq.combo_equity(RARE[0], method="sample", hand_margin=0.002, seed=1, progress=cancel)


def test_rough_figures_are_neither_ranked_nor_drawn():
    result = pokeq.combo_equity(**ROUGH)
    with pytest.raises(PokeqError, match="hand_margin"):
        result.to_range(at_least=0.5)
    (curve,) = [block for block in view_of(result).blocks if isinstance(block, Curve)]
    assert not curve.equity
    for shown in (str(result), result._repr_html_()):
        assert shown.count("hand_margin") == 1
        assert "Best and worst" not in shown
        assert "Overpair" in shown
