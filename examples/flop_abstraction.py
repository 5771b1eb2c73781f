"""Put every hold'em hand and flop in a bucket of like equity histograms, with Dask's help.

A bot then finds its bucket as `np.load(out)[HANDS.index([*hole, *flop])]`.
"""

import argparse

import numpy as np
from distributed import Client, as_completed

import pokeq

BINS = 20
FLOPS, HANDS = pokeq.HandIndexer((3,)), pokeq.HandIndexer((2, 3))


def histograms(flop: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """The index of each class of hands on the flop, and its histogram."""
    strength = pokeq.hand_strength(flop, bins=BINS, threads=1)
    live = ~np.isnan(strength.mean)
    hands = np.hstack([pokeq.COMBOS[live], np.tile(flop, (live.sum(), 1))])
    indices, rows = np.unique(HANDS.index(hands), return_index=True)
    return indices, strength.histogram[live][rows].astype(np.float32)


def nearest(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    lengths, parts = (centres**2).sum(axis=1), np.array_split(points, 32)
    return np.concatenate([(lengths - 2 * part @ centres.T).argmin(axis=1) for part in parts])


def buckets_of(points: np.ndarray, weights: np.ndarray, count: int) -> np.ndarray:
    """k-means, fitted on a sample in which each class comes as often as it is dealt."""
    sample = np.random.default_rng(0).choice(points, 20_000, p=weights / weights.sum())
    centres = sample[:count].copy()
    for _ in range(30):
        buckets = nearest(sample, centres)
        for bucket in np.unique(buckets):
            centres[bucket] = sample[buckets == bucket].mean(axis=0)
    return nearest(points, centres[np.argsort(-centres.sum(axis=1))])  # the weakest first


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", help="the .npy file to write: a bucket by index, or -1 if skipped")
    parser.add_argument("--buckets", type=int, default=50)
    parser.add_argument("--scheduler", help="a cluster's address; by default, this machine")
    parser.add_argument("--first", type=int, metavar="N", help="stop after this many flops")
    args = parser.parse_args()

    flops = FLOPS.cards(np.arange(FLOPS.size)[: args.first]).tolist()
    # Summed up, histograms are close when little equity must move to turn one into the other.
    cumulative = np.zeros((HANDS.size, BINS), np.float32)
    with Client(args.scheduler) if args.scheduler else Client(dashboard_address=None) as client:
        for _, (indices, found) in as_completed(client.map(histograms, flops), with_results=True):
            cumulative[indices] = found.cumsum(axis=1)
    done, buckets = np.flatnonzero(cumulative[:, -1]), np.full(HANDS.size, -1, np.int16)
    buckets[done] = buckets_of(cumulative[done], HANDS.count(done), args.buckets)
    np.save(args.out, buckets)
    print(f"Put {len(done):,} of {HANDS.size:,} classes in {args.buckets} buckets")


if __name__ == "__main__":
    main()
