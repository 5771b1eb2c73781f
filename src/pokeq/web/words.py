"""The answer in plain words, for player 1."""

from fractions import Fraction

import numpy as np

from pokeq.cards.hand_names import low_name
from pokeq.games import Category
from pokeq.hands import best_hand, evaluate
from pokeq.questions.equity import EquityResult
from pokeq.questions.hand_chances import HandChances
from pokeq.questions.next_cards import NextCards
from pokeq.ranges import Range
from pokeq.ranges.percentile import percentile
from pokeq.results.spot_result import ROUNDING, SpotResult
from pokeq.spot import SpotRecord, record_of
from pokeq.spot.made_hands import hand_outs
from pokeq.views.figures import percent, points
from pokeq.views.model import Line, Span, cards, counted, plain, strong
from pokeq.views.next_cards import outs_line
from pokeq.views.setting import Count

# Leads over the best rival, as parts of what the two have together.
_SLIGHT = 0.12
_BIG = 0.5
_BEHIND = {"a slight": "just behind", "the": "behind", "a big": "far behind"}
# A smaller gain from a next card isn't worth naming.
_HELP = 0.02
_MOST_CARDS_NAMED = 16

# By what they draw to. Of each kind, the best that a hand has is named.
_DRAWS = {
    Category.FLUSH: {"nut_flush_draw": "the nut flush draw", "flush_draw": "a flush draw"},
    Category.STRAIGHT: {
        "wrap": "a wrap",
        "open_ended": "an open-ended straight draw",
        "gutshot": "a gutshot",
    },
}
_LOWS = {
    "nut_low": ", the nut low",
    "nut_low_draw": ", with the nut low draw",
    "low_draw": ", with a low draw",
}


def margin_in(result: SpotResult, margin: float) -> float | None:
    """A margin as the figures take it."""
    return Count(result.stopped, result.deals, result.seed).margin(margin)


def verdict(result: EquityResult) -> str:
    """Whether you are the favourite, going no further than the intervals allow."""
    yours, *others = result.equity
    rival = 1 + others.index(max(others))
    lead = yours - result.equity[rival]
    spot = record_of(result.spot)
    is_dealt = all(len(board) == 5 for board in spot.boards())
    has_halves = spot.game.hi_lo or spot.second_board is not None
    if result.exact and yours > 1 - ROUNDING:
        return "You win" if is_dealt else "You can't lose"
    if result.exact and yours < ROUNDING:
        return "You lose" if is_dealt else "You are drawing dead"
    if is_dealt and has_halves and all(map(spot.known_hand, range(len(spot.players)))):
        return f"You take {Fraction(yours).limit_denominator(1000)} of the pot"
    # With halves, a sure part of the pot may be any part.
    if result.exact and result.tie[0] > 1 - ROUNDING and not has_halves:
        return "You split the pot"
    if not abs(lead) > result.margin[0] + result.margin[rival] + ROUNDING:
        if not result.exact:
            return "There is no clear favourite"
        is_even = yours - min(others) <= ROUNDING
        return "It is dead even" if is_even else "You are joint favourite"
    # At a full table, a few points are as much as twenty heads-up.
    scaled = abs(lead) / (yours + result.equity[rival])
    size = "a slight" if scaled < _SLIGHT else "a big" if scaled > _BIG else "the"
    if lead > 0:
        return f"You are {size} favourite"
    if len(others) == 1:
        return f"You are {size} underdog"
    are_alike = all(player == spot.players[1] for player in spot.players[2:])
    # Your figure stands under these words, so they are about you.
    return f"You are {_BEHIND[size]} {'the others' if are_alike else f'player {rival + 1}'}"


def holding(spot: SpotRecord, hand: tuple[int, ...], order: str) -> Line:
    """Your hand and its draws, or before the flop its place among all starting hands."""
    game = spot.game.name
    if len(spot.board) < 3:
        place = percentile(hand, game=game, order=order)
        side, share = ("top", place) if place <= 0.5 else ("bottom", 1 - place)
        whole = max(int(np.ceil(100 * share)), 1)
        return [Span("A hand in the "), *strong(f"{side} {whole}%"), Span(" of starting hands")]
    made, classes = best_hand(hand, spot.board, game=game), _classes(spot, hand)
    line, ladder = strong(str(made)), spot.game.weakest_first
    better = ladder[ladder.index(made.category) + 1 :]
    kinds = (kind for category, kind in _DRAWS.items() if category in better)
    found = [[words for name, words in kind.items() if name in classes] for kind in kinds]
    draws = " and ".join(names[0] for names in found if names)
    return [*line, Span(f", with {draws}")] if draws else line


def low_holding(spot: SpotRecord, hand: tuple[int, ...]) -> Line:
    """Your low so far, or your draw to one."""
    low, classes = evaluate(hand, spot.board, game=spot.game.name, low=True), _classes(spot, hand)
    best = next((words for name, words in _LOWS.items() if name in classes), "")
    return strong(low_name(low)) + plain(best)


def _classes(spot: SpotRecord, hand: tuple[int, ...]) -> set[str]:
    alone = Range.from_combos(np.array([hand]), game=spot.game.name)
    return {name for name, share in alone.breakdown(spot.board, dead=spot.dead).items() if share}


def halves(result: EquityResult) -> Line:
    """How much of your equity each half of the pot gives, and your chance of a scoop."""
    low, margin = result.low_equity[0], margin_in(result, result.margin[0])
    line = [
        percent(result.equity[0] - low, margin, 0, "strong")[0],
        Span(" from the high and "),
        percent(low, margin, 0, "strong")[0],
        Span(" from the low"),
    ]
    if result.spot.second_board is not None:  # whose scoops have a line of their own
        return line
    scoop = percent(result.win[0], margin_in(result, result.win_margin[0]), 0)[0]
    return [*line, Span("; you scoop "), scoop, Span(" of the time")]


def scoops(result: EquityResult) -> Line:
    """How often two boards bring you all of the pot, a part and nothing."""
    win, tie = result.win[0], result.tie[0]
    margin = margin_in(result, result.win_margin[0] + result.tie_margin[0])
    scoop, part, nothing = (
        percent(chance, margin, 0, "strong")[0] for chance in (win, tie, max(1 - win - tie, 0))
    )
    line = [Span("You scoop "), scoop, Span(", take a part "), part]
    return [*line, Span(" and get nothing "), nothing]


def likely_ending(result: HandChances) -> Line:
    """Your likeliest categories by the river."""
    chances, margins = result.chances[0], result.margin[0]
    line: Line = []
    for category in np.argsort(-chances, kind="stable")[:3].tolist():
        if chances[category] > 0:
            name = str(Category(category))
            line += [Span(f", {name.lower()} ")] if line else [*strong(name), Span(" ")]
            line += percent(chances[category], margin_in(result, margins[category]), 0)[:1]
    if record_of(result.spot).game.hi_lo:
        line += Span("; a low "), percent(result.low[0], margin_in(result, margins.max()), 0)[0]
    return line or plain("Not counted")


def helping_cards(result: NextCards) -> Line:
    """Your outs if you are behind, or else the next cards that surely add to your equity."""
    spot = record_of(result.spot)
    if (by_seat := hand_outs(spot)) and by_seat[0]:
        return outs_line(by_seat[0], spot.game.hi_lo)
    if outs := result.outs(0):
        after = result.equity[list(outs)]
        level = after[:, 0] - after[:, 1:].max(axis=1) <= ROUNDING
        gain = "level" if level.all() else "the favourite" + " or level" * bool(level.any())
        count = strong(counted(len(outs), "card"))
        return [*count, Span(f" would make you {gain}: "), *cards(outs[::-1])]
    if not result.deals:
        return plain("Not counted")
    sure_gain = np.nan_to_num(result.change[:, 0] - result.margin[:, 0], nan=0)
    helpful = [card for card in range(51, -1, -1) if sure_gain[card] >= _HELP]
    if not helpful:
        return plain("No card adds much to your share")
    count = strong(counted(len(helpful), "card"))
    if len(helpful) <= _MOST_CARDS_NAMED:
        return [*count, Span(" would raise your share: "), *cards(helpful)]
    best = sorted(helpful, key=lambda card: -round(float(sure_gain[card]), 9))[
        : _MOST_CARDS_NAMED // 2
    ]
    return [*count, Span(" would raise your share, above all "), *cards(best)]


def share_json(result: EquityResult, seat: int, spot: SpotRecord) -> dict[str, object]:
    """A seat's equity, as its row shows it."""
    figure, doubt = points(result.equity[seat], margin_in(result, result.margin[seat]))
    hand = spot.known_hand(seat)
    if hand and len(spot.shared_board() or ()) >= 3:
        now = str(best_hand(hand, spot.board, game=spot.game.name).category)
    else:
        now = "Random hand" if spot.players[seat] == () else ""
    return {
        "share": result.equity[seat] if result.deals else 0,
        "figure": figure if figure == "?" else f"{figure}%",
        "margin": doubt and f"± {doubt}",
        "remark": f"± {doubt}" if doubt else now,
    }
