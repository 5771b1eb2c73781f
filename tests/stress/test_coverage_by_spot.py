"""No random spot's 95% intervals cover its exact answer significantly less often than that."""

import random

import numpy as np
import pytest
from crowded_spots import hidden_deals_spot, uneven_case
from random_spots import crowded_case, random_case

import pokeq
from pokeq.engine import Ask
from pokeq.engine.counting import cheapest_engine, seating_of
from pokeq.engine.planner import SECOND, cheapest_sampler
from pokeq.engine.stopping import showdowns_for
from pokeq.games import GAMES
from pokeq.spot import record_of

pytestmark = pytest.mark.stress

SPOTS_A_GAME = {game.name: 400 if game.name == "holdem" else 80 for game in GAMES}
UNEVEN_TABLES = 60
STOPS = [
    {"margin": 0.02},
    {"margin": 0.01},
    {"margin": 0.005},
    {"margin": 0.002},
    {"samples": 1},
    {"samples": 10_000},
    {"time_limit": 0.001},
]
# A spot that looks low in the first runs is judged on fresh ones, and on four times as many more
# if it still does. A true 95% is then four standard errors above the last share.
FIRST_RUNS, LOOKS_LOW = 150, 0.92
FRESH_RUNS, SIGNIFICANTLY_LOW = 3000, 0.943


def ordinary_spot(rng, game):
    """Known hands, narrow ranges above all, and some wide ones, on a full deck."""
    deck = rng.sample(game.deck, len(game.deck))
    ranks = "23456789TJQKA"[game.lowest_rank :]

    def cards(count):
        return "".join(pokeq.format_cards([deck.pop() for _ in range(count)]).split())

    def term():
        if game.hole_count == 2:
            high, low = sorted(rng.choices(ranks, k=2), key=ranks.index, reverse=True)
            text = high + low + rng.choice(["", "+"] if high == low else ["", "s", "o", "s+"])
        else:
            text = "".join(rng.choices(ranks, k=game.hole_count - rng.choice([0, 1, 1, 2])))
        return text + rng.choice(["", "", "", ":0.3", ":0.02"]) * (game.hole_count == 2)

    def varying():
        if rng.random() < 0.15:
            missing = rng.choice([1, 2])
            return cards(game.hole_count - missing) + "?" * missing
        return ",".join(term() for _ in range(rng.choice([1, 1, 1, 2, 3, 8])))

    board = cards(rng.choice([0, 1, 2, 3, 3, 3, 4, 4, 4, 5]))
    players = [varying() for _ in range(rng.choice([1, 1, 2, 2, 3]))]
    players += [cards(game.hole_count) for _ in range(rng.choice([len(players) == 1, 1, 2]))]
    return pokeq.Spot(players, board=board, game=game.name)


def any_spot(rng, game):
    if (kind := rng.random()) < 0.05 and game.name == "holdem":
        return crowded_case(rng).spot()
    if kind < 0.2:
        return random_case(rng, game.name, varying=2, work=10**6).spot()
    return ordinary_spot(rng, game)


def random_spots(name, count, new_spot):
    """Spots that have a quick exact answer, each with a stop that a sample soon reaches."""
    rng = random.Random(f"coverage {name}")
    while count:
        try:
            spot = new_spot(rng)
        except pokeq.PokeqError:
            continue
        seating = seating_of(record_of(spot), Ask.EQUITY)
        if cheapest_engine(seating)[1] < 0.03 * SECOND:
            count -= 1
            showdowns = 0.002 * SECOND / cheapest_sampler(seating).cost
            quick = [stop for stop in STOPS if showdowns_for(stop.get("margin", 1)) < showdowns]
            yield spot, rng.choice(quick)


def coverage(spot, stop, seeds):
    """`[figure, seat]`, for equity, wins and ties."""
    exact = pokeq.equity(spot, method="exact")
    truth, covered = np.array([exact.equity, exact.win, exact.tie]), 0
    for seed in seeds:
        result = pokeq.equity(spot, method="sample", seed=seed, threads=1, **stop)
        errors = abs(truth - [result.equity, result.win, result.tie])
        covered += errors <= [result.margin, result.win_margin, result.tie_margin]
    return covered / len(seeds)


def check_each(spots):
    low, means, retried = {}, [], []
    for spot, stop in spots:
        covered = coverage(spot, stop, range(FIRST_RUNS))
        means.append(covered[0].mean())
        if covered.min() < LOOKS_LOW:
            fresh = range(FIRST_RUNS, FIRST_RUNS + 5 * FRESH_RUNS)
            covered = coverage(spot, stop, fresh[:FRESH_RUNS])
            if covered.min() < SIGNIFICANTLY_LOW:
                covered = (covered + 4 * coverage(spot, stop, fresh[FRESH_RUNS:])) / 5
            retried.append(covered.min())
            if retried[-1] < SIGNIFICANTLY_LOW:
                low[f"{spot} {stop}"] = retried[-1]
    print(
        f"mean {np.mean(means):.1%}; least of {len(retried)} retried {min(retried, default=1):.1%}"
    )
    assert not low


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_no_spot_is_covered_too_seldom(game, counted_clock):
    check_each(random_spots(game.name, SPOTS_A_GAME[game.name], lambda rng: any_spot(rng, game)))


def test_no_crowded_table_with_uneven_weights_is_covered_too_seldom(counted_clock):
    check_each((hidden_deals_spot(), stop) for stop in ({"margin": 0.02}, {"samples": 1}))
    check_each(random_spots("uneven", UNEVEN_TABLES, lambda rng: uneven_case(rng).spot()))


@pytest.mark.parametrize(
    "text",
    [
        "AhQd vs random vs random on Ks7h2h",
        "random vs 9h8h vs random on Th7h2cKd",
        "2c2d vs random vs random on AhKhQh",
    ],
)
@pytest.mark.parametrize("stop", [{"samples": 1}, {"margin": 0.002}], ids=str)
def test_short_counts_of_random_rivals_cover_each_figure(text, stop, force):
    force("tiles")
    covered = coverage(pokeq.Spot.parse(text), stop, range(6000))
    print(f"covered {covered.min():.2%}")
    assert covered.min() >= 0.94
