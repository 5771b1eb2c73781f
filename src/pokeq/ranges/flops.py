"""How often a range makes each hand and draw, over every flop."""

from math import ceil, comb

import numpy as np

from pokeq._core.model.question import Ask
from pokeq._core.model.seating import Seating
from pokeq._core.ranking.breakdown import add_by_board
from pokeq._core.rows.flop_odds import canonical_flops
from pokeq.errors import LimitError, RangeError
from pokeq.ranges.breakdown import CLASS_BITS, class_names
from pokeq.ranges.hand_list import HandList
from pokeq.ranges.universe import Hands
from pokeq.rulesets import ruleset_of
from pokeq.running import Budget, Progress, Runner

# Pairs of a hand and a flop. Each takes about ten nanoseconds.
MOST_PAIRS = 50_000_000_000
_SHARD_PAIRS, _PAIRS_A_FLOP = 200_000, 500  # the second stands for reading the flop
_HANDS_AT_ONCE = 2**19  # which keeps memory flat
_ONE_SUIT = np.uint64(0x1111111111111)


def flop_shares(hands: HandList, dead: tuple[int, ...], budget: Budget) -> dict[str, float]:
    """The chance of each class. Every live hand sees as many flops, so its weight alone counts."""
    game, ruleset, live = hands.game, ruleset_of(hands.game), hands.without(dead)
    flops_a_hand = comb(max(len(game.deck) - len(dead) - game.hole_count, 0), 3)
    if not len(live.masks):
        raise RangeError("the range has no live hand, so it has no shares")
    if not flops_a_hand:
        raise RangeError("the dead cards leave too few for a flop")
    alike = canonical_flops(Seating(ruleset, [live], (), dead, Ask.EQUITY, 0))
    flops, sizes = np.unique(alike, return_counts=True)
    if len(live.masks) * len(flops) > MOST_PAIRS:
        raise LimitError(
            f"{len(live.masks):,} hands on {len(flops):,} different flops are too many to count: "
            f"narrow the range to {MOST_PAIRS // len(flops):,} hands, or give a board"
        )
    sums, parts = np.zeros((len(flops), len(CLASS_BITS))), ceil(len(live.masks) / _HANDS_AT_ONCE)

    def add(part: int) -> None:
        masks, weights = _by_ranks(live, part, parts)
        step = max(_SHARD_PAIRS // (len(masks) + _PAIRS_A_FLOP), 1)

        def count(shard: int) -> None:
            some = slice(shard * step, (shard + 1) * step)
            add_by_board(ruleset, masks, weights, flops[some], game.hi_lo, sums[some])

        runner = Runner(count, lambda _: False, budget, ceil(len(flops) / step))
        runner.finish(lambda: Progress((part + runner.merged / runner.count) / parts, None))

    for part in range(parts):
        add(part)
    shares = (sums * sizes[:, None]).sum(axis=0) / (live.weights.sum() * flops_a_hand)
    return {name: min(float(shares[CLASS_BITS[name]]), 1.0) for name in class_names(game)}


def _by_ranks(hands: HandList, part: int, parts: int) -> Hands:
    """A part of the hands, with those of the same ranks together."""
    some = slice(part * len(hands.masks) // parts, (part + 1) * len(hands.masks) // parts)
    masks, weights = hands.masks[some], hands.weights[some]
    rank_counts = sum(masks >> np.uint64(suit) & _ONE_SUIT for suit in range(4))
    order = np.argsort(rank_counts, kind="stable")
    return masks[order], weights[order]
