"""`pokeq web`."""

import webbrowser
from argparse import ArgumentTypeError, Namespace
from collections.abc import Sequence
from importlib.util import find_spec
from threading import Thread

from pokeq.cli.arguments import Parser
from pokeq.cli.files import read_spot
from pokeq.cli.output import complain
from pokeq.errors import PokeqError
from pokeq.text import quoted

# The number of different poker hands.
_PORT = 7462


def run(argv: Sequence[str]) -> int:
    args = _parse(argv)
    if not all(map(find_spec, ("starlette", "uvicorn"))):
        raise PokeqError('the page needs the web extra: pip install "pokeq[web]"')
    from pokeq.web.draft import draft_from_text
    from pokeq.web.reading import LONGEST_LINK
    from pokeq.web.serving import is_private, listen, origin_of, serve

    link = read_spot(args.spot, None, "vs3").to_url() if args.spot else "/"
    opening = None
    if len(link) > LONGEST_LINK:
        link, opening = "/", draft_from_text(link, "holdem", "vs3")
    with listen(args.host, args.port) as listener:
        address = origin_of(listener) + link
        print(address, flush=True)
        if not is_private(listener):
            complain(
                f"warning: with --host {args.host}, anyone who can reach this machine "
                "can use the calculator and keep its cores busy; there is no password"
            )
        complain("the calculator is at that address; Ctrl-C stops it")
        if not args.no_browser:
            # Some browsers don't return until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        serve(listener, args.host, opening)
    return 0


def _parse(argv: Sequence[str]) -> Namespace:
    parser = Parser(
        prog="pokeq web",
        description="Open the calculator in a browser. It runs on this machine.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("spot", nargs="*", metavar="SPOT", help="open at this spot: text or a link, with any @FILE")
    add("--port", type=_port, default=_PORT, metavar="N", help=f"{_PORT}; 0 takes any free one")
    add("--host", default="127.0.0.1", metavar="H", help="listen here, so that others can connect")
    add("--no-browser", action="store_true", help="only print the address")
    return parser.parse_intermixed_args(argv)


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) < 2**16):
        raise ArgumentTypeError(f"a port is a number from 0 to 65535, not {quoted(text)}")
    return int(text)
