"""The plain data inside a `Spot`, which is what the rest of pokeq works on."""

from math import comb
from typing import NamedTuple

from pokeq.cards import COMBOS, joined
from pokeq.games import GAMES, Game
from pokeq.ranges import HandList, Range, hands_of
from pokeq.ranges.value import ORDERS
from pokeq.spot.boards_text import boards_text
from pokeq.spot.loose_cards import LONGEST_CARDS
from pokeq.spot.players import Player, hand_label, is_hand
from pokeq.spot.sentence import is_only_a_range

_LONGEST_LABEL = 40


class SpotRecord(NamedTuple):
    """A spot that has a possible deal. Compiled code takes its fields by position."""

    game: Game
    players: tuple[Player, ...]
    board: tuple[int, ...]
    dead: tuple[int, ...]
    second_board: tuple[int, ...] | None = None

    def boards(self) -> tuple[tuple[int, ...], ...]:
        return (self.board,) if self.second_board is None else (self.board, self.second_board)

    def by_board(self) -> list["SpotRecord"]:
        """For each board, the spot of one board in which the other's own cards are dead."""
        game, players, first, dead, second = self
        if second is None:
            return [self]
        shared = len(set(first).intersection(second))
        return [
            SpotRecord(game, players, first, dead + second[shared:]),
            SpotRecord(game, players, second, dead + first[shared:]),
        ]

    def by_differing_board(self) -> list["SpotRecord"]:
        """The same, with only one for two boards that have the same cards."""
        return self.by_board()[: 1 + (self.shared_board() is None)]

    def shared_board(self) -> tuple[int, ...] | None:
        """The cards of every board, unless two boards differ."""
        is_shared = self.second_board is None or set(self.second_board) == set(self.board)
        return self.board if is_shared else None

    def second_runouts(self) -> int:
        """The ways to complete a second board, once the hands and the first are complete."""
        first, second = self.by_board()
        out = len(self.players) * self.game.hole_count + len(first.dead) + 5
        return comb(len(self.game.deck) - out, 5 - len(second.board))

    def holdings(self) -> list[tuple[int, ...] | HandList]:
        """The players as the core takes them."""
        return [each if isinstance(each, tuple) else hands_of(each) for each in self.players]

    def label(self, seat: int) -> str:
        """A short label for a seat: its cards, or its range as typed, or the range's size."""
        player = self.players[seat]
        if not isinstance(player, Range):
            return hand_label(player, self.game)
        text = hands_of(player).source.text
        if not 0 < len(text) <= _LONGEST_LABEL:
            text = hands_of(player).text_within(_LONGEST_LABEL // 4)
        return text if 0 < len(text) <= _LONGEST_LABEL else f"range of {len(player):,} hands"

    def known_hand(self, seat: int) -> tuple[int, ...] | None:
        """A seat's cards, if none of them is left to deal."""
        player = self.players[seat]
        if isinstance(player, tuple) and len(player) == self.game.hole_count:
            return player
        return None

    def order(self) -> str:
        """What ranks the spot's percentages: that of the first range which has any."""
        ranges = (hands_of(each) for each in self.players if isinstance(each, Range))
        return next(filter(None, (each.source.order for each in ranges)), ORDERS[0])

    def full_text(self, seat: int, order: str = ORDERS[0]) -> str:
        """Text that reads back as this seat, where percentages are ranked by `order`."""
        player = self.players[seat]
        if not isinstance(player, Range):
            return hand_label(player, self.game)
        text = hands_of(player).short_text(order)
        if not text or not is_only_a_range(text, self.game):
            text = str(player)
        return text + ":1" if len(text) < LONGEST_CARDS and is_hand(text, self.game) else text

    def text(self) -> str:
        """Text that reads back as this spot."""
        order = self.order()
        game = "" if self.game is GAMES[0] else f"{self.game.name}: "
        players = " vs ".join(self.full_text(seat, order) for seat in range(len(self.players)))
        ranking = f" order {order}" if order != ORDERS[0] else ""
        return game + players + self.cards_text() + ranking

    def has_short_text(self) -> bool:
        """False if an Omaha range would list its hands by the thousand."""
        ranges = (hands_of(each) for each in self.players if isinstance(each, Range))
        return all(
            each.short_text(self.order()) or each.text_within(len(COMBOS)) for each in ranges
        )

    def cards_text(self) -> str:
        """The part of the text that gives the boards and the dead cards."""
        dead = f" dead {joined(self.dead)}" if self.dead else ""
        return boards_text(*map(joined, self.boards())) + dead
