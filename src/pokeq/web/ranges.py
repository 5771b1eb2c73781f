"""What the page's range editor asks of the library."""

from functools import cache
from itertools import product, starmap
from math import comb
from typing import Any

import numpy as np

from pokeq.cards import CARD_NAMES, COMBOS, RANKS
from pokeq.cards.chart import class_name
from pokeq.errors import PokeqError
from pokeq.games import GAMES, Game, game_named
from pokeq.ranges import Range, hands_of
from pokeq.spot.checks import MAX_PLAYERS
from pokeq.views.figures import percent
from pokeq.views.model import Span, View, cards, counted, plain, strong
from pokeq.views.ranges import shapes_table
from pokeq.web.draft import BOARD_SLOTS, Draft
from pokeq.web.markup import line_markup, view_markup
from pokeq.web.reading import read_draft

_EXAMPLE_HANDS = 3
# The items of a narrowed range's text, which goes to the server with each edit.
_MOST_NARROWED = 150_000


@cache
def games_json() -> list[dict[str, Any]]:
    return [
        {
            "name": game.name,
            "title": game.title,
            "holeCount": game.hole_count,
            "ranks": RANKS[game.lowest_rank :][::-1],
            "mostPlayers": min(MAX_PLAYERS, (len(game.deck) - BOARD_SLOTS) // game.hole_count),
            "percentages": game.takes_patterns,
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


def range_json(hands: Range) -> dict[str, Any]:
    """The grid's weights, or for Omaha the shapes and some examples."""
    game = game_named(hands.game)
    share = hands.total_weight / comb(len(game.deck), game.hole_count)
    weight = "" if hands.total_weight == len(hands) else f", weight {hands.total_weight:,.6g}"
    parts = (
        strong(counted(len(hands), "combo")) + plain(weight),
        [*percent(share, most=1), Span(" of all hands")],
    )
    size = "<br>".join(map(line_markup, parts))
    if game.hole_count == 2:
        return {"share": share, "size": size, "weights": hands.to_vector().tolist()}
    # One seed, so that the examples hold still while other fields are edited.
    rows = np.random.default_rng(0).choice(len(hands), min(len(hands), _EXAMPLE_HANDS), False)
    shown = hands.combos[np.sort(rows)[::-1]].tolist()
    examples = "".join(f"<span>{line_markup(cards(hand))}</span>" for hand in shown)
    return {
        "share": share,
        "size": size,
        "examples": examples,
        "shapes": view_markup(View("", [], [shapes_table(hands)])),
    }


def painted_text(weights: list[Any], game: str) -> str:
    if not all(type(weight) in (int, float) and 0 <= weight <= 1 for weight in weights):
        raise PokeqError("the request's 'weights' must be numbers from 0 to 1")
    return str(Range.from_vector(weights, game=game)) if any(weights) else ""


def narrowed_text(draft: Draft, seat: int, name: str) -> str:
    """The hands of a seat's range in one class: a cell of the chart, or a row of the breakdown."""
    hands = read_draft(draft).ranges.get(seat)
    if hands is None:
        raise PokeqError(f"player {seat + 1} has no range to narrow")
    if name.islower() and not name[0].isdigit():
        hands = hands.filter("".join(draft.board), name, dead="".join(draft.dead))
    else:
        hands &= Range(name, game=hands.game)
    if text := hands_of(hands).text_within(_MOST_NARROWED):
        return text
    raise PokeqError(
        f"that class has {len(hands):,} hands, too many to write out: start from a tighter range"
    )
