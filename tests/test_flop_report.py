"""`flop_report`: its rows, their probabilities and textures, and what it shows."""

import json
import pickle
import re
from collections import Counter
from itertools import combinations, product
from math import comb, prod
from pathlib import Path

import numpy as np
import pytest
from random_spots import close

import pokeq
from pokeq import CardError, LimitError, Range, SpotError, flop_report, parse_cards
from pokeq.cards.textures import textures_of
from pokeq.engine import flops as flops_module

SPOT = "AA, KK:0.5, AKs vs QQ, AQo:0.2"
LISTED = ["AsKs7h", "2c2d2h", "QhJhTh"]


@pytest.fixture(scope="module")
def report():
    return flop_report(SPOT)


def test_ranges_without_suits_have_1755_rows_that_give_the_preflop_equity(report):
    assert (report.flops.shape, report.exact, report.seed) == ((1755, 3), True, None)
    assert not report.margin.any()
    assert report.probability.sum() == close(1)
    assert report.probability @ report.equity == close(pokeq.equity(SPOT).equity)


@pytest.mark.parametrize(
    "text",
    [
        "shortdeck-triton: AhKh vs QQ, AsKs:0.3",
        "shortdeck-triton: AcAd, KsKh:1e-12 vs AsAh vs Kc? dead 6c6d6h6s7c7d7h7s8c8d8h8s",
        "shortdeck-triton: AA vs AK, KK vs KQs dead 6c6d6h6s7c7d7h7s8c8d8h8s9c",
        "plo4-hilo: AsAh2s3h vs KsKh4s5h dead 6c6d6h6s7c7d7h7s8c8d8h8s9c9d9h9sTcTdThTs",
    ],
)
def test_any_spot_s_rows_give_its_preflop_equity(text):
    found = flop_report(text, method="exact")
    assert found.probability.min() > 0
    assert found.probability @ found.equity == close(pokeq.equity(text, method="exact").equity)


@pytest.mark.parametrize("text", ["AhKd vs 22+:0.5, AK dead 2c", "QQ+, A5s vs 7h6h", "Ah? vs QsQd"])
def test_a_known_hand_s_flops_are_those_of_equity(text):
    found = flop_report(text)
    assert found.exact and found.probability @ found.equity == close(pokeq.equity(text).equity)
    listed = flop_report(text, flops=found.flops[::97])
    alone = [pokeq.equity(text, board=flop) for flop in listed.flops]
    assert listed.equity == close([each.equity for each in alone])
    assert listed.deals == sum(each.deals for each in alone)


def test_listed_flops_keep_their_order_and_their_own_probability():
    found = flop_report(SPOT, flops=LISTED)
    ranges = [Range(text) for text in SPOT.split(" vs ")]
    seats = [zip(map(set, each.combos.tolist()), each.weights, strict=True) for each in ranges]
    deals = [(a | b, x * y) for (a, x), (b, y) in product(*seats) if not a & b]
    for at, flop in enumerate(LISTED):
        assert sorted(found.flops[at]) == sorted(parse_cards(flop))
        assert found.equity[at] == close(pokeq.equity(SPOT, board=flop).equity)
        clear = sum(weight for cards, weight in deals if cards.isdisjoint(parse_cards(flop)))
        chance = clear / sum(weight for _, weight in deals) / (prod(range(46, 49)) / 6)
        assert found.probability[at] == pytest.approx(chance, rel=1e-12)


def disjoint_triples(hands):
    """How many ways there are to give three seats one of these hands each."""
    apart = (hands[:, None, :, None] != hands[None, :, None, :]).all(axis=(2, 3)).astype(float)
    return (apart @ apart * apart).sum()


def test_a_report_is_exact_only_if_its_probabilities_are():
    spot, hands = "20% vs 20% vs 20%", Range("20%")
    clear = [disjoint_triples(hands.without(flop).combos) for flop in LISTED]
    truth = np.array(clear) / disjoint_triples(hands.combos) / comb(46, 3)
    exact = flop_report(spot, flops=LISTED, method="exact")
    assert exact.exact and not exact.probability_margin.any()
    assert exact.probability == pytest.approx(truth, rel=1e-9)

    quick = flop_report(spot, flops=LISTED, seed=1)
    assert (quick.exact, quick.stopped, quick.seed) == (False, "samples", 1)
    assert quick.equity == close(exact.equity)
    assert (abs(quick.probability - truth) < 2 * quick.probability_margin).all()
    assert (quick.probability_margin < 0.01 * truth).all()
    assert "how likely each is was sampled" in " ".join(str(quick).split())


@pytest.mark.parametrize(
    "text",
    [
        "22+, A2+ vs 22+:0.3, K9+ vs AA, AK",
        "AA, KK, 77:1e-4 vs AA, KK, QQ:1e-4 vs AA, AK, 22:1e-4 vs AK, KQ, JT:0.01",
    ],
)
def test_the_margins_of_sampled_probabilities_cover_the_counted_ones(
    text, crowded_dealing, monkeypatch
):
    options = {"flops": [*LISTED, "AsAhKd"], "samples": 1, "threads": 1}
    monkeypatch.setattr(flops_module, "ODDS_WORK", 1000)
    truth = flop_report(text, **options).probability
    monkeypatch.setattr(flops_module, "ODDS_WORK", 0)
    monkeypatch.setattr(flops_module, "_SAMPLED_DEALS", 1)  # which leaves the shortest sample
    reports = [flop_report(text, seed=seed, **options) for seed in range(100)]
    samples = np.array([(each.probability, each.probability_margin) for each in reports])
    assert samples[:, 1].all()
    assert np.mean(abs(samples[:, 0] - truth) <= samples[:, 1], axis=0).min() >= 0.89


def test_shares_and_means_of_sampled_probabilities_show_margins(monkeypatch):
    monkeypatch.setattr(flops_module, "_SAMPLED_DEALS", 25_000)
    monkeypatch.setattr(flops_module, "ODDS_WORK", 0)
    found = flop_report("shortdeck-classic: 66+, A6+ vs 66+, K6+, Q6+", samples=1, seed=1)
    assert found.probability.sum() == close(1)
    assert found.probability_margin.all()
    (monotone,) = (line for line in str(found).splitlines() if "Monotone" in line)
    assert monotone.count("±") == 3


def test_textures_have_their_published_counts():
    masks = list(combinations(range(52), 3))
    found = textures_of(np.array(masks, np.uint8), pokeq.games.GAMES[0])
    assert Counter(found.suits.tolist()) == {"rainbow": 8788, "two-tone": 12168, "monotone": 1144}
    assert Counter(found.pairing.tolist()) == {"unpaired": 18304, "paired": 3744, "trips": 52}
    assert (found.high_card == "A").sum() == 22100 - 17296
    straights = [{rank % 13 for rank in range(low, low + 5)} for low in range(-1, 9)]
    for flop, possible in zip(masks, found.straight_possible, strict=True):
        ranks = {card // 4 for card in flop}
        assert possible == (len(ranks) == 3 and any(ranks <= each for each in straights))


def test_a_table_has_a_row_for_each_seat_and_flop():
    found = flop_report("shortdeck-triton: AA vs KQs", flops=["Ah7h6h", "KsKd9c"])
    assert found.to_table() == {
        "seat": [0, 0, 1, 1],
        "flop": ["Ah7h6h", "KsKd9c"] * 2,
        "probability": found.probability.tolist() * 2,
        "probability_margin": [0] * 4,
        "equity": found.equity.T.ravel().tolist(),
        "margin": [0] * 4,
        "suits": ["monotone", "rainbow"] * 2,
        "pairing": ["unpaired", "paired"] * 2,
        "high_card": ["A", "K"] * 2,
        "straight_possible": [True, False] * 2,
    }


def test_a_sample_replays_at_any_thread_count():
    options = {"flops": LISTED * 3, "method": "sample"}
    first = flop_report("9c9d vs random vs 22+", threads=1, **options)
    assert 0 < first.margin.min() <= first.margin.max() <= 0.005
    assert flop_report(first.spot, threads=3, seed=first.seed, **options) == first
    assert f"seed {first.seed}" in str(first)


def test_auto_treats_a_flop_as_equity_does_until_all_the_flops_would_take_long():
    three, options = "22+, A2s+ vs 22+, AT+ vs 22+, KT+", {"margin": 0.02, "seed": 1}
    assert pokeq.equity(three, board=LISTED[0], **options).exact
    assert flop_report(three, flops=LISTED[:1], **options).exact
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pokeq.engine.rows, "EXACT_WORK", 0.001)
        assert not flop_report(three, flops=LISTED[:1], **options).exact
    omaha = "plo4: AA vs KK"  # far less than ten seconds to count, but quicker to sample
    assert not pokeq.equity(omaha, board=LISTED[2], **options).exact
    assert not flop_report(omaha, flops=LISTED[2:], **options).exact


def test_a_report_shows_textures_and_the_best_and_worst_flops(report):
    total = f"{100 * pokeq.equity(SPOT).equity[0]:.1f}%"
    assert total in next(line for line in str(report).splitlines() if "All flops" in line)
    for shown in (str(report), report._repr_html_()):
        for words in ("Monotone", "Paired", "A-high", "Best for player 1", "Worst for player 1"):
            assert words in shown
    assert max(map(len, str(report).splitlines())) <= 80


def sampled_report(equity, margin):
    flops = np.array([[0, 4, 8 + card] for card in range(len(equity))], np.uint8)
    figures = np.stack([equity, 1 - equity], axis=1), np.stack([margin, margin], axis=1)
    chances = np.full(len(equity), 1e-4)
    spot, counted = pokeq.Spot.parse(SPOT), ("time", 1000, 1)
    return pokeq.FlopReport(spot, flops, chances, *figures, *counted, 0 * chances)


def test_a_lucky_sample_is_not_among_the_best_or_worst_flops():
    equity, margin = np.linspace(0.3, 0.7, 21), np.full(21, 0.01)
    margin[[0, -1]] = 0.3
    shown = str(sampled_report(equity, margin)).split("Best for player 1")[1]
    firsts = [int(row) for row in re.findall(r"(?m)^\s*\S+ \S+ \S+ +(\d+)% ±", shown)]
    assert firsts == [68, 66, 64, 62, 60, 32, 34, 36, 38, 40]


def test_flops_too_rough_to_tell_apart_are_not_ranked():
    shown = str(sampled_report(np.linspace(0.3, 0.7, 21), np.full(21, 0.3)))
    assert "too rough to rank flops by: allow more time" in shown
    assert "Best" not in shown


def test_a_report_draws_a_heatmap(report):
    figure = pytest.importorskip("matplotlib.figure").Figure()
    assert report.plot(figure.subplots(), seat=1).texts


def test_a_report_can_be_kept(report):
    assert pickle.loads(pickle.dumps(report)) == report
    assert json.loads(json.dumps(report.to_dict(), allow_nan=False)) == report.to_dict()
    assert not report.equity.flags.writeable


def test_stored_results_still_open():
    stored = pickle.loads(
        (Path(__file__).parent / "cases/many-boards-format-2.pickle").read_bytes()
    )
    fresh = flop_report(SPOT, flops=LISTED)
    assert stored["flop_report"].spot == fresh.spot
    for name in ("flops", "probability", "equity", "margin"):
        assert getattr(stored["flop_report"], name) == close(getattr(fresh, name))
    assert np.isnan(stored["flop_report"].probability_margin).all()
    assert "Exact" in str(stored["flop_report"])
    assert stored["equity_array"].equity == pytest.approx([0.852037], abs=1e-6)


def test_a_stored_report_keeps_the_margins_of_its_probabilities():
    cases = Path(__file__).parent / "cases"
    stored = pickle.loads((cases / "sampled-flop-odds-format-2.pickle").read_bytes())
    assert stored.to_dict() == json.loads((cases / "sampled-flop-odds-format-1.json").read_text())
    assert stored.probability_margin.all() and not stored.margin.any() and not stored.exact


def test_progress_is_reported_and_can_cancel():
    def cancel(progress):
        assert 0 <= progress.fraction < 1
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        flop_report("AhKs vs random vs 22+", progress=cancel)


def test_a_time_limit_cuts_a_sample_short_and_refuses_an_exact_report():
    options = {"flops": LISTED, "time_limit": 0.001}
    spot = "22+, A2+ vs random vs random"
    assert flop_report(spot, margin=1e-5, **options).stopped == "time"
    with pytest.raises(LimitError, match="time limit"):
        flop_report(spot, method="exact", **options)


@pytest.mark.parametrize(
    ("spot", "options", "error", "words"),
    [
        ("AA vs KK on Ks7h2h", {}, SpotError, "leave out the board"),
        ("AA", {}, SpotError, "nobody to beat"),
        ("AA vs KK", {"flops": "Ks7h2h"}, TypeError, "must be a list"),
        ("AA vs KK", {"flops": []}, SpotError, "empty"),
        ("AA vs KK", {"flops": ["Ks7h2h", "Ks7h"]}, CardError, r"flops\[1\]: .*3 cards, not 2"),
        ("AA vs KK", {"flops": ["AsAhAd"]}, SpotError, r"flops\[0\]: player 1"),
        ("plo5: random vs random vs random", {"method": "exact"}, LimitError, "would take about"),
        (
            "plo4: 50% vs 50%",
            {"method": "exact", "flops": ["Ks7h2h"]},
            LimitError,
            "how likely each flop is: .* would take about",
        ),
    ],
)
def test_bad_input_is_refused(spot, options, error, words):
    with pytest.raises(error, match=words):
        flop_report(spot, **options)
