"""pokeq's side of every row. The baseline runs this file too."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from rows import CALL, OPEN, SPOT_ROWS, Row
from timing import Timing, turn

import pokeq

# Sampled rows are compared with a peer by the time that each would take to this standard error.
STANDARD_ERROR = 5e-5
ERRORS_A_MARGIN = 1.96
MARGIN, HAND_MARGIN, ARRAY_MARGIN = 0.0005, 0.01, 0.02
# A row's time may vary by a tenth between runs.
NO_SLOWER = 0.9
FLOP, TURN, RIVER = "Ks7h2h", "Ks7h2h9c", "Ks7h2h9c3d"


class Answer(NamedTuple):
    """A call's figures. The row's time is `set_up`, and the rest of the call's times `scale`."""

    figures: Any
    stderr: Any = 0
    scale: float = 1
    set_up: float = 0


# It takes the number of threads.
Call = Callable[[int], Answer]


class Task(NamedTuple):
    what: str
    prepare: Callable[[], Call]
    game: str = "holdem"
    target: float = NO_SLOWER
    on_two_threads: float = 1.75


def scaled_turn(call: Callable[[], Answer]) -> Timing:
    seconds, answer = turn(call)
    return Timing(answer.set_up + (seconds - answer.set_up) * answer.scale, answer)


def sampled(equity: float, stderr: float) -> Answer:
    return Answer(equity, stderr, (stderr / STANDARD_ERROR) ** 2)


def random_rows(count: int, width: int) -> np.ndarray:
    """Dealt in parts, so that the decks don't count as a row's peak memory."""
    decks, rng = np.tile(np.arange(52, dtype=np.uint8), (1000, 1)), np.random.default_rng(0)
    parts = [rng.permuted(decks, axis=1)[:, :width].copy() for _ in range(0, count, len(decks))]
    return np.concatenate(parts)[:count]


def _first_seat(row: Row) -> Call:
    text = row.text
    pokeq.equity(text, samples=1)

    def exact(threads: int) -> Answer:
        return Answer(pokeq.equity(text, method="exact", threads=threads).equity[0])

    def sample(threads: int) -> Answer:
        result = pokeq.equity(text, method="sample", margin=4 * STANDARD_ERROR, threads=threads)
        return sampled(result.equity[0], result.stderr[0])

    return sample if row.sampled else exact


def _rank_array() -> Call:
    cards = random_rows(1_000_000, 7)
    return lambda threads: Answer(pokeq.evaluate_many(cards, threads=threads))


def rank_each(evaluate: Callable[[list], int], hands: list[list]) -> Answer:
    return Answer([evaluate(hand) for hand in hands], scale=1 / len(hands))


def _rank_one() -> Call:
    hands = random_rows(1000, 7).tolist()
    return lambda _threads: rank_each(pokeq.evaluate, hands)


def _to_margin(question: str, text: str, seconds: float) -> Call:
    """A run that `seconds` cuts short is scaled to the margin, but for its set-up."""
    ask, by_hand = getattr(pokeq, question), question == "combo_equity"
    goal = {"hand_margin": HAND_MARGIN} if by_hand else {"margin": MARGIN}
    ask(text, samples=1)
    set_up = turn(partial(ask, text, samples=1, threads=1)).seconds

    def call(threads: int) -> Answer:
        result = ask(text, **goal, time_limit=seconds, seed=1, threads=threads)
        figures = result.chances if question == "hand_chances" else result.equity
        if result.stopped != "time":
            return Answer(figures, result.stderr)
        # A short run's margins allow for its shortness, so its standard errors scale more truly.
        widest = np.nanmedian(result.stderr) / HAND_MARGIN if by_hand else _widest(result) / MARGIN
        return Answer(figures, result.stderr, (ERRORS_A_MARGIN * widest) ** 2, set_up)

    return call


def _widest(result: Any) -> float:
    if not isinstance(result, pokeq.EquityResult):
        raise RuntimeError("it ran out of time, and shows no overall error to scale by")
    return max(result.stderr)


def _matrix() -> Call:
    return lambda _threads: Answer(pokeq.equity_matrix(FLOP))


def _flop_report(text: str, method: str) -> Call:
    def call(threads: int) -> Answer:
        report = pokeq.flop_report(text, method=method, seed=1, threads=threads)
        return Answer(report.equity[:, 0], report.margin[:, 0] / ERRORS_A_MARGIN)

    return call


def _many_spots() -> Call:
    hands = [(row[:2], row[2:]) for row in random_rows(3000, 5).tolist()]
    words = [[pokeq.format_cards(cards).replace(" ", "") for cards in each] for each in hands]
    many = partial(pokeq.equity_many, [f"{hand} vs {CALL} on {flop}" for hand, flop in words])
    return lambda threads: Answer([result.equity[0] for result in many(threads=threads)])


def _flops(text: str, method: str = "auto", target: float = NO_SLOWER) -> Task:
    prepare = partial(_flop_report, text, method)
    return Task(f"`flop_report`, {text}", prepare, target=target, on_two_threads=1.85)


def _array(opponents: int) -> Call:
    """The time is a row's."""
    cards = random_rows(2000, 5)
    holes, flops, scale = cards[:, :2], cards[:, 2:], 1 / len(cards)

    def at_once(threads: int) -> Answer:
        margin = 1e-6 if opponents == 1 else ARRAY_MARGIN
        options = {"opponents": opponents, "margin": margin, "threads": threads}
        equity, margins = pokeq.equity_array(holes, flops, **options)
        return Answer(equity, margins / ERRORS_A_MARGIN, scale)

    return at_once


def _breakdown() -> Call:
    return lambda _threads: Answer(list(pokeq.Range("45%").breakdown(FLOP).values()))


def _all_in() -> Call:
    spot = f"AsAd vs AhKh vs QsQd vs JcTc vs 8d8c vs 6s5s on {RIVER}"
    return lambda _threads: Answer(pokeq.all_in_ev(spot, [20, 35, 50, 80, 100, 130]).collected)


def _strength(board: str) -> Call:
    return lambda threads: Answer(pokeq.hand_strength(board, bins=50, threads=threads).mean)


def _asking(question: str, text: str, seconds: float = 3) -> Task:
    game = text.partition(":")[0] if ":" in text else "holdem"
    prepare = partial(_to_margin, question, text, seconds)
    return Task(f"`{question}`, {text}", prepare, game)


def _percentages(shares: range) -> str:
    return "plo4: " + " vs ".join(f"{share}%" for share in shares)


_PLO4, _PLO5, _SIX_WAY = "plo4: 15% vs 40%", "plo5: 15% vs 40%", "AhKh vs " + "random vs " * 4

WITH_PEERS = {
    **{r.name: Task(r.text, partial(_first_seat, r), r.game, r.target) for r in SPOT_ROWS},
    "evaluate-array": Task("A million seven-card rows of uint8", _rank_array, target=4),
    "evaluate-one": Task("`evaluate` on a list of seven ids", _rank_one, target=1.5),
}
# No peer does these, so they race the baseline.
WITHOUT_PEERS = {
    "omaha-river": _asking("equity", f"{_PLO4} on {RIVER}"),
    "omaha-hands-river": _asking("combo_equity", f"{_PLO4} on {RIVER}"),
    "omaha-hands-turn": _asking("combo_equity", f"{_PLO4} on {TURN}"),
    "omaha-hands-flop": _asking("combo_equity", f"{_PLO4} on {FLOP}", seconds=4),
    "omaha-hands-preflop": _asking("combo_equity", _PLO4),
    "plo5-hands-turn": _asking("combo_equity", f"{_PLO5} on {TURN}", seconds=10),
    "plo5-hands-flop": _asking("combo_equity", f"{_PLO5} on {FLOP}", seconds=10),
    "crowded-6": _asking("equity", _percentages(range(15, 41, 5))),
    "crowded-9": _asking("equity", _percentages(range(10, 19))),
    "crowded-plo5": _asking("equity", f"plo5: AsAhKsKh2d{' vs 30%' * 5} on Kd7h6h"),
    "hands-3way": _asking("combo_equity", f"{OPEN} vs {CALL} vs QQ+,AK", seconds=1),
    "next-6way": _asking("next_cards", f"{_SIX_WAY}random on {FLOP}", seconds=60),
    "chances-6way": _asking("hand_chances", f"{_SIX_WAY}random", seconds=60),
    "river-4way": _asking("equity", f"{OPEN} vs {CALL} vs {OPEN} vs QQ+,AK on {RIVER}"),
    "matrix-flop": Task(f"`equity_matrix` on {FLOP}", _matrix),
    "flop-report": _flops(f"{OPEN} vs {CALL}", "exact"),
    "flop-hand": _flops(f"AhKd vs {CALL}", target=2),
    "flop-3way": _flops(f"{OPEN} vs {CALL} vs QQ+,AK"),
    "many-spots": Task(
        "`equity_many`, 3,000 hands and flops against CALL", _many_spots, "holdem", 2, 1.3
    ),
    "array-exact": Task(
        "`equity_array`, a flop against a random hand", partial(_array, 1), on_two_threads=1.85
    ),
    "array-3": Task("The same against three, to ±0.02", partial(_array, 3), on_two_threads=1.85),
    "breakdown": Task(f"`Range.breakdown`, 45% on {FLOP}", _breakdown),
    "all-in": Task("`all_in_ev`, six stacks on a river", _all_in, target=8),
    "strength-turn": Task(f"`hand_strength` on {TURN}", partial(_strength, TURN)),
    "strength-flop": Task(f"`hand_strength` on {FLOP}", partial(_strength, FLOP), target=2),
}
TASKS = WITH_PEERS | WITHOUT_PEERS
