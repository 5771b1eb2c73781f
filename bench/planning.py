"""Each method's planned and measured time, and how near the planner's choice comes to the best.

python bench/planning.py
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil, inf
from time import process_time
from typing import NamedTuple

from rows import CALL, OPEN, SPOT_ROWS

import pokeq
from pokeq._core.model.question import Ask
from pokeq._core.model.seating import Seating
from pokeq._core.sampling.dealer import Dealer
from pokeq._core.sampling.standard_error import overall_errors
from pokeq.engine.counting import seating_of
from pokeq.engine.planner import ENGINES, SAMPLERS, SECOND
from pokeq.engine.stopping import TYPICAL_VARIANCE
from pokeq.spot import record_of

BOARDS = ["", " on Ks7h2h", " on Th9d8c", " on Ks7h2h9h", " on Ks7h2h9c3d"]
HOLDEM = ["AhQh vs JsJd", "AhQh vs QQ+", "AhQh vs random", "JJ vs AKs", f"TT+,AK vs {OPEN}"]
HOLDEM += [f"{OPEN} vs {CALL}", "JJ vs AK vs 99", f"AdQd vs JJ+ vs {CALL}", "Ah? vs Qd?"]
HOLDEM += [f"TT+ vs AQ+ vs {OPEN}"]
OMAHA = ["AsAhQsQh vs JdTd9s?", "AsAhQsQh vs JdTd??", "AsAhQsQh vs JJ", "AsAhQsQh vs random"]
OMAHA += ["AAKK vs JT9", "5% vs 20%"]
EXACT_SPOTS = [players + board for players in HOLDEM for board in BOARDS]
EXACT_SPOTS += [f"plo4: {players}{board}" for players in OMAHA for board in BOARDS]
EXACT_SPOTS += [
    f"plo5: {players}{board}" for players in ("AAK vs QJT", "3% vs 10%") for board in BOARDS[3:]
]
EXACT_SPOTS += ["shortdeck-triton: AK vs QQ+", "shortdeck-triton: random vs JJ+, AK on Ks7h6h"]
EXACT_SPOTS += [" vs ".join(["QQ+,AK"] * 6) + " on Js8d3c", "plo5: AsAhQsQh2d vs KK on Ks7h2h"]
EXACT_SPOTS += [f"plo4: AA:0.3, KK vs 20%{board}" for board in BOARDS[3:]]
EXACT_SPOTS += [
    "AhKh vs QsQd vs 7c6c vs JdTd",
    "plo4: AsAhKsKh vs JdTd9c8c",
    "22+, 7h2d vs 40%, 7c2h",
]
EXACT_SPOTS += ["plo4-hilo: AsAh2s3h vs KdKcQdJc", f"AhQh vs {OPEN} vs {CALL} on Ks7h2d"]
EXACT_SPOTS += ["plo4-hilo: AsAh2s3h vs KK on Qd7h6h", "QQ+,AK vs 99+,AJs+ dead 2c"]
EXACT_SPOTS += [f"{players} dead 3d4d" for players in ("AhKh vs 15%", "TT+ vs 10%", "AQ+ vs 22+")]
SAMPLED_SPOTS = [row.text for row in SPOT_ROWS if row.sampled]
SAMPLED_SPOTS += [" vs ".join(["AhQh", *[OPEN, CALL] * 2]) + board for board in BOARDS[1:]]
SAMPLED_SPOTS += [" vs ".join(["AhQh"] + ["random"] * 9), "plo5: AAxxx vs random vs random"]
SAMPLED_SPOTS += [" vs ".join(["TT+,AQs+,AKo"] * 8), "plo4: " + " vs ".join(["15%"] * 6)]
SAMPLED_SPOTS += ["20% vs 22% vs 24%", "30% vs 31% vs 32% vs 33%"]
SAMPLED_SPOTS += [f"plo4: 15% vs 40%{board}" for board in BOARDS[:2]]
CROSSOVER_SPOTS = [f"{OPEN} vs {CALL} dead 2c", f"TT+ vs AQ+ vs {OPEN} on Ks7h2h"]
CROSSOVER_SPOTS += ["plo4: AsAhQsQh vs random on Ks7h2h", "plo4: AAKK vs JT on Ks7h2h9c"]
CROSSOVER_MARGINS = 0.003, 0.0003
# Every spot is asked for its equity, and one of these in turn.
OTHER_QUESTIONS = Ask.HANDS, Ask.CATEGORIES, Ask.HANDS, Ask.NEXT_CARDS

# Nanoseconds of planned work. A longer job is timed on slices that add up to TIMED_WORK.
SLOWEST_TRIED, TIMED_WORK, SLICES = 5 * SECOND, 0.04 * SECOND, 8
SHARDS, SHARD_WORK = 12, 4_000_000


class Run(NamedTuple):
    """One method on one spot."""

    plan: Callable[[], float]  # its cost, by the costs as they stand
    slowness: float  # measured over planned time
    seconds: float  # to the answer, or for as much as one independent showdown tells


class Trial(NamedTuple):
    name: str
    runs: dict[str, Run]

    @property
    def regret(self) -> float:
        chosen = min(self.runs.values(), key=lambda run: run.plan())
        return chosen.seconds / min(run.seconds for run in self.runs.values())


def least_seconds(call: Callable[[], object]) -> float:
    """The quickest of as many calls as fit 10 ms, in the processor's time."""
    least, end = inf, process_time() + 0.01
    while (start := process_time()) < end or least == inf:
        call()
        least = min(least, process_time() - start)
    return least


def _exact_run(name: str, seating: Seating) -> Run | None:
    engine = ENGINES[name]
    if seating.kind not in engine.serves or (cost := engine.cost(seating)) > SLOWEST_TRIED:
        return None
    job = engine.start(seating)
    step, length = job.units // SLICES, ceil(job.units * TIMED_WORK / cost / SLICES)
    if length < step:
        sliced = least_seconds(
            lambda: [job.run(k * step, k * step + length) for k in range(SLICES)]
        )
        seconds = sliced * job.units / (SLICES * length)
        seconds += least_seconds(partial(engine.start, seating))
    else:
        seconds = least_seconds(lambda: engine.start(seating).run(0, job.units))
    return Run(partial(engine.cost, seating), seconds * SECOND / cost, seconds)


def _sampled_run(name: str, seating: Seating) -> Run | None:
    method = SAMPLERS[name]
    if seating.kind not in method.serves or (sampler := method.start(Dealer(seating))).cost == inf:
        return None
    total, start = seating.empty_sample(), process_time()
    for number in range(SHARDS):
        total.add(sampler.run(0, number, SHARD_WORK))
    seconds = process_time() - start
    work = SHARDS * SHARD_WORK
    showdowns = TYPICAL_VARIANCE / max(overall_errors(total)[0]) ** 2
    return Run(
        lambda: method.start(Dealer(seating)).cost, seconds * SECOND / work, seconds / showdowns
    )


def trials() -> Iterator[Trial]:
    kinds = (EXACT_SPOTS, ENGINES, _exact_run), (SAMPLED_SPOTS, SAMPLERS, _sampled_run)
    for spots, methods, try_out in kinds:
        for place, text in enumerate(spots):
            spot = record_of(pokeq.Spot.parse(text))
            other = OTHER_QUESTIONS[place % len(OTHER_QUESTIONS)]
            if other == Ask.NEXT_CARDS and len(spot.board) not in (3, 4):
                other = Ask.CATEGORIES
            ranged = [seat for seat in range(len(spot.holdings())) if not spot.known_hand(seat)]
            if other == Ask.HANDS and (not ranged or spot.game.hole_count > 5):
                other = Ask.CATEGORIES
            for ask in (Ask.EQUITY, other):
                seating = seating_of(spot, ask, ranged[0] if ask == Ask.HANDS else 0)
                if runs := {name: run for name in methods if (run := try_out(name, seating))}:
                    short = text.replace(OPEN, "OPEN").replace(CALL, "CALL")
                    yield Trial(f"{ask.name.lower()}, {short}", runs)


def crossover_regrets() -> Iterator[float]:
    """`quickest` chooses between an exact answer and a sample."""
    for text in CROSSOVER_SPOTS:
        ask = partial(pokeq.equity, text, threads=1)
        exact = least_seconds(partial(ask, method="exact"))
        for margin in CROSSOVER_MARGINS:
            sample = least_seconds(partial(ask, method="sample", margin=margin))
            chosen = exact if ask(method="quickest", margin=margin).exact else sample
            yield chosen / min(exact, sample)


if __name__ == "__main__":
    for trial in trials():
        times = (
            f"{name} {run.seconds * 1e3:.3g} ms ({run.slowness:.1f}× plan)"
            for name, run in trial.runs.items()
        )
        print(f"{trial.name[:56]:56} {trial.regret:.1f}×", *times, sep="  ")
