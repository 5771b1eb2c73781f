"""What the page's range editor asks of the library."""

from functools import cache
from itertools import product, starmap
from math import comb
from typing import Any

import numpy as np

from pokeq.cards import CARD_NAMES, COMBOS, RANKS, combos_of
from pokeq.cards.chart import class_name
from pokeq.errors import CardError, PokeqError
from pokeq.games import GAMES, Game
from pokeq.ranges import Range, hands_of
from pokeq.ranges.breakdown import class_names
from pokeq.spot.checks import MAX_PLAYERS
from pokeq.spot.narrowing import narrowed, steps_of
from pokeq.views.figures import percent
from pokeq.views.model import Line, Span, View, cards, counted, plain, strong
from pokeq.views.ranges import shapes_table
from pokeq.web.draft import BOARD_SLOTS, Draft
from pokeq.web.markup import line_markup, view_markup
from pokeq.web.narrowing import steps_in_words, streets_json
from pokeq.web.reading import typed_range

_EXAMPLE_HANDS = 3


@cache
def games_json() -> list[dict[str, Any]]:
    return [
        {
            "name": game.name,
            "title": game.title,
            "holeCount": game.hole_count,
            "ranks": RANKS[game.lowest_rank :][::-1],
            "mostPlayers": min(MAX_PLAYERS, (len(game.deck) - BOARD_SLOTS) // game.hole_count),
            "boardClasses": class_names(game),
            "classes": _chart(game) if game.hole_count == 2 else [],
        }
        for game in GAMES
    ]


def _chart(game: Game) -> list[dict[str, Any]]:
    """The classes row by row, each with its hands."""
    combos: dict[str, list[dict[str, Any]]] = {}
    for row, pair in reversed(list(enumerate(COMBOS.tolist()))):
        high, low = (CARD_NAMES[card] for card in pair)
        suits = "" if high[0] == low[0] else "s" if high[1] == low[1] else "o"
        combos.setdefault(high[0] + low[0] + suits, []).append({"row": row, "cards": [high, low]})
    names = starmap(class_name, product(range(13 - game.lowest_rank), repeat=2))
    return [{"name": name, "combos": combos[name]} for name in names]


def range_json(draft: Draft, seat: int, hands: Range) -> dict[str, Any]:
    """Its size, its narrowing, and the grid's weights or for Omaha the shapes and some examples."""
    game, steps, board = draft.game, steps_of(seat, draft.narrowing), draft.shared_cards()
    live = hands.without(draft.cards_out())
    share = hands.total_weight / comb(len(game.deck), game.hole_count)
    try:
        streets, kept = list(streets_json(live, steps, board)), narrowed(live, steps, board, ())
    except CardError:  # A link's board may have a card twice, which is the table's problem.
        streets, kept = [], live
    if kept is live:
        size = _size(hands), [*percent(share, most=1), Span(" of all hands")]
    else:
        size = _size(kept), plain(f"kept of {len(live):,} live")
    reading = {
        "share": share,
        "size": "<br>".join(map(line_markup, size)),
        "narrowed": steps_in_words(steps, len(board)),
        "streets": streets,
    }
    if game.hole_count == 2:
        return reading | {"weights": hands.to_vector().tolist()}
    # One seed, so that the examples hold still while other fields are edited.
    rows = np.random.default_rng(0).choice(len(kept), min(len(kept), _EXAMPLE_HANDS), False)
    shown = combos_of(hands_of(kept).masks[np.sort(rows)[::-1]], game.hole_count).tolist()
    examples = "".join(f"<span>{line_markup(cards(hand))}</span>" for hand in shown)
    shapes = view_markup(View("", [], [shapes_table(*hands_of(hands).by_class())]))
    return reading | {"examples": examples, "shapes": shapes}


def _size(hands: Range) -> Line:
    weight = "" if hands.total_weight == len(hands) else f", weight {hands.total_weight:,.6g}"
    return strong(counted(len(hands), "combo")) + plain(weight)


def painted_text(text: str, paint: list[Any], game: str, order: str) -> str:
    """Range text with some paint laid over it: pairs of a combo's row and its new weight."""
    weights = typed_range(text, game, order).to_vector() if text.strip() else np.zeros(len(COMBOS))
    for dab in paint:
        match dab:
            case [int(row), int(weight) | float(weight)] if (
                0 <= row < len(COMBOS) and 0 <= weight <= 1
            ):
                weights[int(row)] = weight
            case _:
                raise PokeqError("the request's 'paint' must be rows with weights from 0 to 1")
    return str(Range.from_vector(weights, game=game)) if weights.any() else ""


def class_text(text: str, name: str, game: str, order: str) -> str:
    """The part of a range that is in one cell of the chart."""
    return str(typed_range(text, game, order) & Range(name, game=game))
