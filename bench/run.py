"""Race pokeq against its peers, and measure its other speed and memory targets.

pip install ".[bench]" && python bench/run.py
"""

import argparse
import json
import os
from pathlib import Path
from statistics import geometric_mean

from besides import BESIDES
from growth import growth
from races import RACES, Race
from rows import OMPEVAL
from timing import readable

from pokeq.games import GAMES
from pokeq.rulesets import ruleset_of

PARTS = [*RACES, *BESIDES, "growth"]


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    names = ", ".join(PARTS)
    parser.add_argument("parts", nargs="*", help=f"all by default; 'rows', or any of {names}")
    parser.add_argument("--portable", action="store_true", help="leave AVX2 unused")
    parser.add_argument("--rounds", type=int, default=3, help="turns for each rival")
    parser.add_argument("--json", type=Path, metavar="FILE", help="write the figures here too")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - {"rows", *PARTS}:
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    return arguments


def _line(race: Race) -> str:
    others = [
        f"{peer} {seconds / race.seconds:,.1f}×"
        for peer, seconds in race.peers.items()
        if peer != race.peer
    ]
    return (
        f"{race.row:18} {readable(race.seconds):>8} {race.peer:>13} "
        f"{readable(race.peers[race.peer]):>8} {race.ratio:9,.1f}× {race.target:7,g}× "
        f"{'met' if race.ratio >= race.target else 'MISSED':6} {', '.join(others)}"
    )


def _races(names: list[str], rounds: int) -> dict[str, object]:
    print(f"{'row':18} {'pokeq':>8} {'peer':>13} {'its time':>8} {'ratio':>10} {'target':>8}")
    races = []
    for name in names:
        races.append(RACES[name](rounds))
        print(_line(races[-1]), flush=True)
    groups = {"all": races, OMPEVAL: [race for race in races if race.peer == OMPEVAL]}
    means = {
        name: geometric_mean(race.ratio for race in own) for name, own in groups.items() if own
    }
    for name, mean in means.items():
        print(f"geometric mean over {name} rows: {mean:,.1f}×")
    rows = [race._asdict() | {"ratio": race.ratio} for race in races]
    return {"rows": rows, "geometric_mean": means}


def main() -> None:
    arguments = _arguments()
    if arguments.portable:
        os.environ["POKEQ_SIMD"] = "0"
    chosen, rounds = arguments.parts or PARTS, arguments.rounds
    instruction_set = ruleset_of(GAMES[0]).instruction_set
    print(f"instruction set: {instruction_set}")
    figures = {"instruction_set": instruction_set, "besides": [], "growth": []}
    if names := [name for name in RACES if name in chosen or "rows" in chosen]:
        figures |= _races(names, rounds)
    for finding in (each for name in chosen if name in BESIDES for each in BESIDES[name](rounds)):
        figures["besides"].append(finding._asdict())
        print(finding, flush=True)
    for point in growth(rounds) if "growth" in chosen else ():
        figures["growth"].append(point._asdict())
        cost = f"{readable(point.seconds):>8} {point.megabytes:4.0f} MB"
        print(f"{point.series:46} {point.size:13,} {cost}")
    if arguments.json:
        arguments.json.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
