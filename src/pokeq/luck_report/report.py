"""What a player won in real hands, beside what their all-ins were worth."""

from __future__ import annotations

from math import fsum, isnan
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from pokeq.errors import PokeqError
from pokeq.results.result import Columns, Result
from pokeq.spot import Spot
from pokeq.text import quoted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from pokeq.luck_report.histories.files import Paths
    from pokeq.luck_report.histories.hand import Skipped
    from pokeq.views.luck import Account
    from pokeq.views.model import View

# A chip is worth less at each level of a tournament, so sums of them weigh only the last hands.
IN_BIG_BLINDS = "tournament"


class Totals(NamedTuple):
    """One currency's hands, with their sums in its amounts and in big blinds per 100 hands."""

    hands: int
    won: float
    expected: float
    won_bb100: float
    expected_bb100: float


class LuckReport(Result, kind="luck"):
    """What `luck` returns. Amounts are net, after rake, in each table's money or chips."""

    __slots__ = ("_data",)

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data

    @property
    def totals(self) -> dict[str, Totals]:
        """By currency, such as `"USD"`, `"play"` or `"tournament"`, the most played first."""
        return {currency: _totals(*hands) for currency, hands in self._by_currency().items()}

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        """The `file`, `line` and `reason` of whatever was not counted."""
        from pokeq.luck_report.histories.hand import Skipped

        return tuple(Skipped(**entry) for entry in self._data["skipped"])

    def to_table(self) -> Columns:
        """A row for each of the player's hands, in order of time."""
        return {name: list(column) for name, column in self._data["columns"].items()}

    def plot(self, ax: Axes | None = None, *, currency: str | None = None) -> Axes:
        """Draw won and expected, summed hand by hand, by default in the most played currency.

        Tournaments are drawn in big blinds.
        """
        from pokeq.views.luck import graph_view
        from pokeq.views.model import Graph
        from pokeq.views.plot import draw

        accounts = [each for each in self._accounts() if currency in (None, each.currency)]
        if not accounts:
            which = "" if currency is None else f" in {quoted(str(currency))}"
            choice = f": choose from {', '.join(self.totals)}" if self.totals else ""
            raise PokeqError(f"there are no hands{which} to plot{choice}")
        return draw(graph_view(self._data["names"], accounts[0]), ax, Graph)

    def _by_currency(self) -> dict[str, tuple[list[float], list[float], list[float]]]:
        """What each hand won and expected, and its big blind."""
        columns = self._data["columns"]
        rows: dict[str, list[int]] = {}
        for at, currency in enumerate(columns["currency"]):
            rows.setdefault(currency, []).append(at)

        def picked(name: str, currency: str) -> list[float]:
            return [columns[name][at] for at in rows[currency]]

        return {
            each: (picked("won", each), picked("expected", each), picked("big_blind", each))
            for each in sorted(rows, key=lambda currency: (-len(rows[currency]), currency))
        }

    def _accounts(self) -> list[Account]:
        return [self._account(currency, *hands) for currency, hands in self._by_currency().items()]

    def _account(
        self, currency: str, won: list[float], expected: list[float], big_blinds: list[float]
    ) -> Account:
        from pokeq.views.luck import Account, Replays, Swing, Unadjusted

        columns, replays = self._data["columns"], self._data["replays"].get(currency)
        equities = zip(columns["currency"], columns["equity"], strict=True)
        replays = replays and Replays(**replays)
        return Account(
            currency,
            # A stored report goes on being shown in the unit that it was replayed in.
            replays.in_big_blinds if replays else currency == IN_BIG_BLINDS,
            _totals(won, expected, big_blinds),
            won,
            expected,
            big_blinds,
            sum(each == currency and not isnan(equity) for each, equity in equities),
            replays,
            [
                Swing(_own_cards(row["spot"]), **{k: row[k] for k in row.keys() & Swing._fields})
                for row in self._data["swings"]
                if row["currency"] == currency
            ],
            [
                Unadjusted(*(row[name] for name in Unadjusted._fields))
                for row in self._data.get("unadjusted", ())
                if row["currency"] == currency
            ],
        )

    def _json(self) -> dict[str, Any]:
        columns = self._data["columns"]
        hands = (
            dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
        )
        return {
            "players": list(self._data["names"]),
            "totals": {currency: totals._asdict() for currency, totals in self.totals.items()},
            "replays": {currency: dict(each) for currency, each in self._data["replays"].items()},
            "swings": list(map(_json_hand, self._data["swings"])),
            "unadjusted": list(map(_json_hand, self._data.get("unadjusted", ()))),
            "skipped": list(map(dict, self._data["skipped"])),
            "hands": list(map(_json_hand, hands)),
        }

    def _state(self) -> dict[str, Any]:
        return self._data

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Self:
        return cls(state)

    def _view(self) -> View:
        from pokeq.views.luck import luck_view

        player, names, others = (self._data[name] for name in ("player", "names", "other_hands"))
        return luck_view(player, names, self._accounts(), others, self.skipped)


def luck(paths: Paths, *, player: str | None = None) -> LuckReport:
    """Read PokerStars and GGPoker histories, and set what was won beside its all-in EV.

    Args:
        paths: A file, a folder or a zip, or several of them. `*` and `?` are wildcards.
        player: Whose luck. By default, the one whose cards each hand shows as dealt.
    """
    # Few programs need these, and they are large.
    from pokeq.luck_report.histories.files import files_on_disk
    from pokeq.luck_report.histories.reading import read_hands
    from pokeq.luck_report.tally import tally_luck

    return LuckReport(tally_luck(read_hands(files_on_disk(paths)), player))


def _totals(won: list[float], expected: list[float], big_blinds: list[float]) -> Totals:
    from pokeq.luck_report.histories.hand import PLACES

    def per_100(amounts: list[float]) -> float:
        return 100 * fsum(a / b for a, b in zip(amounts, big_blinds, strict=True)) / len(amounts)

    # Each amount won is a short decimal, and so is their true sum.
    sums = round(fsum(won), PLACES), round(fsum(expected), PLACES)
    return Totals(len(won), *sums, per_100(won), per_100(expected))


def _own_cards(spot: str) -> tuple[int, ...]:
    cards = Spot.parse(spot).players[0]
    assert isinstance(cards, tuple)
    return cards


def _json_hand(hand: dict[str, Any]) -> dict[str, Any]:
    equity = None if isnan(hand["equity"]) else hand["equity"]
    return hand | {"time": hand["time"].isoformat(), "equity": equity}
