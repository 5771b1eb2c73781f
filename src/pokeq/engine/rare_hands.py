"""Ask again, on their own, about the hands that a sample drew too seldom.

A hand's equity depends neither on its weight nor on what else its range holds. So the rare hands
make a range of their own, with equal weights.
"""

from collections.abc import Callable
from math import exp, log

import numpy as np
from numpy.typing import NDArray

from pokeq._core.model.feasible import find_deal
from pokeq._core.model.question import Ask
from pokeq._core.model.seating import Seating
from pokeq.cards import mask_of
from pokeq.engine.estimate import Detail, Estimate
from pokeq.engine.planner import dealer_for
from pokeq.errors import LimitError
from pokeq.ranges import HandList, range_of
from pokeq.ranges.universe import Masks, Weights
from pokeq.rulesets import ruleset_of
from pokeq.spot import SpotRecord

# A hand is left with a margin of up to twice the median's goal, or up to this if that is more.
SURE_ENOUGH = 0.04
# Some hands' share of the deals comes from this many, or from what these nanoseconds allow.
_WEIGHING_DEALS, _FEWEST_WEIGHING_DEALS, _WEIGHING_COST = 200_000, 2000, 2e7
_TINY = np.finfo(float).tiny


def known_margins(spot: SpotRecord, seat: int, hands: Detail) -> NDArray[np.float64]:
    """Hands that were never drawn get a margin of 1, unless no deal holds any: they keep NaN."""
    undrawn = np.isnan(hands.margin)
    if undrawn.any() and _can_hold(spot, seat, hands.masks[undrawn]):
        return np.where(undrawn, 1, hands.margin)
    return hands.margin


def with_rare_hands(
    spot: SpotRecord,
    seat: int,
    weights: Weights,
    estimate: Estimate,
    hand_margin: float,
    ask: Callable[[SpotRecord], Estimate],
) -> Estimate:
    """`ask` answers about the same seat of another spot, to the same `hand_margin`."""
    hands = _hands_of(estimate)
    estimate = estimate._replace(detail=hands)
    margins = known_margins(spot, seat, hands)
    most = hand_margin if np.nanmedian(margins) > hand_margin else max(2 * hand_margin, SURE_ENOUGH)
    rare = (margins > most) | (margins == 1)
    if not rare.any():
        return estimate
    alone = _holding(spot, seat, hands.masks[rare], np.ones_like(weights[rare]))
    common = _holding(spot, seat, hands.masks[~rare], weights[~rare])
    try:
        again = ask(alone)
        of_rare = _hands_of(again)
        if again.stopped == "time":
            return estimate._replace(stopped="time")
        # The first sample may never have met these hands, so their share is measured anew.
        log_odds = _log_weight(alone, estimate) - _log_weight(common, estimate)
    except LimitError:  # no deal was found for them, so they keep their wide margins
        return estimate
    chances = of_rare.probability * weights[rare]
    log_odds += log(max(chances.sum(), _TINY)) - log(weights[~rare].max())
    # Before the flop boards are drawn too, and rare hands meet the same ones far more often than
    # their probabilities suggest.
    share_draws = estimate.hands_share_draws or again.hands_share_draws or len(spot.board) < 3
    return estimate._replace(
        detail=_merged(hands, rare, of_rare._replace(probability=chances), log_odds),
        hands_share_draws=share_draws,
    )


def _hands_of(estimate: Estimate) -> Detail:
    assert estimate.detail is not None
    return estimate.detail() if callable(estimate.detail) else estimate.detail


def _can_hold(spot: SpotRecord, seat: int, masks: Masks) -> bool:
    others = [each for at, each in enumerate(spot.holdings()) if at != seat]
    known = sum((each for each in others if isinstance(each, tuple)), spot.board + spot.dead)
    ranges = [each.masks for each in others if not isinstance(each, tuple)]
    return find_deal([masks, *ranges], mask_of(known)) != 0


def _holding(spot: SpotRecord, seat: int, masks: Masks, weights: Weights) -> SpotRecord:
    """The spot with another range in this seat, whose heaviest hand weighs 1."""
    hands = range_of(HandList(masks, weights / weights.max(), spot.game))
    return spot._replace(players=(*spot.players[:seat], hands, *spot.players[seat + 1 :]))


def _log_weight(spot: SpotRecord, estimate: Estimate) -> float:
    dealer = dealer_for(
        Seating(ruleset_of(spot.game), spot.holdings(), spot.board, spot.dead, Ask.EQUITY, 0)
    )
    deals = min(max(_WEIGHING_COST / dealer.deal_cost, _FEWEST_WEIGHING_DEALS), _WEIGHING_DEALS)
    return dealer.log_weight(estimate.seed or 0, int(deals))


def _merged(hands: Detail, rare: NDArray[np.bool_], of_rare: Detail, log_odds: float) -> Detail:
    """`log_odds` are those of holding one of the rare hands."""
    merged = Detail._make(column.copy() for column in hands)
    for column, again in zip(merged, of_rare, strict=True):
        column[rare] = again
    chances = merged.probability
    for part, against in ((rare, -log_odds), (~rare, log_odds)):
        chances[part] /= max(chances[part].sum(), _TINY)
        chances[part] /= 1 + exp(min(against, -log(_TINY)))
    return merged._replace(probability=np.where(np.isnan(merged.value), 0, chances.clip(_TINY)))
