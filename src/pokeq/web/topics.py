"""The panels under the verdict: their order, their titles and what each shows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from pokeq.asking.amounts import read_amount, read_amounts
from pokeq.errors import PokeqError
from pokeq.questions.all_in_ev import all_in_ev
from pokeq.questions.combo_equity import combo_equity
from pokeq.questions.hand_chances import hand_chances
from pokeq.questions.hand_strength import hand_strength
from pokeq.questions.next_cards import next_cards
from pokeq.questions.tournament import why_no_prizes
from pokeq.ranges import Range
from pokeq.spot import SpotRecord, record_of
from pokeq.study import has_hands_to_list, views_of
from pokeq.views.combos import SOME_RARE
from pokeq.views.hits import breakdown_table, flop_hits
from pokeq.views.model import Curve, Line, View, muted
from pokeq.web import words
from pokeq.web.inquiry import Inquiry
from pokeq.web.markup import your_view

_NARROW = "Choose a class in the chart to keep only that."
_TOURNAMENT = ["Stacks behind: yours, player 2's, then the rest", "Prizes, from first place down"]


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

    Those that `tournament` labels are lists, and may be left out.
    Only what is `"always"` shown follows each edit unasked. A click narrows the range of `seat`.
    """

    key: str
    title: str
    answer: Callable[..., Answer]
    shown: Literal["always", "open", "closed"] = "always"
    fields: Sequence[str] = ()
    seat: int | None = None
    tournament: Sequence[str] = ()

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
        if (
            isinstance(player, Range)
            and spot.shared_board() == ()
            and spot.players.index(player) == seat
        ):
            ranges.append(_flop_hits_topic(spot, seat, whose))
    terms = [] if why_no_prizes(spot) else _TOURNAMENT
    bet, chips = ["Pot, with the bet in it", "Bet to call"], [*stakes, "Dead money", "Rake"]
    topics = [
        Topic("call", "Should I call?", _pot_odds, "open", bet, tournament=terms),
        Topic("next", f"The {'turn' if len(spot.board) == 3 else 'river'} card", _next_cards),
        *ranges,
        Topic("chances", "Hand chances", _hand_chances),
        Topic("flops", "Every flop", _flops, "closed"),
        *hands,
        Topic("all-in", "All-in, with side pots", _all_in, "closed", chips),
        Topic("strength", "Every hand against player 2", _strength, "closed"),
    ]
    return [topic for topic in topics if topic.key in keys or topic in ranges]


def _flop_hits_topic(spot: SpotRecord, seat: int, whose: str) -> Topic:
    """Omaha's can take long, so it waits until it is opened."""
    title, answer = f"How {whose.lower()} range hits the flop", partial(_flop_hits, seat=seat)
    if spot.game.two_plus_three:
        return Topic(f"omaha-hits-{seat}", title, answer, "closed")
    return Topic(f"hits-{seat}", title, answer)


def _pot_odds(inquiry: Inquiry, pot: str, call: str, stacks: str = "", prizes: str = "") -> Answer:
    if not (pot.strip() and call.strip()):
        raise PokeqError(f"give the {'bet' if pot.strip() else 'pot'} too")
    odds = inquiry.shown_equity().pot_odds(
        read_amount(pot),
        read_amount(call),
        stacks=read_amounts(stacks) if stacks.strip() else None,
        prizes=read_amounts(prizes) if prizes.strip() else None,
    )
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
    live = hands.without(spot.board + spot.dead).total_weight
    table = breakdown_table(hands.breakdown(spot.board, dead=spot.dead), live)
    return Answer(View("", [], [table]))


def _flop_hits(inquiry: Inquiry, seat: int) -> Answer:
    spot, out = record_of(inquiry.spot), sorted(inquiry.draft.cards_out(), reverse=True)
    hands = spot.players[seat]
    assert isinstance(hands, Range)
    shares = hands.breakdown(dead=out, progress=inquiry.progress)
    return Answer(View("", [], flop_hits(shares, hands.without(out).total_weight, spot.game, out)))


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
