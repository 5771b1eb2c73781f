"""What the known hands have made so far, and the cards that would turn that round."""

from fractions import Fraction

from pokeq.cards.hand_names import BestHand, low_name
from pokeq.hands import best_hand, evaluate
from pokeq.spot import SpotRecord

# By out, the part of the pot that the made hand would then take.
OutShares = dict[int, Fraction]


def best_hands(spot: SpotRecord) -> tuple[BestHand | None, ...]:
    """By seat, the best hand so far: `None` before the flop, or without a whole known hand."""
    return tuple(
        best_hand(hand, spot.board, game=spot.game.name) if hand else None
        for hand in _hands_on_board(spot)
    )


def best_lows(spot: SpotRecord) -> list[str | None]:
    """By seat, the low so far, such as `"6-4-3-2-A"`: `None` where there is none to see."""
    lows = (
        hand and spot.game.hi_lo and evaluate(hand, spot.board, game=spot.game.name, low=True)
        for hand in _hands_on_board(spot)
    )
    return [low_name(low) if low else None for low in lows]


def hands_in_words(spot: SpotRecord) -> list[str]:
    """By seat, as in `"Two pair, aces and kings; no low"`, or else ""."""
    highs = ["" if hand is None else str(hand) for hand in best_hands(spot)]
    if not spot.game.hi_lo:
        return highs
    lows = (f"low {low}" if low else "no low" for low in best_lows(spot))
    return [high and f"{high}; {low}" for high, low in zip(highs, lows, strict=True)]


def hand_outs(spot: SpotRecord) -> list[OutShares | None] | None:
    """By seat, the next cards that put it ahead or level. `None` unless every hand is known.

    A seat that isn't behind has `None`. In hi-lo a seat is behind if it is for either half, and
    an out wins it more of the pot.
    """
    hands = [hand for hand in _hands_on_board(spot) if hand]
    if len(hands) < len(spot.players):
        return None

    def leaders(board: tuple[int, ...]) -> list[set[int]]:
        """Those for the high, and for the low if there is one."""
        halves = (
            [evaluate(hand, board, game=spot.game.name, low=low) for hand in hands]
            for low in (False, True)[: 1 + spot.game.hi_lo]
        )
        return [
            {seat for seat, rank in enumerate(ranks) if rank == max(ranks)}
            for ranks in halves
            if any(ranks)
        ]

    def share(seat: int, halves: list[set[int]]) -> Fraction:
        return Fraction(sum(Fraction(seat in half, len(half)) for half in halves), len(halves))

    seen = set(spot.board).union(spot.dead, *hands)
    now = leaders(spot.board)
    after = {card: leaders((*spot.board, card)) for card in spot.game.deck if card not in seen}
    return [
        None
        if all(seat in half for half in now)
        else {card: part for card in after if (part := share(seat, after[card])) > share(seat, now)}
        for seat in range(len(hands))
    ]


def _hands_on_board(spot: SpotRecord) -> list[tuple[int, ...] | None]:
    """The whole known hands, once there is a flop to make five cards with."""
    has_flop = len(spot.board) >= 3
    return [spot.known_hand(seat) if has_flop else None for seat in range(len(spot.players))]
