"""Race pokeq against its peers and an earlier commit, and measure its other targets.

pip install ".[bench]"
python bench/run.py

The tables go to standard output as Markdown, and the progress to standard error.
"""

import argparse
import json
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from fnmatch import filter as matching
from pathlib import Path
from statistics import geometric_mean
from time import perf_counter

from besides import BESIDES
from findings import Finding, figure
from growth import Point, growth
from races import BASELINE, NO_AVX2, TWO_THREADS, Race, race
from rows import CALL, OMPEVAL, OMPEVAL_MEAN_TARGET, OPEN, OUTSIDE_THE_MEAN
from tasks import TASKS, WITH_PEERS, WITHOUT_PEERS
from timing import readable
from worker import RELEASE, RowError, installed

from pokeq.games import GAMES
from pokeq.rulesets import ruleset_of

PARTS = [*TASKS, *BESIDES, "growth"]
GROUPS = {"peers": [*WITH_PEERS], "release": [*WITHOUT_PEERS], "besides": [*BESIDES]}
STARTED = perf_counter()


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    names = ", ".join([*GROUPS, *PARTS])
    parser.add_argument("parts", nargs="*", help=f"all by default; a pattern, or any of {names}")
    parser.add_argument(
        "--against",
        metavar="COMMIT",
        help="race every row against this commit, or a folder that holds a built pokeq; "
        "without it, only the rows that have no peer race the last release",
    )
    parser.add_argument("--brief", action="store_true", help="skip no AVX2, and two threads")
    parser.add_argument("--rounds", type=int, default=3, help="turns for each rival")
    parser.add_argument("--json", type=Path, metavar="FILE", help="write the figures here too")
    arguments = parser.parse_args()
    chosen = {name: GROUPS.get(name) or matching(PARTS, name) for name in arguments.parts or ["*"]}
    if unknown := [name for name, parts in chosen.items() if not parts]:
        parser.error(f"no such part: {', '.join(unknown)}")
    arguments.parts = [part for part in PARTS if any(part in each for each in chosen.values())]
    return arguments


def _note(text: object) -> None:
    print(f"{perf_counter() - STARTED:4.0f} s  {text}", file=sys.stderr, flush=True)


def _table(title: str, heads: str, rows: Iterable[list[str]]) -> None:
    """`heads` are parted by commas, and one that ends in a colon is of a column of figures."""
    if lines := [f"| {' | '.join(row)} |" for row in rows]:
        names = heads.split(", ")
        rule = "".join("---:|" if name.endswith(":") else "---|" for name in names)
        print(f"\n## {title}\n\n| {' | '.join(name.rstrip(':') for name in names)} |\n|{rule}")
        print(*lines, sep="\n", flush=True)


def _cells(each: Race) -> list[str]:
    peer = "" if each.rival == BASELINE else f"{each.rival} "
    variants = NO_AVX2, TWO_THREADS
    others = [rival for rival in each.rivals if rival not in (each.rival, *variants)]
    return [
        each.row,
        TASKS[each.row].what.replace(OPEN, "OPEN").replace(CALL, "CALL"),
        readable(each.seconds),
        peer + readable(each.rivals[each.rival]),
        f"**{figure(each.ratio)}**",
        *(f"{1 / each.over(name):.2f}" if name in each.rivals else "" for name in variants),
        f"{each.megabytes:.0f}",
        ", ".join(f"{rival} {figure(each.over(rival))}" for rival in others),
    ]


def _races(arguments: argparse.Namespace, failures: list[list[str]]) -> list[Race]:
    rows, races = [part for part in arguments.parts if part in TASKS], []
    commit = arguments.against or (RELEASE if WITHOUT_PEERS.keys() & rows else None)
    with installed(commit) if commit and rows else nullcontext() as folder:
        for row in rows:
            baseline = folder if arguments.against or row in WITHOUT_PEERS else None
            try:
                races.append(race(row, arguments.rounds, baseline, not arguments.brief))
                _note("  ".join([row, *_cells(races[-1])[2:]]))
            except Exception as error:  # the other rows are still worth their minutes
                failures.append([row, str(error) if type(error) is RowError else repr(error)])
                _note(": ".join(failures[-1]))
    return races


def _print_races(races: list[Race]) -> list[Finding]:
    """Returns every target that they bear on."""
    heads = "row, spot, pokeq:, {}:, ratio:, speed without AVX2:, on two threads:, MB:, others"
    with_peers = [each for each in races if each.row in WITH_PEERS]
    _table("Against the peers", heads.format("peer"), map(_cells, with_peers))
    findings = [finding for each in races for finding in each.findings()]
    with_peers = [each for each in with_peers if each.row not in OUTSIDE_THE_MEAN]
    if ratios := [each.ratio for each in with_peers if each.rival == OMPEVAL]:
        what, mean = f"geometric mean of {len(ratios)} OMPEval rows", geometric_mean(ratios)
        findings.append(Finding(what, mean, OMPEVAL_MEAN_TARGET, "×", at_least=True))
        of_all = geometric_mean(each.ratio for each in with_peers)
        print(f"\nThe {what} is {figure(mean)}, and of all {len(with_peers)}, {figure(of_all)}.")
    without = [_cells(each)[:-1] for each in races if each.row in WITHOUT_PEERS]
    _table("Against the baseline", heads.format("baseline").removesuffix(", others"), without)
    return findings


def _besides(arguments: argparse.Namespace, failures: list[list[str]]) -> list[Finding]:
    findings = []
    for name in filter(BESIDES.__contains__, arguments.parts):
        try:
            for finding in BESIDES[name](arguments.rounds):
                findings.append(finding)
                _note(finding)
        except Exception as error:
            failures.append([name, repr(error)])
    _table("Besides", "what, measured:", (finding.cells[:2] for finding in findings))
    return findings


def _print_growth(points: list[Point]) -> None:
    rows = []
    for series in dict.fromkeys(point.series for point in points):
        own = [point for point in points if point.series == series]
        times = "; ".join(f"{point.size:,}: {readable(point.seconds)}" for point in own)
        rows.append([series, times, f"{max(point.megabytes for point in own):.0f} MB"])
    _table("Growth", "series, time on one thread, peak memory:", rows)


def main() -> int:
    """The exit status is 1 if a part could not be run, or disagreed with a rival."""
    arguments, failures = _arguments(), []
    instruction_set = ruleset_of(GAMES[0]).instruction_set
    print(f"Instruction set: {instruction_set}")
    races = _races(arguments, failures)
    findings = _print_races(races) + _besides(arguments, failures)
    points = list(growth(arguments.rounds)) if "growth" in arguments.parts else []
    _print_growth(points)
    missed = [finding.cells[:3] for finding in findings if not finding.met]
    _table("Missed targets", "what, measured:, target:", missed)
    _table("Failed", "part, cause", failures)
    _note(f"{len(findings) - len(missed)} of {len(findings)} targets met")
    if arguments.json:
        figures = {
            "instruction_set": instruction_set,
            "rows": [each._asdict() | {"ratio": each.ratio} for each in races],
            "targets": [finding._asdict() for finding in findings],
            "growth": [point._asdict() for point in points],
        }
        arguments.json.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
