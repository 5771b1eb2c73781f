"""Ask again, on their own, about the hands that a sample drew too seldom.

A hand's equity depends neither on its weight nor on what else its range holds. So the rare hands
make a range of their own, with equal weights.
"""

from collections.abc import Callable
from math import exp, hypot, log, sqrt

import numpy as np
from numpy.typing import NDArray

from pokeq._core.model.feasible import find_deal
from pokeq._core.model.question import Ask
from pokeq._core.model.seating import Seating
from pokeq.cards import combos_of, mask_of
from pokeq.cards.chart import class_means, class_sums
from pokeq.engine.estimate import Detail, Estimate
from pokeq.engine.planner import dealer_for
from pokeq.errors import LimitError
from pokeq.ranges import HandList, range_of
from pokeq.ranges.breakdown import ClassedHands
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
    hands = estimate.worked_detail()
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
        of_rare = again.worked_detail()
        if again.stopped == "time":
            return estimate._replace(stopped="time")
        # The first sample may never have met these hands, so their share is measured anew.
        log_rare, rare_margin = _log_weight(alone, estimate)
        log_common, common_margin = _log_weight(common, estimate)
    except LimitError:  # no deal was found for them, so they keep their wide margins
        return estimate
    chances = of_rare.probability * weights[rare]
    log_odds = log_rare - log_common + log(max(chances.sum(), _TINY)) - log(weights[~rare].max())
    merged = _merged(hands, rare, of_rare._replace(probability=chances), log_odds)
    classes = _class_margins(spot, merged, rare, estimate, again, rare_margin + common_margin)
    return estimate._replace(detail=merged, class_margins=classes)


def _can_hold(spot: SpotRecord, seat: int, masks: Masks) -> bool:
    others = [each for at, each in enumerate(spot.holdings()) if at != seat]
    known = sum((each for each in others if isinstance(each, tuple)), spot.board + spot.dead)
    ranges = [each.masks for each in others if not isinstance(each, tuple)]
    return find_deal([masks, *ranges], mask_of(known)) != 0


def _holding(spot: SpotRecord, seat: int, masks: Masks, weights: Weights) -> SpotRecord:
    """The spot with another range in this seat, whose heaviest hand weighs 1."""
    hands = range_of(HandList(masks, weights / weights.max(), spot.game))
    return spot._replace(players=(*spot.players[:seat], hands, *spot.players[seat + 1 :]))


def _log_weight(spot: SpotRecord, estimate: Estimate) -> tuple[float, float]:
    """The logarithm of the weight of all deals, and its margin."""
    dealer = dealer_for(
        Seating(ruleset_of(spot.game), spot.holdings(), spot.board, spot.dead, Ask.EQUITY, 0)
    )
    deals = min(max(_WEIGHING_COST / dealer.deal_cost, _FEWEST_WEIGHING_DEALS), _WEIGHING_DEALS)
    margin = 2 * sqrt(dealer.deals_per_unweighted / deals)
    return dealer.log_weight(estimate.seed or 0, int(deals)), margin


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


def _class_margins(
    spot: SpotRecord,
    hands: Detail,
    rare: NDArray[np.bool_],
    first: Estimate,
    again: Estimate,
    odds_margin: float,
) -> dict[str, float]:
    """A class errs by its common hands, by its rare ones, and by the odds between the two."""
    of_first, of_again, margins = first.class_margins or {}, again.class_margins or {}, {}
    kinds = [class_sums(combos_of(hands.masks, 2))] if spot.game.hole_count == 2 else []
    if len(spot.board) >= 3:
        kinds.append(ClassedHands(hands.masks, spot.game, spot.board, spot.dead).sums)
    for sums in kinds:
        totals, commons = sums(hands.probability), sums(hands.probability * ~rare)
        # The second sample's classes weigh all hands alike, so the hands' own margins count too.
        own = class_means(sums, hands.margin, hands.probability * rare)
        for name in filter(totals.get, totals):
            share = 1 - commons[name] / totals[name]
            margins[name] = hypot(
                of_first.get(name, 0) * (share < 1),
                share and share * hypot(own[name], of_again.get(name, 0)),
                share * (1 - share) * odds_margin,
            )
    return margins
