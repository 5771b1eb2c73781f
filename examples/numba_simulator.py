"""Deal six-handed showdowns in compiled code, to see what it takes to win one."""

import numba
import numpy as np

import pokeq
import pokeq.numba

SEATS = 6


@numba.njit(parallel=True, cache=True)
def winning_ranks(tables: int, deals: int) -> np.ndarray:
    best = np.zeros((tables, deals), np.uint16)
    for table in numba.prange(tables):
        deck = np.arange(52, dtype=np.uint8)
        for deal in range(deals):
            for at in range(5 + 2 * SEATS):
                other = np.random.randint(at, 52)
                deck[at], deck[other] = deck[other], deck[at]
            for at in range(5, 5 + 2 * SEATS, 2):
                rank = pokeq.evaluate(deck[at : at + 2], deck[:5], game="holdem")
                best[table, deal] = max(best[table, deal], rank)
    return best


def main() -> None:
    categories = pokeq.category(winning_ranks(100, 10_000))
    for category in pokeq.Category:
        print(f"{category:16} {np.mean(categories == category):6.1%}")


if __name__ == "__main__":
    main()
