"""Who expects what from an all-in, and from which pot."""

from collections.abc import Sequence

from pokeq.views.figures import percent, places_for_chips
from pokeq.views.model import Bar, Block, Column, Row, Table, View, muted, plain, strong
from pokeq.views.setting import Count, Setting

# Chips, the seats that can win them, and every seat's equity.
Pot = tuple[float, Sequence[int], Sequence[float]]


def all_in_view(
    setting: Setting,
    count: Count,
    contributions: Sequence[float],
    collected: Sequence[float],
    ev: Sequence[float],
    pots: Sequence[Pot],
    dead_money: float,
    rake: float,
) -> View:
    total = sum(collected) or 1
    places = places_for_chips(total / 1000)
    rows = []
    for seat, (put, out, gain) in enumerate(zip(contributions, collected, ev, strict=True)):
        chips = plain(f"{put:,.12g}"), plain(f"{out:,.{places}f}"), Bar(out / total)
        rows.append(Row([setting.numbered(seat), *chips, strong(f"{gain:+z,.{places}f}")]))
    amounts = Column("Put in", "number"), Column("Collects", "number"), Column(kind="bar")
    players = Table([Column("Player"), *amounts, Column("EV", "number")], rows)
    if rake:
        pots = [(round(amount, places), seats, equity) for amount, seats, equity in pots]
    notes = [f"The main pot has {dead_money:,.12g} of dead money."] * (dead_money > 0)
    notes += [f"The pots are after a rake of {rake:,.12g}."] * (rake > 0)
    blocks: list[Block] = [players, _pots(pots), *[plain(" ".join(notes))] * bool(notes)]
    return View("All-in EV", setting.context, blocks, count.footer(setting))


def _pots(pots: Sequence[Pot]) -> Table:
    """A row for each seat of each pot, since ten columns of seats would fit nowhere."""
    rows = []
    for number, (amount, seats, equity) in enumerate(pots):
        name = "Uncontested" if len(seats) == 1 else f"Side pot {number}" if number else "Main pot"
        for seat in seats:
            head = [plain(name), plain(f"{amount:,.12g}")] if seat == seats[0] else [[], []]
            rows.append(Row([*head, muted(str(seat + 1)), percent(equity[seat])]))
    titles = ("Chips", "Player", "Equity")
    return Table([Column("Pot"), *(Column(title, "number") for title in titles)], rows)
