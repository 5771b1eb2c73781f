"""The sweep of two Omaha ranges, forced, against the naive oracle and against enumeration."""

import random
from itertools import combinations

import numpy as np
import pytest
from random_spots import Case, applies, check_against_oracle, close, random_case

import pokeq
from pokeq import Spot
from pokeq._core.exact.omaha_sweep.sweep import OmahaSweep
from pokeq.engine import Ask
from pokeq.engine.counting import cheapest_engine, seating_of
from pokeq.spot import record_of

SIZES = {"plo4": 4, "plo5": 5}


def check_cases(cases):
    solved = [(case, solution) for case in cases if (solution := case.solve())]
    asked = [check_against_oracle(case, solution, "omaha_sweep") for case, solution in solved]
    assert sum(asked) >= 2 * len(cases)


@pytest.mark.parametrize("tiny", [False, True])
@pytest.mark.parametrize("board_size", [3, 4, 5])
@pytest.mark.parametrize("game", SIZES)
def test_random_spots_match_the_oracle(game, board_size, tiny, force):
    force("omaha_sweep")
    rng = random.Random(f"{game} {board_size} {tiny}")
    check_cases([random_case(rng, game, board_size, 2, work=300, tiny=tiny) for _ in range(8)])


def colliding_case(rng, game, powers):
    """Two ranges over barely enough cards, whose heaviest hand is the same."""
    size, deck = SIZES[game], rng.sample(range(52), 52)
    board_size = rng.choice([3, 4, 5])
    live = deck[board_size : 2 * size + 5 + rng.choice([0, 1, 2])]
    hands = rng.sample(list(combinations(live, size)), 40)
    ranges = [
        [(hands[0], 1)] + [(hand, 0.1 ** rng.choice(powers)) for hand in rng.sample(hands[1:], 30)]
        for _ in range(2)
    ]
    rest = deck[board_size + len(live) :]
    known = [tuple(rest.pop() for _ in range(size)) for _ in range(rng.choice([0, 0, 1, 3]))]
    seats = rng.sample(ranges + known, 2 + len(known))
    return Case(game, seats, tuple(deck[:board_size]), tuple(rest))


@pytest.mark.parametrize("powers", [[0], range(13), [7, 8, 9], [16, 30], [100, 150]], ids=str)
@pytest.mark.parametrize("game", SIZES)
def test_ranges_that_mostly_collide_match_the_oracle(game, powers, force):
    force("omaha_sweep")
    rng = random.Random(f"{game} {powers}")
    check_cases([colliding_case(rng, game, powers) for _ in range(5)])


@pytest.mark.parametrize(
    "text",
    [
        "plo4: 15% vs 40% on Ks7h2h9c",
        "plo4: AAxx:0.3, JTxx vs random on Th9h8h8d dead 2c",
        "plo4: random vs 10%, KKxx:0.01 vs QsJsTd9d on KsKd7h2h3h",
        "plo5: AAKxx vs JT9xx:0.5, AKQxx on Ks7h2h9c",
        "plo5: AsAh??? vs Kd???? on Ks7h2h9c3h",
    ],
)
def test_wide_ranges_sweep_as_each_hand_enumerates(text, force):
    spot = Spot.parse(text)
    force("omaha_sweep")
    swept = pokeq.combo_equity(spot, method="exact")
    force("enumeration")
    rows = np.argsort(swept.equity)[np.linspace(0, len(swept.equity) - 1, 5).astype(int)]
    for hand, equity in zip(swept.combos[rows], swept.equity[rows], strict=True):
        players = ["".join(pokeq.format_cards(hand).split()), *spot.players[1:]]
        alone = pokeq.equity(players, board=spot.board, dead=spot.dead, game=spot.game)
        assert alone.exact
        assert equity == close(alone.equity[0])


def every_figure(spot):
    overall = pokeq.equity(spot, method="exact")
    figures = [overall.equity, overall.win, overall.tie, overall.deals]
    figures.append(pokeq.hand_chances(spot, method="exact").chances)
    figures.append(np.nan_to_num(pokeq.next_cards(spot, method="exact").equity))
    for seat in range(2):
        hands = pokeq.combo_equity(spot, seat, method="exact")
        figures += [hands.probability, hands.equity]
    return np.concatenate([np.ravel(figure) for figure in figures])


@pytest.mark.parametrize("odd_hand", ["", ", AcQcJd9s:0.3"])
@pytest.mark.parametrize("board", ["Ks7h2h", "Qh7h2h", "Ks7h2d", "KsKh7s7h"])
def test_like_suits_sweep_as_they_enumerate(board, odd_hand, force):
    spot = Spot.parse(f"plo4: AAKK, AAQQ:0.5 vs KKQQ, AAJJ{odd_hand} on {board}")
    force("omaha_sweep")
    swept = every_figure(spot)
    force("enumeration")
    assert swept == close(every_figure(spot))


def test_the_sweep_gives_the_same_bits_at_every_thread_count(force):
    force("omaha_sweep")
    text = "plo4: AAxx:0.3, KQJx vs JTxx:0.7, 77xx on Ks7h2h9c"
    results = [pokeq.combo_equity(text, method="exact", threads=threads) for threads in (1, 2, 5)]
    assert len({result.equity.tobytes() for result in results}) == 1


@pytest.mark.parametrize(
    "text",
    [
        "plo4: AAxx vs KKxx",
        "plo4: AAxx vs KKxx vs QQxx on Ks7h2h",
        "plo4-hilo: AAxx vs KKxx on Ks7h2h",
        "plo6: AsAhKsKh?? vs QsQhJsJh?? on Kd7h2h",
        "AA vs KK on Ks7h2h",
    ],
)
def test_the_sweep_declines_other_spots(text):
    assert not applies("omaha_sweep", Spot.parse(text))


@pytest.mark.parametrize(
    "text",
    [
        "plo4: random vs random on Ks7h2d",
        "plo4: random:0.5, AAxx vs random:0.1, KKxx on Ks7h2d",
        "plo5: random vs random on Ks7h2h9s",
    ],
)
def test_the_widest_ranges_are_planned_to_be_exact_by_hand(text):
    engine, cost = cheapest_engine(seating_of(record_of(Spot.parse(text)), Ask.HANDS))
    assert cost <= engine.small_cost_by_hand


def test_auto_sweeps_unless_a_sample_meets_the_limits_sooner():
    spot = Spot.parse("plo4: 15% vs 40% on Ks7h2h9c")
    assert pokeq.combo_equity(spot).exact
    assert not pokeq.combo_equity(spot, margin=0.02).exact
    assert not pokeq.equity(spot, margin=0.02).exact
    assert pokeq.equity("plo4: AAKK vs JT98 on Ks7h2h", margin=0.02).exact


def test_a_long_walk_ends_when_its_pause_raises():
    spot = Spot.parse("plo4: random vs random on Ks7h2h9c3d")
    job = OmahaSweep(seating_of(record_of(spot)))
    job.pause = lambda: 1 / 0
    for unit in range(job.units):
        with pytest.raises(ZeroDivisionError):
            job.run(unit, unit + 1)
    with pytest.raises(pokeq.LimitError, match="time limit"):
        pokeq.equity(spot, method="exact", time_limit=1e-9)
