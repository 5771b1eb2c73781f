"""Every hand's equity histogram on each of the 1,755 different flops, worked out on Dask."""

import argparse
from itertools import combinations, permutations

import numpy as np
from distributed import Client, as_completed

import pokeq

BINS = 20


def distinct_flops() -> list[tuple[int, ...]]:
    """One flop for each set that differ only in the names of the suits."""
    flops = np.array(list(combinations(range(52), 3)))
    renamed = [flops // 4 * 4 + np.array(suits)[flops % 4] for suits in permutations(range(4))]
    masks = (1 << np.array(renamed, np.int64)).sum(axis=2).min(axis=0)
    return list(map(tuple, flops[np.unique(masks, return_index=True)[1]].tolist()))


def histograms(flop: tuple[int, ...]) -> np.ndarray:
    return pokeq.hand_strength(flop, bins=BINS, threads=1).histogram.astype(np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", help="the .npy file to write: [flop, hand, bin]")
    parser.add_argument("--scheduler", help="a cluster's address; by default, this machine")
    parser.add_argument("--first", type=int, metavar="N", help="stop after this many flops")
    args = parser.parse_args()

    flops = distinct_flops()[: args.first]
    table = np.lib.format.open_memmap(args.out, "w+", np.float32, (len(flops), 1326, BINS))
    with Client(args.scheduler) if args.scheduler else Client(dashboard_address=None) as client:
        rows = {future: row for row, future in enumerate(client.map(histograms, flops))}
        for future, found in as_completed(rows, with_results=True):
            table[rows.pop(future)] = found
    table.flush()
    print(f"Wrote {len(flops):,} flops to {args.out}")


if __name__ == "__main__":
    main()
