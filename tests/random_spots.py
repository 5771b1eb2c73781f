"""Seeded spots, each given to pokeq and to the oracle in its own form."""

from itertools import combinations
from math import comb, inf, prod
from typing import NamedTuple

import numpy as np
import oracle
import pytest

import pokeq
from pokeq.engine import Ask, answer
from pokeq.engine.counting import seating_of
from pokeq.engine.planner import ENGINES
from pokeq.running import Budget
from pokeq.spot import record_of

GAMES = ["holdem", "shortdeck-triton", "shortdeck-classic", "plo4", "plo5", "plo6"]
HI_LO_GAMES = ["plo4-hilo", "plo5-hilo", "plo6-hilo"]
GAMES += HI_LO_GAMES
BOARD_SIZES = [0, 1, 2, 3, 3, 3, 4, 4, 5, 5]


class Case(NamedTuple):
    game: str
    seats: list
    board: tuple
    dead: tuple

    def spot(self):
        players = [
            pokeq.Range.from_combos(*map(list, zip(*seat, strict=True)), game=self.game)
            if isinstance(seat, list)
            else "".join(pokeq.format_cards(seat).split()) + "?" * (self.hole_count - len(seat))
            for seat in self.seats
        ]
        return pokeq.Spot(players, board=self.board, dead=self.dead, game=self.game)

    @property
    def hole_count(self):
        return oracle.RULES[self.game].hole_count

    def solve(self):
        return oracle.solve(self.game, self.seats, self.board, self.dead)


def random_case(rng, game, board_size=None, varying=None, seats=None, work=1500, tiny=False):
    """A spot of about `work` deals at most: dead cards keep it small enough for the oracle.

    Decks lean towards a few suits or ranks, where flushes, full houses and ties are common.
    In hi-lo they lean towards low cards.
    """
    rules = oracle.RULES[game]
    size = rules.hole_count
    while True:
        deck = _leaning_deck(rng, range(4 * rules.lowest_rank, 52), rules.hi_lo)
        board_count = rng.choice(BOARD_SIZES) if board_size is None else board_size
        count = seats or rng.choice([2, 2, 3, 3, 4, 6, 10])
        open_seats = min(rng.choice([0, 1, 2, 3, 4]), count) if varying is None else varying
        count = max(count, open_seats)
        missing = [rng.choice([0, 0, 0, 1, size]) for _ in range(open_seats)]  # 0: a range
        known_counts = [size] * (count - open_seats) + [size - gap for gap in missing if gap]
        live_count = sum(gap or size for gap in missing) + 5 - board_count + rng.randint(0, 14)
        if board_count + sum(known_counts) + live_count > len(deck):
            continue
        board, *known, live = (_take(deck, n) for n in [board_count, *known_counts, live_count])
        ranges = [_range(rng, live + board[:1], size, tiny) for gap in missing if not gap]
        deals = prod(map(len, ranges)) * prod(comb(live_count, gap) for gap in missing)
        deals *= comb(live_count - sum(gap or size for gap in missing), 5 - board_count)
        if deals <= work:
            players = known + ranges
            rng.shuffle(players)
            return Case(game, players, board, tuple(deck))


def crowded_case(rng):
    """Hold'em ranges over barely enough cards, with weights many powers of ten apart."""
    seats, deck = rng.choice([2, 3, 3, 4, 5, 6]), rng.sample(range(52), 52)
    hands = list(combinations(deck[5 : 5 + 2 * seats + rng.choice([0, 1, 2, 4, 8])], 2))
    powers = rng.choice([[0, 2, 4], [0, 3, 3, 6], [0, 8, 16, 30], range(13)])
    ranges = [
        [(hand, 0.1 ** rng.choice(powers)) for hand in rng.sample(hands, min(len(hands), size))]
        for size in rng.choices([2, 4, 8, 14], k=seats)
    ]
    return Case("holdem", ranges, tuple(deck[: rng.choice([0, 3, 4, 5, 5])]), ())


def _leaning_deck(rng, cards, hi_lo):
    by_suit, by_rank = rng.choice([(0, 0), (1, 0), (2, 0), (0, 1), (1, 1)])
    suits, middle = [rng.random() for _ in range(4)], rng.randrange(13)
    if hi_lo and (by_height := rng.choice([0, 0.5, 1, 2])):
        return sorted(
            cards, key=lambda card: rng.random() + by_height * ((card // 4 + 1) % 13) / 13
        )
    return sorted(
        cards,
        key=lambda card: (
            rng.random() + by_suit * suits[card % 4] + by_rank * abs(card // 4 - middle) / 5
        ),
    )


def _take(deck, count):
    taken = tuple(deck[:count])
    del deck[:count]
    return taken


def _range(rng, cards, size, tiny):
    hands = list(combinations(cards, size))
    hands = rng.sample(hands, min(len(hands), rng.choice([1, 3, 8, 20, 60])))
    kind = rng.choice(["equal", "mixed"])
    if tiny:
        return [(hand, rng.choice([1, 0.3, 1e-8, 1e-16, 1e-30])) for hand in hands]
    return [(hand, 1 if kind == "equal" else rng.uniform(0.01, 1)) for hand in hands]


def applies(name, spot, ask=Ask.EQUITY, seat=0):
    seating = seating_of(record_of(spot), ask, seat)
    return seating.kind in ENGINES[name].serves and ENGINES[name].cost(seating) < inf


def estimate_of(spot, ask=Ask.EQUITY, *, method="auto", samples=None, seed=None):
    options = Budget(method, None, samples, None, seed, None, None)
    return answer(spot, options, lambda _, estimate: estimate, ask)


def close(expected):
    return pytest.approx(np.array(expected), abs=1e-9, rel=0)


def check_against_oracle(case, solution, engine):
    """Compare every exact figure that the forced engine can give. Returns how many questions."""
    spot = case.spot()
    checks = [(Ask.EQUITY, 0, _check_equity), (Ask.CATEGORIES, 0, _check_chances)]
    checks += [(Ask.HANDS, seat, _check_hands) for seat in range(len(case.seats))]
    if len(case.board) in (3, 4):
        checks.append((Ask.NEXT_CARDS, 0, _check_next_cards))
    checks = [check for check in checks if applies(engine, spot, *check[:2])]
    for _, seat, check in checks:
        check(spot, solution, seat)
    return len(checks)


def _check_equity(spot, solution, _):
    result = pokeq.equity(spot, method="exact")
    assert [result.equity, result.win, result.tie] == close(solution[:3])
    assert result.deals == solution.deals
    assert estimate_of(spot, method="exact").low_equity == close(solution.low_equity)


def _check_chances(spot, solution, _):
    chances = estimate_of(spot, Ask.CATEGORIES, method="exact").detail.value
    assert chances[:, :9] == close(solution.categories)
    assert chances[:, 9:].sum(axis=1) == close(solution.low)


def _check_next_cards(spot, solution, _):
    result = pokeq.next_cards(spot, method="exact")
    assert np.flatnonzero(~np.isnan(result.equity[:, 0])).tolist() == sorted(solution.next_cards)
    assert result.deals == solution.deals
    for card, (probability, equities) in solution.next_cards.items():
        assert [result.probability[card], *result.equity[card]] == close([probability, *equities])


def _check_hands(spot, solution, seat):
    result = pokeq.combo_equity(spot, seat, method="exact")
    hands = [tuple(sorted(hand)) for hand in result.combos.tolist()]
    assert sorted(hands) == sorted(solution.hands[seat])
    expected = [solution.hands[seat][hand] for hand in hands]
    assert np.column_stack([result.probability, result.equity]) == close(expected)


def random_rows(game, count, width):
    """Rows of distinct cards of the game."""
    decks = np.tile(np.array(oracle.deck(game), np.uint8), (count, 1))
    return np.random.default_rng(width).permuted(decks, axis=1)[:, :width].copy()
