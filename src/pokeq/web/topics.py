"""The panels under the verdict: their order, their titles and what each shows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from pokeq.errors import PokeqError
from pokeq.questions.all_in_ev import all_in_ev
from pokeq.questions.combo_equity import combo_equity
from pokeq.questions.hand_chances import hand_chances
from pokeq.questions.hand_strength import hand_strength
from pokeq.questions.next_cards import next_cards
from pokeq.questions.pot_odds import read_amount
from pokeq.ranges import Range
from pokeq.spot import SpotRecord, record_of
from pokeq.study import has_hands_to_list, views_of
from pokeq.views.combos import SOME_RARE
from pokeq.views.model import Curve, Line, View, muted
from pokeq.views.ranges import breakdown_table
from pokeq.web import words
from pokeq.web.inquiry import Inquiry
from pokeq.web.markup import your_view

_NARROW = "Choose a class in the chart to keep only that."


class Answer(NamedTuple):
    """A panel's view, what a click in it does, and a line for the fact of the same key.

    `rough` says that a part of the view is missing, which a longer sample would bring.
    """

    view: View
    hint: str = ""
    fact: Line | None = None
    rough: bool = False


class Topic(NamedTuple):
    """`answer` takes the inquiry and the amounts that `fields` labels.

    Only what is `"always"` shown follows each edit unasked. A click narrows the range of `seat`.
    """

    key: str
    title: str
    answer: Callable[..., Answer]
    shown: Literal["always", "open", "closed"] = "always"
    fields: Sequence[str] = ()
    seat: int | None = None

    def to_json(self) -> dict[str, object]:
        return {name: value for name, value in self._asdict().items() if name != "answer"}


def topics_of(spot: SpotRecord) -> list[Topic]:
    """A panel for each view that applies, in the order of the page."""
    keys, ranges, hands, stakes = views_of(spot), [], [], []
    for seat, player in enumerate(spot.players):
        whose = f"Player {seat + 1}'s" if seat else "Your"
        stakes.append(f"Player {seat + 1} put in" if seat else "You put in")
        is_by_hand = "equity" in keys and has_hands_to_list(spot, player)
        answer = partial(_by_hand if is_by_hand else _breakdown, seat=seat)
        if not isinstance(player, Range):
            hands.append(Topic(f"hands-{seat}", f"{whose} equity, hand by hand", answer, "closed"))
        elif is_by_hand or len(spot.shared_board() or ()) >= 3:
            # Even a range that repeats another has a panel, since a click there narrows it.
            ranges.append(Topic(f"range-{seat}", f"{whose} range", answer, seat=seat))
    bet, chips = ["Pot, with the bet in it", "Bet to call"], [*stakes, "Dead money", "Rake"]
    topics = [
        Topic("call", "Should I call?", _pot_odds, "open", bet),
        Topic("next", f"The {'turn' if len(spot.board) == 3 else 'river'} card", _next_cards),
        *ranges,
        Topic("chances", "Hand chances", _hand_chances),
        Topic("flops", "Every flop", _flops, "closed"),
        *hands,
        Topic("all-in", "All-in, with side pots", _all_in, "closed", chips),
        Topic("strength", "Every hand against player 2", _strength, "closed"),
    ]
    return [topic for topic in topics if topic.key in keys or topic in ranges]


def _pot_odds(inquiry: Inquiry, pot: str, call: str) -> Answer:
    if not (pot.strip() and call.strip()):
        raise PokeqError(f"give the {'bet' if pot.strip() else 'pot'} too")
    odds = inquiry.shown_equity().pot_odds(read_amount(pot), read_amount(call))
    return Answer(your_view(odds)._replace(footer=""))


def _next_cards(inquiry: Inquiry) -> Answer:
    result = inquiry.ask(next_cards)
    return Answer(your_view(result), "Choose a card to deal it.", words.helping_cards(result))


def _flops(inquiry: Inquiry) -> Answer:
    return Answer(your_view(inquiry.flops()), "Choose one of the best or worst flops to deal it.")


def _hand_chances(inquiry: Inquiry) -> Answer:
    result = inquiry.ask(hand_chances)
    return Answer(your_view(result), fact=words.likely_ending(result))


def _breakdown(inquiry: Inquiry, seat: int) -> Answer:
    spot = record_of(inquiry.spot)
    hands = spot.players[seat]
    assert isinstance(hands, Range)
    table = breakdown_table(hands.breakdown(spot.board, dead=spot.dead))
    return Answer(View("", [], [table]))


def _by_hand(inquiry: Inquiry, seat: int) -> Answer:
    """The view's advice for a rough sample names an argument, where the page has a button."""
    spot, view = record_of(inquiry.spot), your_view(inquiry.ask(combo_equity, seat))
    hint = _NARROW if spot.game.hole_count == 2 and isinstance(spot.players[seat], Range) else ""
    curve = next(block for block in view.blocks if isinstance(block, Curve))
    if curve.equity:
        return Answer(view, hint, rough=SOME_RARE in view.blocks)
    advice = muted(curve.caption)
    blocks = [block for block in view.blocks if block != advice]
    return Answer(view._replace(blocks=blocks), hint, rough=True)


def _all_in(inquiry: Inquiry, *amounts: str) -> Answer:
    if not all(map(str.strip, amounts[:-2])):
        raise PokeqError("give what each player put in")
    *contributions, dead_money, rake = (read_amount(text.strip() or "0") for text in amounts)
    result = all_in_ev(inquiry.spot, contributions, dead_money=dead_money, rake=rake)
    return Answer(your_view(result))


def _strength(inquiry: Inquiry) -> Answer:
    spot = inquiry.spot
    result = hand_strength(spot.board, versus=spot.players[1], dead=spot.dead, game=spot.game)
    return Answer(your_view(result))
