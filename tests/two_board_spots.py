"""Seeded spots with two boards, and how often their samples' intervals hold the exact figures."""

import random
from math import comb, prod
from typing import NamedTuple

import numpy as np
import oracle
from random_spots import BOARD_SIZES, Case, random_case

import pokeq


class TwoBoardCase(NamedTuple):
    one: Case  # whose dead cards include the second board's own
    second: tuple

    @property
    def dead(self):
        return tuple(card for card in self.one.dead if card not in self.second)

    def spot(self):
        players = [
            player if isinstance(player, pokeq.Range) else list(player)
            for player in self.one.spot().players
        ]
        cards = {"board": self.one.board, "second_board": self.second, "dead": self.dead}
        return pokeq.Spot(players, game=self.one.game, **cards)

    def arguments(self):
        return self.one.game, self.one.seats, self.one.board, self.second, self.dead


def two_board_case(rng, game, shared, varying=None, work=2000):
    """The boards begin with `shared` cards, and there are at most about `work` deals."""
    sizes = [size for size in BOARD_SIZES if size >= shared]
    while True:
        first, second = rng.choice(sizes), rng.choice(sizes)
        one = random_case(rng, game, first, varying, work=work)
        own, revived = second - shared, rng.randint(0, 5 - second)
        if len(one.dead) < own + revived:
            continue
        board = one.board[:shared] + one.dead[:own]
        one = one._replace(dead=one.dead[: len(one.dead) - revived])
        known = [seat for seat in one.seats if isinstance(seat, tuple)]
        free = len(oracle.deck(game)) - len(one.dead) - first
        stub = free - len(one.seats) * one.hole_count - (5 - first)
        deals = comb(stub + 5 - first, 5 - first) * comb(stub, 5 - second)
        deals *= prod(comb(free - sum(map(len, known)), one.hole_count - len(s)) for s in known)
        deals *= prod(len(seat) for seat in one.seats if isinstance(seat, list))
        if 0 < deals <= work:
            return TwoBoardCase(one, board)


def dealt_spots(game, count, work):
    """Spots with some chance in them, of every length of shared beginning."""
    rng = random.Random(f"two boards {game}")
    while count:
        case = two_board_case(rng, game, rng.choice([0, 0, 0, 1, 2, 3, 3, 4]), work=work)
        try:
            spot = case.spot()
        except pokeq.PokeqError:  # its ranges leave no deal
            continue
        if pokeq.equity(spot, method="exact").deals > 20:
            count -= 1
            yield spot


def coverage(spot, stop, seeds):
    """`[figure, seat]`, for equity, scoops, parts and the equity on each board."""

    def figures(result, names):
        return np.vstack([np.array(getattr(result, name)).T for name in names])

    names = "equity", "win", "tie", "board_equity"
    truth, covered = figures(pokeq.equity(spot, method="exact"), names), 0
    for seed in seeds:
        result = pokeq.equity(spot, method="sample", seed=seed, threads=1, **stop)
        margins = figures(result, ("margin", "win_margin", "tie_margin", "board_margin"))
        covered += abs(truth - figures(result, names)) <= margins
    return covered / len(seeds)


def coverage_by_hand(spot, seat, stop, seeds):
    """The share of the hands' intervals that hold their exact equities."""
    exact = pokeq.combo_equity(spot, seat, method="exact")
    truth = dict(zip(map(bytes, exact.combos), exact.equity, strict=True))
    hands = []
    for seed in seeds:
        result = pokeq.combo_equity(spot, seat, method="sample", seed=seed, threads=1, **stop)
        drawn = result.probability > 0
        errors = abs(result.equity[drawn] - [truth[bytes(hand)] for hand in result.combos[drawn]])
        hands.append(np.mean(errors <= result.margin[drawn]))
    return np.mean(hands)
