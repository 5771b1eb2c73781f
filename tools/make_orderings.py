"""Make src/pokeq/data/orderings.npz: every game's starting hands, ordered by all-in equity.

    python tools/make_orderings.py OUT.npz [NAME ...]      (names such as plo4-vs3; default: all)

The shipped file must never be replaced, since it is what users' stored percentages mean. This
records how it was made, and adds the orderings of a new game to an existing file. It needs numba.

Two-card games ask `pokeq.equity`: exactly against one hand, and against three until neighbouring
classes part. Omaha has too many classes to sample one by one, so all of them meet the same seeded
deals. A hand wins if any of its pairs does, so with one bit a deal for each pair of cards, 64
showdowns cost a few ORs and a bit count.
"""

import sys
import zlib
from functools import cache
from itertools import combinations
from pathlib import Path

import numba
import numpy as np
from numpy.typing import NDArray

import pokeq
from pokeq.games import GAMES, Game
from pokeq.ranges.grid import grid_of
from pokeq.ranges.orderings import classes_of
from pokeq.ranges.universe import all_masks, rows_of

OPPONENTS = {"vs1": 1, "vs3": 3}
FIRST_SAMPLES, MOST_SAMPLES = 4_000_000, 1_024_000_000
OMAHA_DEALS = {"plo4-vs1": 2**24, "plo4-vs3": 2**26, "plo5-vs1": 2**24, "plo5-vs3": 2**26}
BLOCK = 4096  # Deals whose bits fit the processor's cache.

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]


def representatives(game: Game) -> tuple[Ints, Ints]:
    """The numbers of the game's classes, and one hand of each."""
    classes, grid = classes_of(game.hole_count), grid_of(game.hole_count)
    cells = zip(classes.rows.tolist(), classes.columns.tolist(), strict=True)
    hands = np.array([grid.cards(row, bits.bit_length() - 1) for row, bits in cells])
    numbers = np.flatnonzero(hands.min(axis=1) >= game.deck.start)
    return numbers, hands[numbers]


def exact_equities(hands: Ints, game: Game) -> Floats:
    """Each two-card hand's equity against one random hand."""
    results = (pokeq.equity([hand, "random"], game=game.name, method="exact") for hand in hands)
    return np.array([result.equity[0] for result in results])


def parted_equities(hands: Ints, game: Game, seed: int) -> tuple[Floats, Floats]:
    """Equities against three hands, and their errors. Close neighbours get more samples."""
    equity, error = np.zeros((2, len(hands)))
    close, samples = np.arange(len(hands)), FIRST_SAMPLES
    while len(close) and samples <= MOST_SAMPLES:
        for at in close.tolist():
            players = [hands[at], "random", "random", "random"]
            own_seed = seed + samples + at
            result = pokeq.equity(
                players, game=game.name, samples=samples, seed=own_seed, threads=1
            )
            equity[at], error[at] = result.equity[0], result.stderr[0]
        pairs = close_neighbours(equity, error)
        close, samples = np.unique(pairs), 4 * samples
    return equity, error


def close_neighbours(equity: Floats, error: Floats) -> Ints:
    """The pairs of neighbours in the order that are within three standard errors."""
    order = np.argsort(equity)
    pairs = np.column_stack([order[:-1], order[1:]])
    return pairs[np.diff(equity[order]) < 3 * np.hypot(*error[pairs].T)]


@cache
def rank_table() -> NDArray[np.uint16]:
    """The rank of each three board cards with each row of `COMBOS`; 0 where they share a card."""
    ranks = np.fromiter(map(pokeq.evaluate, combinations(range(51, -1, -1), 5)), np.uint16)[::-1]
    pairs = all_masks(2)
    table = np.zeros((len(all_masks(3)), len(pairs)), np.uint16)
    for row, triple in enumerate(all_masks(3)):
        apart = pairs & triple == 0
        table[row, apart] = ranks[rows_of(pairs[apart] | triple, 5)]
    return table


@numba.njit
def pair_row(one: int, other: int) -> int:
    high, low = max(one, other), min(one, other)
    return high * (high - 1) // 2 + low


@numba.njit
def board_ranks(board: Ints, table: NDArray[np.uint16], ranks: NDArray[np.uint16]) -> None:
    """Fill `ranks` with each pair's best hand on a sorted board."""
    ranks[:] = 0
    for c in range(2, 5):
        for b in range(1, c):
            for a in range(b):
                high = board[c]
                row = table[high * (high - 1) * (high - 2) // 6 + pair_row(board[b], board[a])]
                for pair in range(len(ranks)):
                    ranks[pair] = max(ranks[pair], row[pair])


@numba.njit
def rank_to_win(opponents: Ints, ranks: NDArray[np.uint16], lot: float) -> int:
    """The least rank that takes the pot. A tie is won by lot, as often as it would be shared."""
    best = holders = 0
    for hand in opponents:
        rank = 0
        for second in range(1, len(hand)):
            for first in range(second):
                rank = max(rank, int(ranks[pair_row(hand[first], hand[second])]))
        holders = 1 if rank > best else holders + (rank == best)
        best = max(best, rank)
    return best + (lot * (holders + 1) >= 1)


@numba.njit
def deal_bits(
    deals: Ints, lots: Floats, table: NDArray[np.uint16], size: int
) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """With a bit for each deal: where each pair wins, and where each card is not yet dealt."""
    ranks = np.zeros(table.shape[1], np.uint16)
    wins = np.zeros((len(deals) // 16, len(ranks)), np.uint16)
    dealt = np.zeros((len(deals) // 16, 52), np.uint16)
    for at, cards in enumerate(deals):
        board_ranks(np.sort(cards[:5]), table, ranks)
        needed = np.uint16(rank_to_win(cards[5:].copy().reshape(-1, size), ranks, lots[at]))
        bit, word = np.uint16(1 << at % 16), wins[at // 16]
        for pair in range(len(ranks)):
            word[pair] |= bit if ranks[pair] >= needed else np.uint16(0)
        for card in cards:
            dealt[at // 16, card] |= bit
    return wins.T.copy().view(np.uint64), ~dealt.T.copy().view(np.uint64)


@numba.extending.intrinsic
def bit_count(context: object, word: object) -> object:
    return word(word), lambda context, builder, signature, values: builder.ctpop(values[0])


@numba.njit
def tally(hands: Ints, wins: NDArray[np.uint64], free: NDArray[np.uint64], counts: Ints) -> None:
    """Add each hand's wins and showdowns. A four-card hand repeats its last card as the fifth."""
    for at, hand in enumerate(hands):
        a, b, c, d, e = hand[0], hand[1], hand[2], hand[3], hand[-1]
        ab, ac, bc = pair_row(a, b), pair_row(a, c), pair_row(b, c)
        ad, bd, cd = pair_row(a, d), pair_row(b, d), pair_row(c, d)
        ae, be, ce = pair_row(a, e), pair_row(b, e), pair_row(c, e)
        de = pair_row(d, e) if d != e else ab
        won = played = np.uint64(0)
        for i in range(wins.shape[1]):
            live = free[a, i] & free[b, i] & free[c, i] & free[d, i] & free[e, i]
            best = wins[ab, i] | wins[ac, i] | wins[bc, i] | wins[ad, i] | wins[bd, i]
            best |= wins[cd, i] | wins[ae, i] | wins[be, i] | wins[ce, i] | wins[de, i]
            won += bit_count(best & live)
            played += bit_count(live)
        counts[0, at] += won
        counts[1, at] += played


def omaha_counts(hands: Ints, opponents: int, deals: int, seed: int) -> Ints:
    """The counts `[half of the deals, wins or showdowns, hand]`."""
    rng, table, size = np.random.default_rng(seed), rank_table(), hands.shape[1]
    decks = np.tile(np.arange(52), (BLOCK, 1))
    counts = np.zeros((2, 2, len(hands)), np.intp)
    for block in range(deals // BLOCK):
        cards = rng.permuted(decks, axis=1)[:, : 5 + opponents * size].copy()
        tally(hands, *deal_bits(cards, rng.random(BLOCK), table, size), counts[block % 2])
    return counts


def standings(equity: Floats, sizes: Ints) -> Floats:
    """Each class's midpoint in the order, as a percentage of all hands."""
    order = np.argsort(-equity, kind="stable")
    midpoints = np.empty(len(equity))
    midpoints[order] = 100 * (sizes[order].cumsum() - sizes[order] / 2) / sizes.sum()
    return midpoints


def omaha_equities(hands: Ints, name: str, seed: int) -> tuple[Floats, str]:
    """Sampled equities, and their errors in words."""
    halves = omaha_counts(hands, OPPONENTS[name[-3:]], OMAHA_DEALS[name], seed)
    won, played = halves.sum(axis=0)
    equity = won / played
    error = np.sqrt(equity * (1 - equity) / played).max()
    sizes = classes_of(hands.shape[1]).sizes
    one, other = (standings(won / played, sizes) for won, played in halves)
    # Two halves differ by twice the error of their mean.
    squares, top = ((one - other) / 2) ** 2, one + other < 2 * 15
    overall, at_top = (np.average(squares, weights=w) ** 0.5 for w in (sizes, sizes * top))
    return equity, (
        f"{played.min():,} or more showdowns a class, standard error at most {error:.5f}; "
        f"percentiles off by {overall:.2f} points (root mean square), {at_top:.2f} in the top 15%"
    )


def make(game: Game, order: str) -> NDArray[np.uint32]:
    """The numbers of the game's classes, best first."""
    name = f"{game.name}-{order}"
    seed = zlib.crc32(name.encode())
    numbers, hands = representatives(game)
    if game.two_plus_three:
        equity, report = omaha_equities(hands, name, seed)
    elif order == "vs1":
        equity, report = exact_equities(hands, game), "exact"
    else:
        equity, error = parted_equities(hands, game, seed)
        gaps = [f"{b - a:.6f}" for a, b in equity[close_neighbours(equity, error)]]
        report = f"standard error at most {error.max():.5f}; neighbours not parted: {gaps}"
    print(f"{name}: {len(numbers):,} classes, {report}", flush=True)
    return numbers[np.argsort(-equity, kind="stable")].astype(np.uint32)


def main(path: Path, names: list[str]) -> None:
    """Add to the file each of the named orderings that it lacks."""
    for game in GAMES:
        for order in OPPONENTS:
            name = f"{game.name}-{order}"
            stored = dict(np.load(path)) if path.exists() else {}
            if name not in stored and (name in names or not names):
                np.savez_compressed(path, **stored, **{name: make(game, order)})


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
