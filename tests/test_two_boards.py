"""Two boards: the figures, against the oracle, and the limits and seeds of their runs."""

import random
from itertools import pairwise
from math import comb

import numpy as np
import oracle
import pytest
from random_spots import GAMES, close
from two_board_spots import coverage, coverage_by_hand, dealt_spots, two_board_case

import pokeq
from pokeq import LimitError, all_in_ev, combo_equity, equity

BOMB_POT = "plo4: AsAhKsQh vs JdTd9c8c on Kd7h2h / Tc9d5c"
CROWD = "plo4: AsAhKsQh vs 5 random on Kd7h2h / Tc9d5c"
RANGES = "AK, 77:0.3 vs QQ+, 65s on Qh7h2c / Kd8s4s"


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        (BOMB_POT, [0.531294, 0.156271, 0.093682, 0.750046, 0.886202, 0.176387]),
        ("AhKh vs QsQd on Qh7h2c twice", [0.255556, 0.059452, 0.548341, 0.392208, *[0.255556] * 2]),
    ],
)
def test_two_everyday_spots(text, figures):
    result = equity(text)
    assert result.exact
    found = [result.equity[0], *result.win, result.tie[0], *result.board_equity[0]]
    assert found == pytest.approx(figures, abs=5e-7)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("shared", range(6))
def test_random_spots_match_the_oracle(game, shared):
    rng, checked = random.Random(f"{game} {shared}"), 0
    while checked < 4:
        case = two_board_case(rng, game, shared)
        if (solution := oracle.solve_two_boards(*case.arguments())) is None:
            with pytest.raises(pokeq.SpotError):
                case.spot()
            continue
        checked += 1
        result = equity(case.spot(), method="exact")
        assert [result.equity, result.win, result.tie, result.low_equity] == close(solution[:4])
        assert result.board_equity == close(solution.board_equity)
        assert result.deals == solution.deals
        seat = rng.randrange(len(case.one.seats))
        by_hand = combo_equity(case.spot(), seat, method="exact")
        hands = [tuple(sorted(hand)) for hand in by_hand.combos.tolist()]
        assert sorted(hands) == sorted(solution.hands[seat])
        expected = [solution.hands[seat][hand] for hand in hands]
        assert np.column_stack([by_hand.probability, by_hand.equity]) == close(expected)


def test_whole_boards_run_twice_match_the_oracle():
    hands = [pokeq.parse_cards(hand) for hand in ("AhKh", "QsQd", "Jh9s")]
    live = {*pokeq.parse_cards("Qh Th 2h As Kd Ts 8c 7d 7c 2c 3s 9d")}.union(*hands)
    dead = tuple(card for card in range(52) if card not in live)
    solution = oracle.solve_two_boards("holdem", hands, (), (), dead)
    result = equity(hands, second_board="", dead=dead)
    assert [result.equity, result.win, result.tie] == close(solution[:3])
    assert result.deals == solution.deals


def test_known_hands_are_exact_before_the_flop_too():
    once, twice = equity("AhKh vs QsQd"), equity("AhKh vs QsQd twice")
    assert twice.equity == once.equity
    assert twice.deals == comb(48, 5) * comb(43, 5)
    sample = equity(twice.spot, method="sample", margin=0.001, seed=1)
    assert sample.win == pytest.approx(twice.win, abs=2 * max(sample.win_margin))


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("AA vs KK twice", ["AA vs KK"] * 2),
        (
            "20% vs 30% on Kd7h2h / Tc9d5c",
            ["20% vs 30% on Kd7h2h dead Tc9d5c", "20% vs 30% on Tc9d5c dead Kd7h2h"],
        ),
    ],
)
def test_equities_stay_exact_where_only_scoops_need_a_sample(text, boards):
    result, sample = (equity(text, method=method, seed=1) for method in ("auto", "sample"))
    assert (result.stopped, result.seed, result.margin) == ("margin", 1, (0, 0))
    assert result.board_equity[0] == close([equity(each).equity[0] for each in boards])
    assert 0 < max(result.win_margin) <= 0.0025
    assert result.win == pytest.approx(sample.win, abs=3 * max(result.win_margin))
    assert min(sample.margin) > 0
    assert "Equities are exact" in " ".join(str(result).split())
    assert "±" not in str(result).split("Sampled")[0]


def test_one_board_has_one_entry():
    result = equity("AhKh vs 15%", method="sample", samples=1000)
    assert result.board_equity == tuple((share,) for share in result.equity)
    assert result.board_margin == tuple((margin,) for margin in result.margin)


def paid(case, stakes):
    """Each layer of the stakes goes to the best of those who matched it, half on each board."""
    collected, deals = np.zeros(len(stakes)), 0
    levels = sorted({0, *stakes})
    for hands, boards, _ in oracle.pairs_of_boards(*case.arguments()):
        deals += 1
        for floor, ceiling in pairwise(levels):
            seats = [seat for seat, stake in enumerate(stakes) if stake >= ceiling]
            for board in boards:
                shares = oracle.shares_on(tuple(hands[at] for at in seats), board, case.one.game)
                collected[seats] += np.add(*shares) * (ceiling - floor) * len(seats) / 2
    return collected / deals, deals


@pytest.mark.parametrize("game", GAMES)
def test_side_pots_match_the_oracle(game):
    rng = random.Random(game)
    for shared in range(5):
        case = two_board_case(rng, game, shared, varying=0, work=400)
        stakes = [rng.choice([10, 25, 25, 60, 100]) for _ in case.one.seats]
        collected, deals = paid(case, stakes)
        result = all_in_ev(case.spot(), stakes)
        assert result.collected == close(collected)
        assert result.deals == deals


def test_a_shared_low_on_one_board_takes_an_eighth():
    text = "plo4-hilo: As2sKdKc vs Ah2hQdQc on 3c4d8hKs9s / JcJdTs9d9h"
    assert equity(text).equity == close([7 / 8, 1 / 8])
    assert equity(text).tie == (1, 1)
    result = all_in_ev(text, [100, 40], dead_money=10, rake=10)
    assert result.collected == close([60 + 70, 10])


def test_pot_odds_take_the_share_of_both_boards():
    odds = equity(BOMB_POT).pot_odds(150, 50)
    assert odds.ev == pytest.approx(0.531294 * 200 - 50, abs=1e-3)
    assert odds.to_dict()["second_board"] == "Tc 9d 5c"


@pytest.mark.parametrize("game", ["holdem", "shortdeck-triton", "plo4", "plo5-hilo", "plo6"])
def test_each_spots_intervals_cover_the_truth(game):
    for spot in dealt_spots(game, 3, work=10**6):
        assert coverage(spot, {"samples": 1}, range(120)).min() >= 0.87, spot


@pytest.mark.parametrize("text", [RANGES, "AhKh vs 10% vs 8c8d on Qh7h2c twice"])
def test_intervals_at_a_margin_cover_the_truth_and_are_not_idly_wide(text):
    covered = coverage(pokeq.Spot.parse(text), {"margin": 0.005}, range(200))
    assert covered.min() >= 0.9
    assert covered[1:3].mean() < 0.99


def test_the_hands_intervals_cover_the_truth():
    assert coverage_by_hand(pokeq.Spot.parse(RANGES), 0, {"samples": 1}, range(60)) >= 0.93


def test_rare_hands_are_asked_about_on_both_boards():
    text = "AA, 98s:0.00001 vs 30% vs 20% vs 5c5d on Qh7h2c9d / Ks8s4s8d"
    exact = combo_equity(text, method="exact")
    sample = combo_equity(text, method="sample", hand_margin=0.02, seed=1)
    assert sample.margin.max() <= 0.04
    assert sample.equity == pytest.approx(exact.equity, abs=0.06)
    assert sample.probability == pytest.approx(exact.probability, rel=0.3)


def test_a_sample_meets_its_margins():
    result = equity(CROWD, margin=0.002, seed=1)
    assert result.stopped == "margin"
    assert max(result.margin) <= 0.002
    assert max(result.win_margin + result.tie_margin) <= 0.01
    assert np.mean(result.board_equity, axis=1) == close(result.equity)


@pytest.mark.parametrize("text", [CROWD, "AhKh vs 20% twice"])
def test_a_seed_gives_one_answer_and_replays_any_stop(text):
    first = equity(text, margin=0.002, seed=7, threads=1)
    assert equity(text, margin=0.002, seed=7, threads=3) == first
    for stopped in (first, equity(text, margin=1e-5, time_limit=0.02)):
        again = equity(text, samples=stopped.deals, seed=stopped.seed)
        assert (again.equity, again.win, again.deals) == (
            stopped.equity,
            stopped.win,
            stopped.deals,
        )


def test_exact_figures_are_the_same_on_any_threads():
    assert equity(RANGES, threads=1) == equity(RANGES, threads=3)


def test_time_limits_hold(counted_clock):
    start = counted_clock()
    result = equity(CROWD, margin=1e-6, time_limit=0.005, threads=1)
    assert result.stopped == "time"
    assert counted_clock() - start < 0.006
    assert 0 < result.win_margin[0] < 0.1
    assert not equity("AhKh vs QsQd twice", time_limit=0.005, threads=1).exact
    with pytest.raises(LimitError, match="time limit"):
        equity("AhKh vs QsQd twice", method="exact", time_limit=1e-9)
    with pytest.raises(LimitError, match="would take about"):
        equity("20% vs 30% twice", method="exact")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (CROWD, {"margin": 1e-6}),
        ("AhKh vs QsQd twice", {}),
        ("20% vs 30% on Qh7h2c twice", {"method": "exact"}),
    ],
)
def test_progress_is_reported_and_can_stop_a_run(text, options, monkeypatch):
    monkeypatch.setattr("pokeq.running.budget.REPORT_INTERVAL", 0)
    reports = []

    def stop_soon(report):
        reports.append(report)
        if len(reports) == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        equity(text, progress=stop_soon, threads=1, **options)
    assert all(0 <= report.fraction < 1 for report in reports)
    if "margin" in options:
        assert len(reports[-1].result.board_equity[0]) == 2


def test_many_spots_keep_their_second_boards():
    texts = ["AhKh vs QQ+ on Qh7h2c", "AhKh vs QQ+ on Qh7h2c twice", BOMB_POT, "AhKh vs QsQd"]
    assert pokeq.equity_many(texts) == list(map(equity, texts))
    (result,) = pokeq.equity_many(["AhKh vs QQ+"], board="Qh7h2c", second_board="Kd8s4s")
    assert result == equity("AhKh vs QQ+ on Qh7h2c / Kd8s4s")
