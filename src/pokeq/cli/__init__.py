"""The `pokeq` command."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from pokeq.cli.arguments import parse_arguments
from pokeq.cli.batch import run_batch
from pokeq.cli.output import complain, is_closed_pipe, silence
from pokeq.cli.ranges import show_range
from pokeq.cli.spots import show_spot
from pokeq.errors import PokeqError

# Each has a module of its name, with a function `run`.
_COMMANDS = ("luck", "web")

_BAD_LINES = 1
_BAD_INPUT = 2
# As a shell reports a command that SIGINT or SIGPIPE ended.
_INTERRUPTED = 130
_READER_GONE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    # Python gives None for a stream that the caller closed.
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    words = _without_help_word(sys.argv[1:] if argv is None else argv)
    try:
        if sys.stdout is None:
            raise PokeqError("standard output is closed, so the answer has nowhere to go")
        try:
            return _run(words)
        finally:
            sys.stdout.flush()  # After --help too, or a failed write would be left for the exit.
    except PokeqError as error:
        complain(f"error: {error}")
        return _BAD_INPUT
    except MemoryError:
        complain("error: this needs more memory than there is: try narrower ranges, or fewer")
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        silence(sys.stdout)
        if is_closed_pipe(error):
            return _READER_GONE
        complain(f"error: {error.strerror or error}")
        return _BAD_INPUT


def _run(words: Sequence[str]) -> int:
    if words and words[0] in _COMMANDS:
        status: int = import_module(f"pokeq.cli.{words[0]}").run(words[1:])
        return status
    args = parse_arguments(words)
    if args.batch == "-" and sys.stdin is None:
        raise PokeqError("standard input is closed, so --batch - has nothing to read")
    if args.batch is not None:
        return 0 if run_batch(args) else _BAD_LINES
    (show_spot if args.range is None else show_range)(args)
    return 0


def _without_help_word(words: Sequence[str]) -> Sequence[str]:
    """`pokeq help` is `pokeq --help`, and `pokeq help web` is `pokeq web --help`."""
    return [*words[1:], "--help"] if words and words[0].lower() == "help" else words
