"""Go through one player's hands: what each won, and what it was worth."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from heapq import nsmallest
from math import nan
from typing import Any, NamedTuple
from zlib import crc32

from pokeq.asking.pots import Stakes, contests
from pokeq.cards import parse_cards
from pokeq.errors import PokeqError
from pokeq.luck_report.histories.hand import AllIn, Hand, Skipped, Unadjusted, as_float
from pokeq.luck_report.histories.reading import Found
from pokeq.luck_report.replays import ReplayTally
from pokeq.luck_report.report import IN_BIG_BLINDS
from pokeq.spot import Spot
from pokeq.text import normalised

_SWINGS_KEPT = 8


class _Row(NamedTuple):
    hand: str
    time: datetime
    game: str
    currency: str
    big_blind: float
    won: float
    expected: float
    equity: float


def tally_luck(hands: Iterable[Found | Skipped], player: str | None) -> dict[str, Any]:
    """A `LuckReport`'s data."""
    if not isinstance(player, str | None):
        raise TypeError(f"player must be a name, not {type(player).__name__}")
    tally = _Tally(player and normalised(player).strip())
    skipped = []
    for entry in hands:
        if isinstance(entry, Found):
            try:
                tally.add(entry)
            except PokeqError as error:
                skipped.append(Skipped(entry.file, entry.line, str(error)))
        else:
            skipped.append(entry)
    return {**tally.data(), "skipped": [entry._asdict() for entry in skipped]}


class _Tally:
    def __init__(self, player: str | None) -> None:
        self._player = player
        self._rows: dict[tuple[str, str], tuple[str, _Row]] = {}
        self._swings: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
        self._replays: defaultdict[str, ReplayTally] = defaultdict(ReplayTally)
        self._unadjusted: list[dict[str, Any]] = []
        self._others: set[tuple[str, str]] = set()
        self._names: dict[str, str] = {}

    def add(self, found: Found) -> None:
        hand = found.hand
        room, number, time, game, currency, _ = hand.heading
        player = self._player_in(hand)
        if player is None:
            self._others.add((room, number))
            return
        won = as_float(hand.won[player])
        if (room, number) in self._rows:
            first_player, first = self._rows[room, number]
            if (first.won, first.currency) == (won, currency):
                return
            if first_player != player:
                raise PokeqError("another copy of the hand is another player's: name the player")
            raise PokeqError("another hand has the same number, but a different result")
        row = _Row(number, time, game, currency, as_float(hand.big_blind), won, won, nan)
        if isinstance(hand.all_in, AllIn) and player in hand.all_in.cards:
            row = self._adjusted(row, found, hand.all_in, player)
        elif isinstance(hand.all_in, Unadjusted) and player in hand.all_in.players:
            self._unadjusted.append(_placed(row, found) | {"reason": hand.all_in.reason})
        self._rows[room, number] = self._names.setdefault(player, player), row

    def _player_in(self, hand: Hand) -> str | None:
        if self._player is not None:
            return self._player if self._player in hand.won else None
        if len(hand.heroes) > 1:
            raise PokeqError("the hand shows several players' cards as dealt: name the player")
        return hand.heroes[0] if hand.heroes else None

    def _adjusted(self, row: _Row, found: Found, all_in: AllIn, player: str) -> _Row:
        hand = found.hand
        seats = sorted(all_in.cards, key=lambda name: name != player)
        hands = [sorted(parse_cards(all_in.cards[name]), reverse=True) for name in seats]
        spot = Spot(hands, board=all_in.board, game=row.game)
        stakes = Stakes(
            tuple(as_float(all_in.stakes[name]) for name in seats),
            tuple(map(as_float, all_in.folded_chips)),
            as_float(all_in.dead_money),
            as_float(all_in.fees),
        )
        pots, _, _ = contests(spot, stakes)
        equities = [pot.equity[0] for pot in pots]
        collected = sum(pot.amount * equity for pot, equity in zip(pots, equities, strict=True))
        expected = collected - as_float(hand.paid[player])
        row = row._replace(expected=expected, equity=equities[0] if pots else nan)
        hedged = player in hand.hedgers
        # The price of a cash-out is no matter of chance.
        if not hedged:
            seed = crc32(row.hand.encode())
            unit = _unit(row.currency, row.big_blind)
            pots = [pot._replace(amount=pot.amount / unit) for pot in pots]
            luck = (row.won - expected) / unit
            self._replays[row.currency].add(spot, pots, all_in.runs, luck, seed)
        swing = _placed(row, found) | {"spot": str(spot), "runs": all_in.runs, "cashed_out": hedged}
        swings = [*self._swings[row.currency], swing]
        self._swings[row.currency] = nsmallest(_SWINGS_KEPT, swings, key=_largest_first)
        return row

    def data(self) -> dict[str, Any]:
        rows = [row for _, row in self._rows.values()]
        rows.sort(key=lambda row: (row.time, len(row.hand), row.hand))
        return {
            "player": self._player,
            "names": sorted(self._names),
            "columns": {name: [row[at] for row in rows] for at, name in enumerate(_Row._fields)},
            "swings": [swing for _, swings in sorted(self._swings.items()) for swing in swings],
            "replays": {
                currency: replays.summary() | {"in_big_blinds": currency == IN_BIG_BLINDS}
                for currency, replays in sorted(self._replays.items())
            },
            "unadjusted": sorted(self._unadjusted, key=_largest_result_first),
            "other_hands": len(self._others.difference(self._rows)),
        }


def _placed(row: _Row, found: Found) -> dict[str, Any]:
    """A row, with what it takes to find the hand again."""
    place = {"stakes": found.hand.heading.stakes, "file": found.file, "line": found.line}
    return row._asdict() | place


def _unit(currency: str, big_blind: float) -> float:
    """What a hand's amounts are divided by before they are set beside another hand's."""
    return big_blind if currency == IN_BIG_BLINDS else 1.0


def _largest_first(swing: dict[str, Any]) -> tuple[float, str]:
    unit = _unit(swing["currency"], swing["big_blind"])
    return -abs(swing["won"] - swing["expected"]) / unit, swing["hand"]


def _largest_result_first(row: dict[str, Any]) -> tuple[float, str]:
    return -abs(row["won"]) / _unit(row["currency"], row["big_blind"]), row["hand"]
