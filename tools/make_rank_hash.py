"""Search for the perfect hash of rank patterns, and write it to src/pokeq/data.

Each rank has a 32-bit key, and a hand's key is the sum of its cards'. The top bits choose a bucket;
the low bits, XORed with the bucket's offset, are the hand's slot.
"""

from itertools import combinations_with_replacement, count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

BUCKET_BITS = 13
SLOT_BITS = 17
DATA = Path(__file__).parents[1] / "src" / "pokeq" / "data"


def rank_counts() -> NDArray[np.uint32]:
    """How many of each rank, for every hand of five to seven cards."""
    hands = (hand for size in (5, 6, 7) for hand in combinations_with_replacement(range(13), size))
    counts = np.array([[hand.count(rank) for rank in range(13)] for hand in hands], np.uint32)
    return counts[counts.max(axis=1) <= 4]


def keys_for(seed: int) -> NDArray[np.uint32]:
    return (np.random.PCG64(seed).random_raw(13) >> 32).astype(np.uint32)


def offsets_for(keys: NDArray[np.uint32], counts: NDArray[np.uint32]) -> NDArray[np.uint16] | None:
    """Fit the buckets into the table, fullest first; None if these keys don't allow it."""
    sums = counts @ keys
    buckets, slots = sums >> (32 - BUCKET_BITS), sums % (1 << SLOT_BITS)
    if len(np.unique(buckets << SLOT_BITS | slots)) < len(sums):
        return None
    taken = np.zeros(1 << SLOT_BITS, bool)
    offsets = np.zeros(1 << BUCKET_BITS, np.uint16)
    for bucket in np.argsort(-np.bincount(buckets), kind="stable"):
        members = slots[buckets == bucket]
        fitting = np.arange(1 << 16, dtype=np.uint32)
        for slot in members:
            fitting = fitting[~taken[fitting ^ slot]]
        if not len(fitting):
            return None
        offsets[bucket] = fitting[0]
        taken[members ^ fitting[0]] = True
    return offsets


def main() -> None:
    counts = rank_counts()
    for seed in count():
        keys = keys_for(seed)
        offsets = offsets_for(keys, counts)
        if offsets is not None:
            np.save(DATA / "rank_keys.npy", keys)
            np.save(DATA / "rank_offsets.npy", offsets)
            print(f"seed {seed} gives each of {len(counts)} patterns its own slot")
            return


if __name__ == "__main__":
    main()
