"""The samplers against exact answers, and what a seed promises."""

import os
import random
import subprocess
import sys

import numpy as np
import pytest
from random_spots import GAMES, random_case

import pokeq
from pokeq import Range, Spot, SpotError
from pokeq.engine import Ask, answer
from pokeq.engine.counting import cheapest_engine, seating_of
from pokeq.engine.planner import ENGINES, SECOND
from pokeq.running import Budget
from pokeq.spot import record_of

OPEN = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,97s+,86s+,75s+,64s+,54s,ATo+,KTo+,QTo+,JTo"
# Seeds are fixed, but a new stream should pass too: this is beyond chance in thousands of checks.
SIGMAS = 5.5

SPOTS = [
    "AhKh vs random",
    "AA, KK:0.2, 72o:0.05 vs TT+, AK:0.5 vs 9h8h dead 2c",
    f"{OPEN} vs {OPEN} vs Ah? on Ks7h2h",
    "QQ+, AK vs AhQh vs random on Th9h8h7c",
    "shortdeck-triton: AK vs QQ+:0.3, JTs",
    "shortdeck-classic: 9h8h vs random on 7h6hAc",
    "plo4: AsAhKsKh vs JdTd??",
    "plo4: AsAhKsKh vs QQ:0.5, JT98 on Kd7h6h",
    "plo5: AsAhKsKh2d vs JdTd9c8c? vs Qh9h5c5d4s",
]
PEAKED = (
    "As5s:1e-6, AsKh:1e-3, As6h:1e-6, Kh5s, Ks2h, Tc9h:1e-6, Tc6h:1e-3, 6h5s:1e-3 vs 9h5h:1e-3, "
    "Ad6h, Ad3c:1e-3, Ac2h:1e-6, Ks6h:1e-3, Ks5h, Tc5s, 6h3c:1e-6 vs Kh2h:1e-6, 9h5h:1e-3, "
    "6h2h:1e-3, AdKs, AdKh, AsTc:1e-3, AdTc, Ad9h:1e-3, Ad5s:1e-6, Ac5s, Ac5h:1e-3, Ks3c:1e-3, "
    "6h3c:1e-3, 5s2h:1e-3 vs AdAc:1e-3, Ad6h:1e-3, Ks6h:1e-3, Tc5h:1e-3 on Kd5d2s"
)


def assert_within_error(sampled, exact, stderr):
    assert np.all(np.abs(np.subtract(sampled, exact)) <= SIGMAS * np.asarray(stderr) + 1e-12)


@pytest.mark.parametrize("sampler", ["plain", "tiles"])
@pytest.mark.parametrize("text", SPOTS)
def test_samplers_agree_with_exact_answers(text, sampler, force):
    exact = pokeq.equity(text, method="exact")
    force(sampler)
    result = pokeq.equity(text, method="sample", margin=0.001, seed=1)
    assert (result.stopped, result.exact) == ("margin", False)
    assert max(result.margin) <= 0.001
    assert_within_error(result.equity, exact.equity, result.stderr)
    assert_within_error([result.win, result.tie], [exact.win, exact.tie], 0.001)


@pytest.mark.parametrize("tiny", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_samples_of_random_spots_agree_with_the_oracle(game, tiny):
    rng, checked = random.Random(f"sampled {game} {tiny}"), 0
    while checked < 15:
        case = random_case(rng, game, work=300, tiny=tiny)
        if solution := case.solve():
            result = pokeq.equity(case.spot(), method="sample", margin=0.004, seed=checked)
            assert_within_error(result.equity, solution.equity, result.stderr)
            checked += 1


@pytest.mark.parametrize("sampler", ["plain", "tiles"])
@pytest.mark.parametrize("text", [SPOTS[2], SPOTS[5], SPOTS[7]])
def test_sampled_details_agree_with_exact_ones(text, sampler, force):
    force(sampler)
    options = {"samples": 300_000, "seed": 2}
    chances = pokeq.hand_chances(text, **options)
    assert_within_error(chances.chances, pokeq.hand_chances(text).chances, chances.stderr)

    cards, exact_cards = pokeq.next_cards(text, **options), pokeq.next_cards(text)
    live = exact_cards.probability > 0
    assert_within_error(cards.equity[live], exact_cards.equity[live], cards.stderr[live])
    assert_within_error(cards.probability, exact_cards.probability, 0.0003)

    hands, exact_hands = pokeq.combo_equity(text, 1, **options), pokeq.combo_equity(text, 1)
    assert np.array_equal(hands.combos, exact_hands.combos)
    often = hands.probability > 30 / hands.deals
    assert_within_error(hands.equity[often], exact_hands.equity[often], hands.stderr[often])


def test_heavily_overlapping_ranges_are_dealt_fairly():
    text = "QQ+,AK vs QQ+,AK vs KK+,AK vs QQ+,AK:0.3 vs QQ+,AKo vs QQ+,AK on Js8d3c"
    result = pokeq.equity(text, method="sample", margin=0.002, seed=3)
    assert_within_error(result.equity, pokeq.equity(text, method="exact").equity, result.stderr)


@pytest.mark.parametrize("light", ["1e-3", "1e-6", "1e-9", "1e-30"])
@pytest.mark.parametrize(
    "text",
    [
        "AsAh, KK:{0} vs AsAh, QQ:{0} vs AsAh, JJ:{0}",
        # No card is wanted by more than one seat on average, yet somebody must give way.
        "AA,KK,77:{0} vs AA,KK,JJ:{0} vs AA,KK,32:{0} on AsKs7d",
        "AA,KK,77:{0} vs AA,KK,JJ:{0},32:{0} vs AA,KK vs random on AsKs7d",
        " vs ".join(f"AA,KK,QQ,JJ,{pair}:{{0}}" for pair in ("22", "33", "55", "77", "88", "99"))
        + " on AsKsQdJd7d",
    ],
)
def test_deals_where_a_heavy_hand_gives_way_are_found(text, light):
    spot = text.format(light)
    result = pokeq.equity(spot, method="sample", margin=0.004, seed=4)
    assert_within_error(result.equity, pokeq.equity(spot, method="exact").equity, result.stderr)


def test_wide_ranges_dealt_in_turn_match_random_hands():
    """With a single hand left out, six PLO5 ranges are as good as random hands."""
    nearly_all = Range("*", game="plo5") - Range("2c2d2h2s3c", game="plo5")
    hero, board = "AsAhKsKhQd", "Kd7h6h"
    options = {"board": board, "game": "plo5", "margin": 0.004, "seed": 5}
    ranged = pokeq.equity([hero, *[nearly_all] * 6], **options)
    free = pokeq.equity([hero, *["random"] * 6], **options)
    assert_within_error(ranged.equity, free.equity, np.hypot(ranged.stderr, free.stderr))


@pytest.mark.parametrize(
    ("seats", "text", "game"),
    [(10, "TT+,AQs+,AKo", "holdem"), (8, "Kx+,AA,KK", "holdem"), (9, "A,K,Q", "plo5")],
)
def test_rare_deals_get_an_answer(seats, text, game):
    """`equity` averages like seats, which would force 1/n. Beside categories they stay apart."""
    spot = Spot([text] * seats, game=game)
    result = answer(spot, Budget(margin=0.015, seed=6), lambda _, found: found, Ask.CATEGORIES)
    assert len(set(result.equity)) == seats
    assert max(result.stderr) < 0.1 / seats
    assert_within_error(result.equity, 1 / seats, result.stderr)


@pytest.mark.parametrize(
    ("seats", "text", "game"),
    [
        (3, "AA", "holdem"),
        (9, "JJ+,AJ+,KJ+,QJ", "holdem"),
        (9, "Kx+,AA,KK", "holdem"),
        (7, "hh", "plo4"),
        (9, "A,K", "plo4"),
    ],
)
def test_impossible_deals_are_refused(seats, text, game):
    with pytest.raises(SpotError) as refusal:
        Spot([text] * seats, game=game)
    assert "was found" not in str(refusal.value)


def test_a_seat_that_never_won_still_has_an_interval():
    result = pokeq.equity("AhKh vs 22 on QhJhTh", samples=1000, seed=7)
    assert result.equity == (1, 0)
    assert min(result.margin) > 3 / result.deals


def test_a_seat_that_needs_one_turn_and_river_is_covered():
    text = "AcAd vs KK vs random vs random vs random on KsKd2h"  # the last two aces, or nothing
    results = [pokeq.equity(text, margin=0.001, seed=seed, threads=1) for seed in range(60)]
    assert sum(abs(r.equity[0] - 1 / 990) <= r.margin[0] for r in results) >= 54


@pytest.mark.parametrize(
    ("text", "stop"),
    [
        ("AhKh vs 77 on Qh7h2c3d", {"samples": 10_000}),
        ("AhKh vs 77 on Qh7h2c3d", {"margin": 0.0005}),
        ("plo4: AsAhKsKh vs QQ vs 77 on Qd7h6h2c", {"margin": 0.005}),
        ("QcJd vs 77 on Th9s7c", {"margin": 0.003}),
    ],
)
def test_narrow_ranges_on_a_short_list_of_runouts_are_covered(text, stop):
    spot = Spot.parse(text)
    exact = pokeq.equity(spot, method="exact")
    truth = np.array([exact.equity, exact.win, exact.tie])
    results = [pokeq.equity(spot, method="sample", seed=n, threads=1, **stop) for n in range(200)]
    covered = [
        abs(truth - [r.equity, r.win, r.tie]) <= [r.margin, r.win_margin, r.tie_margin]
        for r in results
    ]
    assert np.mean(covered, axis=0).min() >= 0.9


def test_a_sweep_in_many_parts_is_not_planned_under_a_short_deadline():
    rng, has_ace = np.random.default_rng(0), (pokeq.COMBOS == 51).any(axis=1)
    weights = np.where(has_ace, 1, 1e-30) * 10 ** -rng.uniform(0, 30, (3, 1326))
    spot = Spot([Range.from_vector(row) for row in weights], board="Ks7h2d9c3h")
    seating = seating_of(record_of(spot))
    budget = 0.0025 * SECOND
    assert ENGINES["sweep"].cost(seating) < budget < cheapest_engine(seating, budget)[1]
    assert pokeq.equity(spot).exact


@pytest.mark.parametrize("question", [pokeq.equity, pokeq.next_cards, pokeq.combo_equity])
def test_a_seed_gives_one_answer_at_every_thread_count(question):
    results = [
        question(SPOTS[2], method="sample", margin=0.002, seed=8, threads=threads)
        for threads in (1, 2, 7)
    ]
    assert results[0] == results[1] == results[2]
    assert results[0] != question(SPOTS[2], method="sample", margin=0.002, seed=9)


def test_all_instruction_paths_give_the_same_bits():
    program = f"""
import pokeq
from pokeq import games, rulesets
print(rulesets.ruleset_of(games.GAMES[0]).instruction_set)
for text in {SPOTS!r}:
    print(pokeq.equity(text, samples=300_000, seed=1).to_dict())
print(pokeq.equity("22+:0.3,AJ+ vs ATs+:0.7,KQ vs random on Ks7h2h9c").equity)
for text in ["40% vs 15% vs 25%", "plo4: AA vs 20% on Kd7h6h", "plo4-hilo: A23 vs random vs KK"]:
    result = pokeq.combo_equity(text, samples=300_000, seed=1)
    print(result.to_dict(), result._estimate.class_margins)
"""
    native, baseline, portable = (
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"POKEQ_SIMD": on}
        )
        for on in ("", "0", "portable")
    )
    assert baseline.splitlines()[0] != b"avx2"
    assert portable.splitlines()[0] == b"portable"
    assert native.splitlines()[1:] == baseline.splitlines()[1:] == portable.splitlines()[1:]


@pytest.mark.parametrize("limit", [{"margin": 0.003}, {"time_limit": 0.003}, {"time_limit": 1e-9}])
def test_seed_and_deals_replay_any_sample(limit):
    first = pokeq.equity(SPOTS[1], method="sample", **limit)
    again = pokeq.equity(SPOTS[1], seed=first.seed, samples=first.deals)
    assert (again.equity, again.margin, again.deals) == (first.equity, first.margin, first.deals)
    assert again.stopped == "samples"


def test_a_tie_that_needs_a_rare_and_heavy_deal_is_covered():
    spot = Spot.parse(PEAKED)
    truth = pokeq.equity(spot, method="exact").tie[0]
    results = [pokeq.equity(spot, samples=10_000, seed=seed, threads=1) for seed in range(60)]
    assert sum(abs(result.tie[0] - truth) <= result.tie_margin[0] for result in results) >= 54


def test_quickest_samples_a_lopsided_spot_and_its_intervals_hold():
    text = "plo4: AAKK vs JT on Ks7h2h9c"
    truth = pokeq.equity(text, method="exact").equity[0]
    runs = [pokeq.equity(text, method="quickest", margin=0.003, seed=seed) for seed in range(200)]
    sampled = [run for run in runs if not run.exact]
    assert len(sampled) > 180
    assert sum(abs(run.equity[0] - truth) > run.margin[0] for run in sampled) < 18
    assert pokeq.equity(text, method="quickest", margin=0.0001, seed=0).exact
