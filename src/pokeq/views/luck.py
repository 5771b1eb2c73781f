"""A player's winnings beside their all-in EV."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import PureWindowsPath
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokeq.views.figures import percent
from pokeq.views.model import (
    Block,
    Column,
    Graph,
    Line,
    Row,
    Table,
    View,
    cards,
    counted,
    muted,
    plain,
    printable,
    strong,
)

_TITLE = "Was I unlucky?"
_NAMES = {"play": "Play money", "tournament": "Tournaments"}
# By the share of replays that went as far.
_VERDICTS = ((0.025, "very {}"), (0.1, "{}"), (0.25, "a little {}"), (1, "ordinary"))
_MOST_NAMES = 4
_MOST_UNADJUSTED = 3
_MOST_SKIPS = 20
_STRETCHES = 300


class Swing(NamedTuple):
    """An all-in. `cards` are the player's own, who comes first in `spot`.

    Some stored reports lack the last three.
    """

    cards: Sequence[int]
    hand: str
    time: datetime
    big_blind: float
    spot: str
    equity: float
    won: float
    expected: float
    runs: int
    cashed_out: bool
    stakes: str = ""
    file: str = ""
    line: int = 0


class Unadjusted(NamedTuple):
    """An all-in that counts as it fell."""

    hand: str
    reason: str


class Replays(NamedTuple):
    """The real `difference` over some all-ins, among those of their replays."""

    replays: int
    all_ins: int
    difference: float
    deviation: float
    as_bad: float
    as_good: float
    in_big_blinds: bool = False


class Account(NamedTuple):
    """One currency. `totals` has the hands, won, expected, and those two in bb/100.

    `in_big_blinds` says how to judge, rank and draw it. Only `replays` are already in that unit.
    """

    currency: str
    in_big_blinds: bool
    totals: tuple[int, float, float, float, float]
    won: Sequence[float]
    expected: Sequence[float]
    big_blinds: Sequence[float]
    adjusted: int
    replays: Replays | None
    swings: Sequence[Swing]
    unadjusted: Sequence[Unadjusted]

    @property
    def name(self) -> str:
        return _NAMES.get(self.currency) or printable(self.currency)

    @property
    def amount_unit(self) -> str:
        return "chips" if self.currency in _NAMES else self.name

    @property
    def judged_unit(self) -> str:
        return "big blinds" if self.in_big_blinds else self.amount_unit

    def amount(self, chips: float) -> str:
        return f"{chips:+z,.{0 if self.currency in _NAMES else 2}f}"

    def judged(self, figure: float) -> str:
        """A figure in the unit that the account is judged in."""
        return f"{figure:+z,.1f} bb" if self.in_big_blinds else self.amount(figure)

    def sums(self) -> NDArray[np.float64]:
        """Won and expected in that unit, summed hand by hand from 0."""
        hands = np.divide([self.won, self.expected], self.big_blinds if self.in_big_blinds else 1)
        return np.cumsum(np.pad(hands, ((0, 0), (1, 0))), axis=1)


def luck_view(
    player: str | None,
    names: Sequence[str],
    accounts: Sequence[Account],
    other_hands: int,
    skipped: Sequence[tuple[str, int, str]],
) -> View:
    blocks = [block for account in accounts for block in _account(account)]
    if other_hands:
        blocks.append(plain(_left_out(player, other_hands)))
    if skipped:
        blocks += _skipped(skipped)
    hands = counted(sum(len(account.won) for account in accounts), "hand")
    context = _names(names) + plain(f": {hands}") if names else plain("No hands")
    footer = "Amounts are net, after rake. Expected pays each all-in by its exact equity."
    if any(account.currency == "tournament" for account in accounts):
        footer += " Tournaments count chips, not prizes or bounties."
    return View(_TITLE, context, blocks, footer if accounts else "")


def graph_view(names: Sequence[str], account: Account) -> View:
    return View(_TITLE, _names(names) + plain(": ") + _counts(account), [_graph(account)])


def _left_out(player: str | None, hands: int) -> str:
    if player is None:
        return f"Left out: {counted(hands, 'hand')} with nobody's cards dealt. Name a player."
    return f"Left out: {counted(hands, 'hand')} without the player '{printable(player)}'."


def _names(names: Sequence[str]) -> Line:
    more = f" and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
    return strong(printable(", ".join(names[:_MOST_NAMES]))) + plain(more)


def _counts(account: Account) -> Line:
    unadjusted = len(account.unadjusted)
    all_ins = counted(account.adjusted + unadjusted, "all-in")
    aside = f" ({unadjusted:,} not adjusted)" if unadjusted else ""
    return plain(f"{counted(len(account.won), 'hand')}, {all_ins}{aside}")


def _account(account: Account) -> Iterator[Block]:
    yield strong(f"{account.name}: ") + _counts(account)
    yield from _totals(account)
    yield _verdict(account)
    if account.unadjusted:
        yield _unadjusted(account.unadjusted)
    yield _thinned(_graph(account))
    if account.swings:
        yield _swings(account)


def _totals(account: Account) -> Iterator[Block]:
    hands, won, expected, won_rate, expected_rate = account.totals
    figures = (
        (plain, "Won", won, won_rate),
        (plain, "Expected", expected, expected_rate),
        (strong, "Difference", won - expected, won_rate - expected_rate),
    )
    rows, at_odds = [], []
    for style, name, chips, rate in figures:
        amount, per_100 = account.amount(chips), f"{rate:+z,.2f}"
        big_blinds = [f"{rate * hands / 100:+z,.1f}"] * account.in_big_blinds
        rows.append(Row([style(cell) for cell in (name, amount, *big_blinds, per_100)]))
        if amount[0] != per_100[0] and chips * rate <= 0:
            at_odds.append(name)
    titles = ("Chips", "Big blinds") if account.in_big_blinds else ("Amount",)
    yield Table([Column(), *(Column(title, "number") for title in (*titles, "bb/100"))], rows)
    if at_odds:
        yield _why_signs_differ(account, at_odds)


def _why_signs_differ(account: Account, rows: Sequence[str]) -> Line:
    names = " and ".join(filter(None, (", ".join(rows[:-1]), rows[-1])))
    low, high = min(account.big_blinds), max(account.big_blinds)
    return muted(
        f"The signs differ for {names} because the big blind runs from {low:,.12g} to "
        f"{high:,.12g}. In {account.amount_unit} the highest stakes outweigh the rest, while "
        "bb/100 measures each hand in its own big blind. "
        f"What follows goes by {account.judged_unit}."
    )


def _verdict(account: Account) -> Line:
    """How unusual the difference is."""
    replays = account.replays
    if not account.adjusted:
        if account.unadjusted:
            return plain("No all-in could be adjusted, so there is no verdict.")
        return plain("No all-in was shown down before the river, so there is nothing to adjust.")
    if replays is None:
        return plain("Every all-in was cashed out or insured, so the difference is not just luck.")
    aside = []
    if cash_outs := account.adjusted - replays.all_ins:
        aside = muted(
            f" That leaves out {cash_outs:,} cashed out or insured, "
            f"and judges a difference of {account.judged(replays.difference)}."
        )
    # Sums of floats leave a trace of spread where every replay is the same.
    if replays.deviation < 1e-6:
        return plain("No all-in could have ended otherwise.") + aside
    is_below = replays.difference < 0
    share = replays.as_bad if is_below else replays.as_good
    word = "unlucky" if is_below else "lucky"
    verdict = next(words for most, words in _VERDICTS if share <= most).format(word).capitalize()
    figure = "under 1%" if share < 0.01 else f"{min(share, 0.99):.0%}"
    these = "this all-in" if replays.all_ins == 1 else f"these {replays.all_ins:,} all-ins"
    sentence = (
        f" Of {replays.replays:,} replays of {these}, {figure} went "
        f"{'as badly or worse' if is_below else 'as well or better'}. "
        f"Their standard deviation is {account.judged(replays.deviation).lstrip('+')}."
    )
    return strong(f"{verdict}.") + plain(sentence) + aside


def _unadjusted(all_ins: Sequence[Unadjusted]) -> Line:
    hands: dict[str, list[str]] = {}
    for hand, reason in all_ins:
        hands.setdefault(reason, []).append(f"#{printable(hand)}")
    kinds = (
        f"{counted(len(numbers), 'all-in')} where {reason} "
        f"({', '.join(numbers[:_MOST_UNADJUSTED])}{', ...' * (len(numbers) > _MOST_UNADJUSTED)})"
        for reason, numbers in sorted(hands.items())
    )
    return strong("Not adjusted: ") + plain(f"{'; '.join(kinds)}. There, expected is what was won.")


def _graph(account: Account) -> Graph:
    won, expected = account.sums()
    lines = [("Won", won.tolist()), ("Expected", expected.tolist())]
    unit = account.judged_unit[0].upper() + account.judged_unit[1:]
    return Graph(range(len(won)), lines, "Hands", unit, "Won and expected, summed hand by hand.")


def _thinned(graph: Graph) -> Graph:
    """Of each stretch of hands only the start, the peaks and the troughs, to keep a page small."""
    sums, length = np.array([line for _, line in graph.lines]), len(graph.steps)
    kept = {length - 1}
    for stretch in np.array_split(np.arange(length), min(_STRETCHES, length)):
        part = sums[:, stretch]
        kept.update(stretch[[0, *part.argmin(axis=1), *part.argmax(axis=1)]].tolist())
    steps = sorted(kept)
    lines = [(legend, [line[step] for step in steps]) for legend, line in graph.lines]
    return graph._replace(steps=steps, lines=lines)


def _swings(account: Account) -> Table:
    rows = []
    for number, swing in enumerate(account.swings, 1):
        notes = [f"#{printable(swing.hand)}"]
        notes += [f"{swing.runs} runs"] * (swing.runs > 1) + ["cashed out"] * swing.cashed_out
        unit = swing.big_blind if account.in_big_blinds else 1
        cells = [
            muted(f"{number}  ") + cards(swing.cards) + muted(f" {', '.join(notes)}"),
            percent(swing.equity, most=1),
            plain(account.judged(swing.won / unit)),
            strong(account.judged((swing.won - swing.expected) / unit)),
        ]
        rows.append(Row(cells, f"{swing.spot}\n{_whereabouts(swing)}", ("spot", swing.spot)))
    figures = (Column(title, "number") for title in ("Equity", "Won", "Difference"))
    return Table([Column("Largest swings"), *figures], rows)


def _whereabouts(swing: Swing) -> str:
    # A Windows path takes either slash, and a report may be opened on another system.
    place = swing.file and f"{PureWindowsPath(swing.file).name}:{swing.line}"
    return printable(", ".join(filter(None, (f"{swing.time:%Y-%m-%d %H:%M}", swing.stakes, place))))


def _skipped(skipped: Sequence[tuple[str, int, str]]) -> Iterator[Block]:
    """A file's skips of one cause share an entry."""
    lines: dict[tuple[str, str], list[int]] = {}
    for file, line, reason in skipped:
        lines.setdefault((file, reason), []).append(line)
    entries = list(lines.items())
    yield strong("Skipped: ") + plain(f"{len(skipped):,}")
    for (file, reason), (first, *others) in entries[:_MOST_SKIPS]:
        more = f" (and {len(others):,} more in this file)" if others else ""
        yield muted(f"{printable(file)}:{first}: ") + plain(printable(reason)) + muted(more)
    if unlisted := sum(len(places) for _, places in entries[_MOST_SKIPS:]):
        yield muted(f"And {unlisted:,} more: --json, or the report's skipped, lists them all.")
