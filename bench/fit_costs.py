"""Fit the planner's costs to this machine's times.

    python bench/fit_costs.py [--write]

Nudging a cost shows its share of each plan, so the fit needs to know no engine. The costs then move
as little as explains the times. Their overall scale is kept, since `auto`'s limits are in it.
"""

import argparse
import re
import sys
from collections.abc import Iterable
from math import log
from pathlib import Path

import numpy as np
from planning import Run, Trial, trials

import pokeq
from pokeq._core.model.costs import COSTS

SOURCE = Path(__file__).parent.parent / "src/pokeq/_core/model/costs.pyx"
NAMES = list(COSTS)
IS_FACTOR = np.array([name.endswith("_factor") for name in NAMES])
NUDGE = 1.02
ROUNDS = 4  # of all trials, since a machine's slow spells last for seconds
# Doubling a cost counts as this much of one plan that is out by double.
RELUCTANCE = 0.3
# The dearest spots for which docs/api.md promises an exact answer.
PROMISED = [
    "random vs random",
    "random vs random on Ks7h2h",
    "random vs random vs random on Ks7h2h",
]


def _effect(run: Run, plan: float, names: Iterable[str]) -> float:
    """The power of these costs to which the plan is in proportion: for a term, its share."""
    before = {name: COSTS[name] for name in names}
    COSTS.update({name: cost * NUDGE for name, cost in before.items()})
    try:
        return min(max(log(run.plan() / plan) / log(NUDGE), 0), len(before))
    finally:
        COSTS.update(before)


def shares_of(run: Run) -> list[float]:
    plan, shares = run.plan(), dict.fromkeys(NAMES, 0.0)
    for family in {name.partition(".")[0] for name in NAMES}:
        names = [name for name in NAMES if name.startswith(f"{family}.")]
        if _effect(run, plan, names):
            shares |= {name: _effect(run, plan, [name]) for name in names}
    return list(shares.values())


def fit(shares: np.ndarray, slowness: np.ndarray) -> np.ndarray:
    """Each cost's multiplier, by damped Gauss-Newton steps on logarithms.

    A plan is the sum of its terms and of an unnamed rest, times its factors.
    """
    terms, powers = shares * ~IS_FACTOR, shares * IS_FACTOR
    terms /= np.maximum(terms.sum(axis=1, keepdims=True), 1)
    rest, wanted = 1 - terms.sum(axis=1), np.log(slowness) - np.log(slowness).mean()
    change = np.zeros(len(NAMES))
    for _ in range(200):
        moved = terms * np.exp(change)
        plans = moved.sum(axis=1) + rest
        errors = wanted - np.log(plans) - powers @ change
        slopes = moved / plans[:, None] + powers
        weighted = slopes.T / np.hypot(1, errors / log(2))  # a stray time counts for less
        curvature = weighted @ slopes + RELUCTANCE * np.eye(len(NAMES))
        change += np.linalg.solve(curvature, weighted @ errors - RELUCTANCE * change) / 2
    return np.exp(change)


def _quickest(*rounds: Trial) -> Trial:
    def quickest_of(name: str) -> Run:
        return min((each.runs[name] for each in rounds), key=lambda run: run.slowness)

    return Trial(rounds[0].name, {name: quickest_of(name) for name in rounds[0].runs})


def _report(when: str, tried: list[Trial], first_plans: list[float]) -> None:
    runs = [run for trial in tried for run in trial.runs.values()]
    errors = np.log(
        [r.slowness * plan / r.plan() for r, plan in zip(runs, first_plans, strict=True)]
    )
    typical, worst = np.exp(np.percentile(abs(errors - errors.mean()), [50, 95]))
    regrets = sorted((trial.regret, trial.name) for trial in tried)
    print(
        f"{when}: times are {np.exp(errors.mean()):.2f}× their plans. Apart from that, plans are "
        f"out by {typical:.2f}× at the median, and {worst:.2f}× at the 95th percentile."
    )
    for regret, name in regrets[:-6:-1]:
        print(f"  {regret:.1f}× the best: {name}")


def _rewritten(source: str) -> str:
    def entry(match: re.Match[str]) -> str:
        cost = COSTS[match[1]]
        return f'"{match[1]}": ' + (f"{cost:_.0f}," if cost >= 10_000 else f"{cost:g},")

    return re.sub(r'"([\w.]+)": [\d_.e]+,', entry, source)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--write", action="store_true", help="rewrite costs.pyx; then rebuild")
    write = parser.parse_args().write
    tried = list(map(_quickest, *(list(trials()) for _ in range(ROUNDS))))
    runs = [run for trial in tried for run in trial.runs.values()]
    first_plans, shares = [run.plan() for run in runs], np.array([shares_of(run) for run in runs])
    _report("Before", tried, first_plans)
    multipliers = fit(shares, np.array([run.slowness for run in runs]))
    for name, multiplier, evidence in zip(NAMES, multipliers, shares.sum(axis=0), strict=True):
        fitted = float(f"{COSTS[name] * multiplier:.2g}") if evidence else COSTS[name]
        note = "" if evidence else "  (no trial pays it)"
        print(f"{name:32} {COSTS[name]:>10,g} → {fitted:,g}{note}")
        COSTS[name] = fitted
    _report("After", tried, first_plans)
    if broken := [text for text in PROMISED if not pokeq.equity(text).exact]:
        sys.exit(f"these costs would sample {broken[0]!r}, which is promised an exact answer")
    if write:
        SOURCE.write_text(_rewritten(SOURCE.read_text(encoding="utf-8")), encoding="utf-8")


if __name__ == "__main__":
    main()
