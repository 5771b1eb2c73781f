"""The study of one spot, for the command and the calculator: its views, and their answers."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from math import comb
from typing import Any, TypeVar

from pokeq._core.base.limits import MAX_RANGE_HANDS
from pokeq.ranges import Range
from pokeq.results.result import Result
from pokeq.running import OnProgress
from pokeq.spot import Spot, SpotRecord

R = TypeVar("R", bound=Result)

# Given a run's label, the context that it runs in, which gives its `progress` function.
Watch = Callable[[str], AbstractContextManager[OnProgress | None]]
# By question and seat.
Answers = dict[tuple[object, ...], Any]


def views_of(spot: SpotRecord) -> set[str]:
    """The keys of the views that apply. Those of one seat end with its number, from 0."""
    players, dealt = spot.players, len(spot.board)
    contested, one_board = len(players) > 1, spot.second_board is None
    applies = {
        "equity": contested,
        "call": contested,
        "chances": one_board,
        "next": one_board and contested and dealt in (3, 4),
        "flops": one_board and contested and not dealt,
        "all-in": contested and all(map(spot.known_hand, range(len(players)))),
        "strength": one_board and len(players) == 2 and dealt >= 3 and spot.game.hole_count == 2,
    }
    for seat, player in enumerate(players):
        # A player who repeats an earlier one would repeat its figures.
        is_new = players.index(player) == seat
        applies[f"hands-{seat}"] = contested and is_new and has_hands_to_list(spot, player)
    return {key for key in applies if applies[key]}


def has_hands_to_list(spot: SpotRecord, player: Range | tuple[int, ...]) -> bool:
    """A range or more than one hand, but not the many millions that six cards can make."""
    seen = set(spot.dead).union(*spot.boards(), *(p for p in spot.players if isinstance(p, tuple)))
    if isinstance(player, Range):
        return len(player) <= MAX_RANGE_HANDS or len(player.without([*seen])) <= MAX_RANGE_HANDS
    hands = comb(len(spot.game.deck) - len(seen), spot.game.hole_count - len(player))
    return 1 < hands <= MAX_RANGE_HANDS


class Study:
    """Asks questions of one spot, each only once and all from one seed.

    `options` are the questions' keywords, and `hand_margin` goes only to the one that takes it.
    An exception from a `progress` function cancels that run, and the study stays fit for use.
    """

    def __init__(
        self, spot: Spot, options: Mapping[str, Any], watch: Watch, answers: Answers | None = None
    ) -> None:
        self.spot = spot
        self._options = dict(options)
        self._by_hand = {"hand_margin": self._options.pop("hand_margin", None)}
        self._watch = watch
        self._answers = {} if answers is None else answers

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
