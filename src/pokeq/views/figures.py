"""Numbers with honest digits.

A margin is rounded up to one significant digit, and its figure stops at the same place.
"""

from collections.abc import Iterable
from math import ceil, floor, log10

from pokeq.views.model import Bar, Line, Span, Style, Tile, text_of

# Sums that should be 0 or 1 miss by about this much.
_ROUNDING = 1e-12
# An interval wider than this says nothing about a share.
WIDEST_MARGIN = 0.5
# Where the median margin is wider, sorting hands or flops by equity would mostly sort the errors.
ROUGHEST_TO_RANK = 0.05
# The same for any one hand, or class of hands.
ROUGHEST_HAND = 2 * ROUGHEST_TO_RANK


def places_defended(margin: float, most: int) -> int:
    """The decimal places, up to `most`, that a margin supports; -1 stands for tens."""
    if margin <= 10.0**-most:
        return most
    places = -floor(log10(margin))
    return places - 1 if _in_units(margin, places) == 10 else places


def _in_units(margin: float, places: int) -> int:
    return ceil(margin * 10.0**places - 1e-9)


def _digits(value: float, places: int, sign: str = "") -> str:
    return f"{round(value, places):{sign}z,.{max(places, 0)}f}"


def with_margin(value: float, margin: float, most: int, sign: str = "") -> tuple[str, str]:
    """A sampled number and its margin, as text."""
    places = places_defended(margin, most)
    rounded_up = max(_in_units(margin, places), 1) / 10.0**places
    return _digits(value, places, sign), _digits(rounded_up, places)


def points(share: float, margin: float | None = None, most: int = 2) -> tuple[str, str]:
    """A share and its margin in percentage points. An exact share has the margin `None`."""
    if margin is not None:
        known = margin <= WIDEST_MARGIN and share == share
        return with_margin(100 * share, 100 * margin, most) if known else ("?", "")
    # Rounding must not turn the unlikely into the impossible.
    step = 10.0**-most
    if _ROUNDING < share <= step / 200:
        return f"<{_digits(step, most)}", ""
    if _ROUNDING < 1 - share <= step / 200:
        return f">{_digits(100 - step, most)}", ""
    return _digits(100 * share, most), ""


def percent(
    share: float, margin: float | None = None, most: int = 2, style: Style = "plain"
) -> Line:
    """`46.21%`, or `46.2% ± 0.3` for a sample."""
    figure, doubt = points(share, margin, most)
    line = [Span(figure if figure == "?" else f"{figure}%", style)]
    return [*line, Span(f" ± {doubt}", "muted")] if doubt else line


def percent_and_bar(
    share: float, margin: float | None = None, most: int = 2, style: Style = "plain"
) -> tuple[Line, Bar]:
    """A share that is too rough to print has an empty bar."""
    figure = percent(share, margin, most, style)
    return figure, Bar(0.0 if text_of(figure) == "?" else share)


def places_for(margins: Iterable[float | None]) -> int:
    """Two decimals, or more for a table of figures that were all sampled more finely."""
    widest = max(margin or 0.0 for margin in margins)
    return max(2, places_defended(100 * widest, 6)) if 0 < widest <= WIDEST_MARGIN else 2


def tile_precision(margins: Iterable[float | None]) -> tuple[bool, str]:
    """Whether each tile needs a margin of its own, and else the sentence that covers all."""
    sampled = [margin for margin in margins if margin is not None]
    if all(margin <= 0.01 for margin in sampled):
        return False, " Each is within ± 1." if sampled else ""
    return True, ""


def share_tile(label: str, share: float, margin: float | None, heat: float, own: bool) -> Tile:
    """A tile in whole points, which shows its margin if it has its `own`."""
    figure, doubt = points(share, margin, 0)
    tip = text_of(percent(share, margin))
    shown = f"±{doubt}" if own and doubt else ""
    return Tile(label, figure, shown, 0.0 if figure == "?" else heat, f"{label}: {tip}")


def heat_about(share: float, middle: float) -> float:
    """How far a share has gone from `middle` toward all (1) or nothing (-1)."""
    # The floor keeps a point or two near 0% or 100% from looking like a swing.
    room = max(1 - middle if share > middle else middle, 0.25)
    return (share - middle) / room


def places_for_chips(step: float) -> int:
    """Two decimals, and more for stakes so small that two would hide this step."""
    return max(2, places_defended(step, 12))
