"""How often a range makes each hand and draw, over every flop."""

from math import comb

import numpy as np

from pokeq._core.model.question import Ask
from pokeq._core.model.seating import Seating
from pokeq._core.ranking.breakdown import add_by_board
from pokeq._core.rows.flop_odds import canonical_flops
from pokeq.cards import mask_of
from pokeq.engine.budget import Budget, Progress
from pokeq.engine.runner import Runner
from pokeq.errors import LimitError, RangeError
from pokeq.ranges.breakdown import CLASS_BITS, class_names
from pokeq.ranges.hand_list import HandList
from pokeq.rulesets import ruleset_of

# Pairs of a hand and a flop. Each takes about ten nanoseconds.
MOST_PAIRS = 50_000_000_000
_SHARD_PAIRS, _PAIRS_A_FLOP = 200_000, 500  # the second stands for reading the flop
_ONE_SUIT = 0x1111111111111


def flop_shares(hands: HandList, dead: tuple[int, ...], budget: Budget) -> dict[str, float]:
    """The chance of each class. Every live hand sees as many flops, so its weight alone counts."""
    game, ruleset = hands.game, ruleset_of(hands.game)
    live = hands.masks & np.uint64(mask_of(dead)) == 0
    masks, weights = hands.masks[live], hands.weights[live]
    flops_a_hand = comb(max(len(game.deck) - len(dead) - game.hole_count, 0), 3)
    if not len(masks):
        raise RangeError("the range has no live hand, so it has no shares")
    if not flops_a_hand:
        raise RangeError("the dead cards leave too few for a flop")
    seating = Seating(ruleset, [hands], (), dead, Ask.EQUITY, 0)
    flops, sizes = np.unique(canonical_flops(seating), return_counts=True)
    if len(masks) * len(flops) > MOST_PAIRS:
        raise LimitError(
            f"{len(masks):,} hands on {len(flops):,} different flops are too many to count: "
            f"narrow the range to {MOST_PAIRS // len(flops):,} hands, or give a board"
        )
    rank_counts = sum(masks >> np.uint64(suit) & np.uint64(_ONE_SUIT) for suit in range(4))
    by_ranks = np.argsort(rank_counts, kind="stable")
    masks, weights = masks[by_ranks], weights[by_ranks] / weights.max()
    step = max(_SHARD_PAIRS // (len(masks) + _PAIRS_A_FLOP), 1)
    sums = np.zeros((len(flops), len(CLASS_BITS)))

    def count(shard: int) -> None:
        some = slice(shard * step, (shard + 1) * step)
        add_by_board(ruleset, masks, weights, flops[some], game.hi_lo, sums[some])

    runner = Runner(count, lambda _: False, budget, -(-len(flops) // step))
    runner.finish(lambda: Progress(runner.merged / runner.count, None))
    shares = (sums * sizes[:, None]).sum(axis=0) / (weights.sum() * flops_a_hand)
    return {name: min(float(shares[CLASS_BITS[name]]), 1.0) for name in class_names(game)}
