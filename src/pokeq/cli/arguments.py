"""The command's flags, and which of them go together."""

import re
from argparse import (
    Action,
    ArgumentParser,
    ArgumentTypeError,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Sequence
from contextlib import suppress
from math import isfinite
from typing import Any, NoReturn

from pokeq import __version__
from pokeq.asking.amounts import read_amount, read_amounts
from pokeq.errors import PokeqError
from pokeq.text import normalised, quoted

_USAGE = """pokeq SPOT [options]
       pokeq --range TEXT [--board CARDS | --flops] [options]
       pokeq --batch FILE [options]
       pokeq web [SPOT]
       pokeq luck PATH..."""

_ABOUT = """Poker equity for hold'em, short deck, Omaha and Omaha hi-lo.

`pokeq web` opens a calculator in your browser. `pokeq luck` reads hand histories,
and compares what you won with your all-in EV. Each has its own --help."""

_EXAMPLES = """examples:
  pokeq "AhKh vs QQ+, AKs vs random on Ks7h2d dead 2c"
  pokeq "AhKh vs QsQd on Qh7h2c" --next --chances --pot 150 --call 50
  pokeq "@button.txt vs 15% on Ks7h2h" --combos 1 --html study.html
  pokeq "AhKd vs 60%" --pot 4400 --call 3600 --stacks 3600,2000,3000,500 --prizes 50,30,20
  pokeq -g plo4 "AAxx vs 15% on Kd7h6h"
  pokeq -g plo4 "AsAhKsQh vs 5 random on Kd7h2h / Tc9d5c"
  pokeq "AhKh vs QsQd on Qh7h2c twice"
  pokeq --range "22+, ATs+, KQs, AJo+" --board Ks7h2h"""

_GAMES = """holdem (the default), plo4, plo5, plo6, plo4-hilo, plo5-hilo, plo6-hilo,
shortdeck-triton (trips beat a straight) or shortdeck-classic (a straight beats trips)"""

_VIEWS = ("pot", "chances", "next", "combos", "flops")


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise PokeqError(message)


class _Amounts(Action):
    def __call__(self, _: object, args: Namespace, words: Any, flag: str | None = None) -> None:
        try:
            setattr(args, self.dest, read_amounts(" ".join(words)))
        except PokeqError as error:
            has_spot = re.search(r"(?i)\bvs?\b|\?", " ".join(words))
            cause = f"it takes every word after it, so put the spot before {flag}"
            raise PokeqError(f"argument {flag}: {cause if has_spot else error}") from None


def parse_arguments(argv: Sequence[str]) -> Namespace:
    # No abbreviations, or a new flag would break the scripts that use them.
    parser = Parser(
        prog="pokeq",
        usage=_USAGE,
        description=_ABOUT,
        epilog=_EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    _add_input(parser)
    spot_flags = [*_add_views(parser), *_add_run_options(parser)]
    _add_output(parser)
    args = parser.parse_intermixed_args(argv)
    if args.batch is not None:
        return args
    if args.flops:  # which takes threads with --range too
        spot_flags = [flag for flag in spot_flags if flag.dest != "threads"]
    if args.range is None:
        _check_spot_flags(args)
    elif args.spot:
        rest = quoted(" ".join(args.spot))
        parser.error(f"--range takes no spot: put the whole range in quotes, or drop {rest}")
    elif args.second_board is not None:
        parser.error("--second-board needs a spot, so it doesn't go with --range")
    elif given := [flag for flag in spot_flags if getattr(args, flag.dest) is not flag.default]:
        parser.error(f"{given[0].option_strings[0]} needs a spot, so it doesn't go with --range")
    elif args.flops and args.board is not None:
        parser.error("--flops counts every flop, so it doesn't go with --board")
    return args


def _check_spot_flags(args: Namespace) -> None:
    if not args.spot:
        raise PokeqError('give a spot, as in pokeq "AhKh vs QQ+ on Qh7h2c", or see pokeq --help')
    if (args.pot is None) != (args.call is None):
        raise PokeqError("--pot and --call go together: the pot with the bet in it, and the call")
    if args.pot is None and (args.stacks is not None or args.prizes is not None):
        raise PokeqError("--stacks and --prizes are for pot odds: add --pot and --call")
    if args.hand_margin is not None and args.combos is None and args.html is None:
        raise PokeqError("--hand-margin is for equity by hand: add --combos PLAYER or --html FILE")
    if args.hand_margin is not None and args.samples is not None:
        raise PokeqError("--samples and --hand-margin both say when to stop: give one of them")
    views = [name for name in _VIEWS if getattr(args, name) not in (None, False)]
    if args.csv and len(views) > 1:
        raise PokeqError(f"--csv prints one table: choose --{views[0]} or --{views[1]}")


def _add_input(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("spot", nargs="*", metavar="SPOT", help="text or a link; a player @FILE is a saved range")
    add("--version", action="version", version=f"pokeq {__version__}")
    add("-g", "--game", help=_GAMES)
    add(
        "--order",
        default="vs3",
        help="for 15%%, rank hands against three others (vs3, the default) or one (vs1)",
    )
    add("--range", metavar="TEXT", help="show a range, or an @FILE, instead of a spot")
    add("--board", metavar="CARDS", help="the board of the spot, or of --range's breakdown")
    add("--second-board", metavar="CARDS", help="a board that decides half of the pot")
    add("--dead", metavar="CARDS", help="cards that are out of play")
    add("--batch", metavar="FILE", help="a spot a line (- is standard input), a JSON line for each")


def _add_views(parser: ArgumentParser) -> list[Action]:
    """Returns those that need a spot."""
    add = parser.add_argument_group("further views").add_argument
    add("--flops", action="store_true", help="equity by flop texture; or how often --range hits")
    return [
        add("--chances", action="store_true", help="how often each player makes each hand"),
        add("--next", action="store_true", help="equity after every turn or river card, and outs"),
        add(
            "--combos", type=_player, metavar="PLAYER", help="equity by hand, for player 1, 2, ..."
        ),
        add("--pot", type=_amount, metavar="P", help="pot odds: the pot, with the bet in it"),
        add("--call", type=_amount, metavar="C", help="pot odds: what player 1 must call"),
        add(
            "--stacks",
            nargs="+",
            action=_Amounts,
            metavar="S",
            help="pot odds in a tournament: the chips behind, of both players and then of the rest",
        ),
        add("--prizes", nargs="+", action=_Amounts, metavar="P", help="its prizes, largest first"),
    ]


def _add_run_options(parser: ArgumentParser) -> list[Action]:
    group = parser.add_argument_group("counting (exact where that is quick, else sampled)")
    force, add = group.add_mutually_exclusive_group().add_argument, group.add_argument
    return [
        force("--exact", action="store_true", help="count every deal"),
        force("--sample", action="store_true", help="sample, even where exact is quick"),
        force("--quickest", action="store_true", help="whichever reaches the margin sooner"),
        add(
            "--margin", type=_fraction, metavar="M", help="sample to this 95%% half-width (0.05%%)"
        ),
        add(
            "--hand-margin",
            type=_fraction,
            metavar="M",
            help="for equity by hand, sample to this half-width for the median hand",
        ),
        add("--samples", type=_whole, metavar="N", help="sample this many showdowns instead"),
        add("--time-limit", type=_number, metavar="SECONDS", help="stop each view after this long"),
        add("--seed", type=_whole, metavar="N", help="make a sample repeatable"),
        add("--threads", type=_whole, metavar="N", help="use this many threads (every core)"),
    ]


def _add_output(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("output")
    instead, add = group.add_mutually_exclusive_group().add_argument, group.add_argument
    instead("--json", action="store_true", help="print JSON instead of tables")
    instead("--csv", action="store_true", help="print CSV instead: the equity, or one further view")
    add(
        "--html",
        type=page_path,
        metavar="FILE",
        help="also write a page with every view that applies",
    )


def _number(text: str) -> float:
    try:
        return float(normalised(text))
    except ValueError:
        mend = ": write it with no comma, as in 1500 or 0.5" if "," in text else ""
        raise ArgumentTypeError(f"{quoted(text)} is not a number{mend}") from None


def _amount(text: str) -> float:
    try:
        return read_amount(text)
    except PokeqError as error:
        raise ArgumentTypeError(str(error)) from None


def _fraction(text: str) -> float:
    digits = normalised(text).strip()
    return _number(digits[:-1]) / 100 if digits.endswith("%") else _number(text)


def _whole(text: str) -> int:
    """An integer, also as `1,000,000` (the way that the command prints one) or `1e6`."""
    from decimal import Decimal

    digits = normalised(text).strip()
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", digits):
        digits = digits.replace(",", "")
    # A float keeps out the absurdly large, but would round the last digits of a seed.
    with suppress(ValueError, ArithmeticError):
        if isfinite(float(digits)) and (number := Decimal(digits)) == int(number):
            return int(number)
    raise ArgumentTypeError(f"{quoted(text)} is not a whole number")


def _player(text: str) -> int:
    try:
        return _whole(text)
    except ArgumentTypeError:
        raise ArgumentTypeError(f"give a player's number, from 1, not {quoted(text)}") from None


def page_path(path: str) -> str:
    """Beside `--batch -`, a file named `-` would be a surprise."""
    if path in ("", "-"):
        raise ArgumentTypeError(f"give a file's name, such as study.html, not {path!r}")
    return path
