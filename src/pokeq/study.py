"""Every view of one spot, for the command's page and the calculator."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from math import comb
from typing import Any, Literal, NamedTuple, TypeVar

from pokeq._core.base.limits import MAX_RANGE_HANDS
from pokeq.asking.arguments import OnProgress
from pokeq.questions.combo_equity import combo_equity
from pokeq.questions.equity import equity
from pokeq.questions.hand_chances import hand_chances
from pokeq.questions.next_cards import next_cards
from pokeq.ranges import Range, hands_of
from pokeq.results.result import Result, view_of
from pokeq.spot import Spot, record_of
from pokeq.views.model import View
from pokeq.views.ranges import range_view

R = TypeVar("R", bound=Result)

# Given a run's label, the context that it runs in, which gives its `progress` function.
Watch = Callable[[str], AbstractContextManager[OnProgress | None]]
Kind = Literal["equity", "pot_odds", "hand_chances", "next_cards", "combo_equity", "range"]


class Topic(NamedTuple):
    """A view that applies to a spot. Nothing is counted until `view` is called."""

    kind: Kind
    seat: int | None
    view: Callable[[], View]


class Study:
    """Asks questions of one spot, each only once and all from one seed.

    `options` are the questions' keywords, and `hand_margin` goes only to the one that takes it.
    An exception from a `progress` function cancels that run, and the study stays fit for use.
    """

    def __init__(
        self, spot: Spot, options: Mapping[str, Any], watch: Watch = lambda _: nullcontext()
    ) -> None:
        self.spot = spot
        self._options = dict(options)
        self._by_hand = {"hand_margin": self._options.pop("hand_margin", None)}
        self._watch = watch
        self._answers: dict[tuple[object, ...], Any] = {}

    @property
    def title(self) -> str:
        """The players, as in `AhKh vs QQ+`."""
        return " vs ".join(map(record_of(self.spot).label, range(len(self.spot.players))))

    def ask(self, question: Callable[..., R], *seat: int) -> R:
        """Only `combo_equity` takes a seat."""
        key = question, *seat
        if key not in self._answers:
            options, label = self._options, question.__name__.replace("_", " ").capitalize()
            if seat:
                options, label = options | self._by_hand, f"Player {seat[0] + 1}'s equity by hand"
            with self._watch(label) as progress:
                self._answers[key] = question(self.spot, *seat, **options, progress=progress)
            self._options["seed"] = self._answers[key].seed
        result: R = self._answers[key]
        return result

    def topics(
        self, bet: tuple[float, float] | None = None, by_hand: int | None = None
    ) -> list[Topic]:
        """The views that apply, in reading order.

        `bet` is a pot and the first seat's call. `by_hand` is a seat whose equity by hand is
        wanted even if its hand is known, or its range is an earlier seat's.
        """
        players = self.spot.players
        contested = len(players) > 1
        topics = []
        if contested:
            topics.append(Topic("equity", None, partial(self._answer_view, equity)))
        if contested and bet is not None:
            topics.append(Topic("pot_odds", 0, lambda: view_of(self.ask(equity).pot_odds(*bet))))
        topics.append(Topic("hand_chances", None, partial(self._answer_view, hand_chances)))
        if contested and len(self.spot.board) in (3, 4):
            topics.append(Topic("next_cards", None, partial(self._answer_view, next_cards)))
        for seat, player in enumerate(players):
            # A player who repeats an earlier one would repeat its pictures.
            is_new = players.index(player) == seat
            if contested and (seat == by_hand or (is_new and self._has_hands_to_list(seat))):
                view = partial(self._answer_view, combo_equity, seat)
                topics.append(Topic("combo_equity", seat, view))
            if is_new and isinstance(player, Range):
                topics.append(Topic("range", seat, partial(self._range_view, player, seat)))
        return topics

    def _has_hands_to_list(self, seat: int) -> bool:
        """More than one, and not the millions of a random six-card hand."""
        spot = record_of(self.spot)
        player = spot.players[seat]
        if isinstance(player, Range):
            return True
        seen = set(spot.board).union(spot.dead, *(p for p in spot.players if isinstance(p, tuple)))
        hands = comb(len(spot.game.deck) - len(seen), spot.game.hole_count - len(player))
        return 1 < hands <= MAX_RANGE_HANDS

    def _answer_view(self, question: Callable[..., Result], *seat: int) -> View:
        return view_of(self.ask(question, *seat))

    def _range_view(self, hands: Range, seat: int) -> View:
        title = f"Player {seat + 1}'s range"
        if len(self.spot.players) > 1:
            # Its equity by hand shows it on the board, and knows the other players' cards too.
            return range_view(hands, hands_of(hands), title=title)
        return range_view(hands, hands_of(hands), self.spot.board, self.spot.dead, title)
