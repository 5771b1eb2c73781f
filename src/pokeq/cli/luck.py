"""`pokeq luck PATH...`."""

import sys
from argparse import Namespace
from collections.abc import Sequence

from pokeq.cli.arguments import Parser, page_path
from pokeq.cli.output import (
    check_page_path,
    complain,
    print_csv,
    print_json,
    print_views,
    write_page,
)
from pokeq.cli.progress import progress_bar
from pokeq.errors import PokeqError
from pokeq.luck_report.histories.files import files_on_disk
from pokeq.luck_report.histories.reading import read_hands
from pokeq.luck_report.report import LuckReport
from pokeq.luck_report.tally import tally_luck
from pokeq.results.result import view_of
from pokeq.running import Progress
from pokeq.text import quoted, quoted_path

_SOME_SKIPPED = 1


def run(argv: Sequence[str]) -> int:
    args = _parse(argv)
    try:
        files = files_on_disk(args.paths)
        if args.html is not None:
            check_page_path(args.html, [file.name for file in files if file.should_hold_hands])
        with progress_bar("Reading hands") as bar:
            hands = read_hands(files, lambda done: bar and bar(Progress(done, None)))
            data = tally_luck(hands, args.player)
    except OSError as error:
        raise PokeqError(f"can't read {quoted_path(error.filename)}: {error.strerror}") from None
    report = LuckReport(data)
    if not report.totals and not report.skipped:
        if not data["other_hands"]:
            raise PokeqError("found no hand history: name a room's .txt file, its folder or a zip")
        if args.player is not None:
            raise PokeqError(f"no hand has the player {quoted(args.player)}: mind the capitals")
    if args.html is not None:
        write_page(args.html, "Was I unlucky?", [view_of(report)._replace(title="")])
    if args.json:
        print_json(report.to_dict())
    elif args.csv:
        print_csv(report.to_table())
        for file, line, reason in report.skipped:
            complain(f"skipped {file}:{line}: {reason}")
    else:
        print_views([view_of(report)])
    sys.stdout.flush()
    return _SOME_SKIPPED if report.skipped else 0


def _parse(argv: Sequence[str]) -> Namespace:
    parser = Parser(
        prog="pokeq luck",
        description="Your winnings beside their all-in EV, from PokerStars and GGPoker histories.",
        epilog="The status is 1 if any hand was skipped.",
        allow_abbrev=False,
    )
    add, either = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a hand history, a folder, a zip or a pattern: *.txt",
    )
    add("--player", metavar="NAME", help="whose luck (the one whose cards are shown as dealt)")
    either("--json", action="store_true", help="print JSON instead of tables")
    either("--csv", action="store_true", help="print a row for each hand instead of tables")
    add("--html", type=page_path, metavar="FILE", help="also write a page, with the graph")
    return parser.parse_intermixed_args(argv)
