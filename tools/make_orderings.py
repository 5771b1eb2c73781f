"""Make src/pokeq/data/orderings-*.npz: every game's starting hands, ordered by all-in equity.

    python tools/make_orderings.py FOLDER [GAME ...]      (default: all)

A shipped ordering must never be replaced, since it is what users' stored percentages mean. This
records how each was made, and adds the file of a new game to the folder. It needs numba.

Two-card games ask `pokeq.equity`: exactly against one hand, and against three until neighbouring
classes part. Omaha has too many classes to sample one by one, so all of them meet the same seeded
deals. A hand wins if any of its pairs does, so with one bit a deal for each pair of cards, 64
showdowns cost a few ORs and a bit count. In hi-lo, deals are played in turn for the high half and
for the low half.
"""

import sys
import zlib
from functools import cache
from itertools import combinations_with_replacement, permutations, product
from pathlib import Path

import numba
import numpy as np
from numpy.typing import NDArray

import pokeq
from pokeq.games import GAMES, Game
from pokeq.ranges.classes import classes_of

OPPONENTS = {"vs1": 1, "vs3": 3}
FIRST_SAMPLES, MOST_SAMPLES = 4_000_000, 1_024_000_000
OMAHA_DEALS = {
    "plo4": {"vs1": 2**24, "vs3": 2**26},
    "plo5": {"vs1": 2**24, "vs3": 2**26},
    "plo6": {"vs1": 2**24, "vs3": 2**25},
    "plo4-hilo": {"vs1": 2**23, "vs3": 2**25},
    "plo5-hilo": {"vs1": 2**23, "vs3": 3 * 2**24},
    "plo6-hilo": {"vs1": 2**23, "vs3": 2**25},
}
LEVELS = 4000  # Of a six-card class's equity: rounding to one adds little to the sample's error.
BLOCK = 4096  # Deals whose bits fit the processor's cache.
WORDS = BLOCK // 64
UNSUITED, SUITED, LOW = range(3)
RANK_PAIRS = 96  # The 91 pairs of ranks, padded to whole vectors.
NEVER = 2**16 - 1  # A value that no hand reaches.

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Values = NDArray[np.uint16]
Bits = NDArray[np.uint64]


def representatives(game: Game) -> tuple[Ints, Ints]:
    """The numbers of the game's classes, and one hand of each."""
    classes = classes_of(game.hole_count)
    hands = np.array([classes.example(number) for number in range(len(classes.rows))])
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


@numba.njit
def pair_row(one: int, other: int) -> int:
    high, low = max(one, other), min(one, other)
    return high * (high - 1) // 2 + low


@numba.njit
def rank_pair(one: int, other: int) -> int:
    return pair_row(max(one, other) + 1, min(one, other))


def low_value(ranks: tuple[int, ...]) -> int:
    """Over 1 for a low, and more for a better one; else 0."""
    from_ace = {(rank + 1) % 13 for rank in ranks}
    is_low = len(from_ace) == 5 and max(from_ace) < 8
    return 256 - sum(1 << place for place in from_ace) if is_low else 0


@cache
def value_table() -> Values:
    """`[three board ranks][UNSUITED, SUITED or LOW][pair of hole ranks]`."""
    table = np.zeros((13, 13, 13, 3, RANK_PAIRS), np.uint16)
    for ranks in combinations_with_replacement(range(13), 5):
        if ranks[0] == ranks[-1]:
            continue
        unsuited = pokeq.evaluate([4 * rank + at % 4 for at, rank in enumerate(ranks)])
        suited = pokeq.evaluate([4 * rank for rank in ranks]) if len(set(ranks)) == 5 else 0
        values = np.array([unsuited, suited, low_value(ranks)])
        for a, b, c, one, other in set(permutations(ranks)):
            table[a, b, c, :, rank_pair(one, other)] = values
    return table


@numba.njit
def read_board(cards: Ints, table: Values, values: Values) -> int:
    """Fill `values` with the best of each kind and pair of ranks. Returns the flush suit, or -1."""
    values[:] = 0
    flush_suit = -1
    for c in range(2, 5):
        for b in range(1, c):
            for a in range(b):
                rows = table[cards[a] >> 2, cards[b] >> 2, cards[c] >> 2]
                is_suited = cards[a] & 3 == cards[b] & 3 == cards[c] & 3
                flush_suit = cards[a] & 3 if is_suited else flush_suit
                for kind in range(3):
                    for pair in range(RANK_PAIRS if is_suited or kind != SUITED else 0):
                        values[kind, pair] = max(values[kind, pair], rows[kind, pair])
    return flush_suit


@numba.njit
def value_to_win(cards: Ints, size: int, values: Values, kind: int, suit: int, lot: float) -> int:
    """The least that beats the hands after the board. A tie is won by lot, as often as shared."""
    best = holders = 0
    for start in range(5, len(cards), size):
        value = 0
        for second in range(start + 1, start + size):
            for first in range(start, second):
                pair = rank_pair(cards[first] >> 2, cards[second] >> 2)
                is_suited = (cards[first] & 3 == suit) & (cards[second] & 3 == suit)
                value = max(value, int(values[kind, pair]), values[SUITED, pair] * is_suited)
        holders = 1 if value > best else holders + (value == best)
        best = max(best, value)
    return best + (lot * (holders + 1) >= 1)


@numba.njit
def deal_bits(deals: Ints, lots: Floats, table: Values, size: int, hilo: bool) -> tuple[Bits, Bits]:
    """With a bit for each deal: where each pair of ranks wins, and where each card is not dealt.

    The wins are `[a flush's suit, or 4 for any suits][pair of ranks]`.
    """
    values = np.zeros((3, RANK_PAIRS), np.uint16)
    wins = np.zeros((len(deals) // 16, 5, RANK_PAIRS), np.uint16)
    dealt = np.zeros((len(deals) // 16, 52), np.uint16)
    for at, cards in enumerate(deals):
        suit = read_board(cards, table, values)
        high, low = value_to_win(cards, size, values, UNSUITED, suit, lots[at]), NEVER
        if hilo and at % 2:
            low = max(value_to_win(cards, size, values, LOW, -1, lots[at]), 1)
            high = NEVER if low > 1 else high  # With no low out, the high takes this half too.
        bit, word = np.uint16(1 << at % 16), wins[at // 16]
        for kind, row, needed in ((UNSUITED, 4, high), (LOW, 4, low), (SUITED, suit % 4, high)):
            for pair in range(RANK_PAIRS):
                word[row, pair] |= bit if values[kind, pair] >= np.uint16(needed) else np.uint16(0)
        for card in cards:
            dealt[at // 16, card] |= bit
    return wins.transpose(1, 2, 0).copy().view(np.uint64), ~dealt.T.copy().view(np.uint64)


@numba.njit
def by_pair_of_cards(wins: Bits) -> Bits:
    """`deal_bits`' wins, with a row for each row of `COMBOS`."""
    rows = np.empty((1326, wins.shape[2]), np.uint64)
    for high in range(52):
        for low in range(high):
            pair, suit = rank_pair(high >> 2, low >> 2), low & 3 if low & 3 == high & 3 else 4
            for i in range(rows.shape[1]):
                rows[pair_row(high, low), i] = wins[4, pair, i] | wins[suit, pair, i]
    return rows


@numba.extending.intrinsic
def bit_count(context: object, word: object) -> object:
    return word(word), lambda context, builder, signature, values: builder.ctpop(values[0])


def pairs_by_place(hands: Ints) -> Values:
    """`[hand, place]`: its card's pair with each earlier one, padded to five, then the card."""
    rows = np.zeros((*hands.shape, 6), np.uint16)
    rows[:, :, 5] = hands
    for place, earlier in product(range(1, hands.shape[1]), range(5)):
        low, high = np.sort(hands[:, [min(earlier, place - 1), place]]).T
        rows[:, place, earlier] = high * (high - 1) // 2 + low
    return rows


def aligned(rows: int) -> Bits:
    """Rows of zeros that start on cache lines, which doubles the speed of wide vectors."""
    room = np.zeros(rows * WORDS + 8, np.uint64)
    return room[-room.ctypes.data // 8 % 8 :][: rows * WORDS].reshape(rows, WORDS)


@numba.njit
def tally(hands: Values, wins: Bits, free: Bits, best: Bits, live: Bits, counts: Bits) -> None:
    """Add each hand's wins, and its showdowns 32 bits higher. Sorted hands share the most work.

    `best` and `live` are room for where the cards up to each place win, and are not dealt.
    """
    last = hands.shape[1] - 1
    for at in range(len(hands)):
        shared = 0
        while at and shared < last and hands[at, shared, 5] == hands[at - 1, shared, 5]:
            shared += 1
        for i in range(0 if shared else WORDS):
            live[0, i] = free[hands[at, 0, 5], i]
        for place in range(max(shared, 1), last):
            a, b, c = hands[at, place, 0], hands[at, place, 1], hands[at, place, 2]
            d, card = hands[at, place, 3], hands[at, place, 5]
            for i in range(WORDS):
                won = wins[a, i] | wins[b, i] | wins[c, i] | wins[d, i]
                best[place, i] = best[place - 1, i] | won
            for i in range(WORDS):
                live[place, i] = live[place - 1, i] & free[card, i]
        a, b, c = hands[at, last, 0], hands[at, last, 1], hands[at, last, 2]
        d, e, card = hands[at, last, 3], hands[at, last, 4], hands[at, last, 5]
        total = np.uint64(0)
        for i in range(WORDS):
            played = live[last - 1, i] & free[card, i]
            won = best[last - 1, i] | wins[a, i] | wins[b, i] | wins[c, i] | wins[d, i] | wins[e, i]
            total += bit_count(won & played) + (bit_count(played) << np.uint64(32))
        counts[at] += total


def omaha_counts(hands: Ints, opponents: int, deals: int, seed: int, hilo: bool = False) -> Ints:
    """The counts `[half of the deals, wins or showdowns, hand]`."""
    rng, table, size = np.random.default_rng(seed), value_table(), hands.shape[1]
    decks = np.tile(np.arange(52), (BLOCK, 1))
    order = np.lexsort(hands.T[::-1])
    in_order, counts = pairs_by_place(hands[order]), np.zeros((2, len(hands)), np.uint64)
    wins, free, best, live = map(aligned, (1326, 52, size, size))
    for block in range(deals // BLOCK):
        cards = rng.permuted(decks, axis=1)[:, : 5 + opponents * size].copy()
        by_ranks, free[:] = deal_bits(cards, rng.random(BLOCK), table, size, hilo)
        wins[:] = by_pair_of_cards(by_ranks)
        tally(in_order, wins, free, best, live, counts[block % 2])
    played, won = np.divmod(counts[:, order.argsort()].astype(np.intp), 2**32)
    return np.stack([won, played], axis=1)


def standings(equity: Floats, sizes: Ints) -> Floats:
    """Each class's midpoint in the order, as a percentage of all hands."""
    order = np.argsort(-equity, kind="stable")
    midpoints = np.empty(len(equity))
    midpoints[order] = 100 * (sizes[order].cumsum() - sizes[order] / 2) / sizes.sum()
    return midpoints


def omaha_equities(hands: Ints, game: Game, order: str, seed: int) -> tuple[Floats, str]:
    """Sampled equities, and their errors in words."""
    halves = omaha_counts(hands, OPPONENTS[order], OMAHA_DEALS[game.name][order], seed, game.hi_lo)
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


def packed_levels(equity: Floats) -> NDArray[np.uint8]:
    """What `unpacked_levels` reads. Like hands have like levels, so the differences compress."""
    levels = np.rint(LEVELS * equity).astype(np.int16)
    tables = (np.diff(levels[numbers], axis=0, prepend=0) for numbers in classes_of(6).by_shape())
    steps = np.concatenate([np.diff(table, prepend=0).ravel() for table in tables])
    folded = 2 * np.abs(steps) - (steps < 0)
    return np.array([folded & 255, folded >> 8], np.uint8)


def make(game: Game, order: str) -> NDArray[np.uint32 | np.uint8]:
    """The numbers of the game's classes, best first; or with six cards, their levels."""
    name = f"{game.name}-{order}"
    seed = zlib.crc32(name.encode())
    numbers, hands = representatives(game)
    if game.two_plus_three:
        equity, report = omaha_equities(hands, game, order, seed)
    elif order == "vs1":
        equity, report = exact_equities(hands, game), "exact"
    else:
        equity, error = parted_equities(hands, game, seed)
        gaps = [f"{b - a:.6f}" for a, b in equity[close_neighbours(equity, error)]]
        report = f"standard error at most {error.max():.5f}; neighbours not parted: {gaps}"
    print(f"{name}: {len(numbers):,} classes, {report}", flush=True)
    if game.hole_count == 6:
        return packed_levels(equity)
    return numbers[np.argsort(-equity, kind="stable")].astype(np.uint32)


def main(folder: Path, names: list[str]) -> None:
    """Add to the folder each of the named games that it lacks."""
    for game in GAMES:
        path = folder / f"orderings-{game.name}.npz"
        if not path.exists() and (game.name in names or not names):
            np.savez_compressed(path, **{order: make(game, order) for order in OPPONENTS})


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
