"""What the page shows of a range's narrowing: the classes to tick, and the steps in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from pokeq.games import Game, game_named
from pokeq.ranges import Range, hands_of
from pokeq.ranges.breakdown import ClassedHands, made_worst_first
from pokeq.spot.narrowing import STREETS, Step
from pokeq.views.hits import HEADINGS, class_label, combo_count


def streets_json(
    live: Range, steps: Sequence[Step], board: Sequence[int]
) -> Iterator[dict[str, Any]]:
    """For each street that is dealt, the weight of each class before its step and after it."""
    game, hands = game_named(live.game), hands_of(live)
    masks, weights = hands.masks, hands.weights
    by_street = {step.street: dict(step.factors) for step in steps}
    for street, size in STREETS.items():
        if len(board) < size:
            return
        factors, classed = by_street.get(street, {}), ClassedHands(masks, game, board[:size], ())
        kept = weights * classed.factors(factors) if factors else weights
        rows = _rows(game, factors, classed.sums(weights), classed.sums(kept))
        yield {"share": _share(kept.sum(), weights.sum()), "classes": list(rows)}
        masks, weights = masks[kept > 0], kept[kept > 0]


def _rows(
    game: Game, factors: dict[str, float], before: dict[str, float], after: dict[str, float]
) -> Iterator[dict[str, Any]]:
    """A class that is ticked has a row even if it has no hand, so that it can be unticked."""
    ticked = {item.removesuffix("+") for item in factors}
    made, heading = made_worst_first(game)[::-1], "Made hand"
    for name in dict.fromkeys([*made, *before]):
        heading = HEADINGS.get(name, heading)
        if before[name] or name in ticked:
            yield {
                "name": name,
                "label": class_label(name),
                "heading": heading,
                "made": name in made,
                "share": _share(after[name], before[name]),
            }


def _share(kept: float, total: float) -> dict[str, Any]:
    return {
        "kept": combo_count(kept),
        "total": combo_count(total),
        "part": total and float(kept / total),
    }


def steps_in_words(steps: Sequence[Step], dealt: int) -> str:
    """Such as `Flop: top pair or better, flush draw at 50%.`"""

    def item(name: str, factor: float) -> str:
        label = class_label(name).lower().replace("+", " or better")
        return label if factor == 1 else f"{label} at {100 * factor:g}%"

    return " ".join(
        f"{step.street.capitalize()}{'' if dealt >= STREETS[step.street] else ', once dealt'}: "
        f"{', '.join(item(*each) for each in step.factors)}."
        for step in steps
    )
