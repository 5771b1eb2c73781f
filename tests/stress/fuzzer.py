"""Fuzz one parser: `python fuzzer.py TARGET [libFuzzer's arguments]`.

Text is either refused with a `PokeqError`, or gives a value whose own text reads back the same.
"""

import sys
import warnings
from contextlib import suppress
from functools import partial

import atheris


def same(first, second):
    assert first == second, f"{first!r} reads back as {second!r}"


def fuzz_cards(pokeq, text):
    ids = pokeq.parse_cards(text)
    return lambda: same(ids, pokeq.parse_cards(pokeq.format_cards(ids)))


def fuzz_range(game, pokeq, text):
    hands = pokeq.Range(text, game=game)
    # Printing a large Omaha range would take most of the run.
    if len(hands) <= 2000:
        return lambda: same(hands, pokeq.Range(str(hands), game=game))
    return lambda: None


def fuzz_spot(pokeq, text):
    spot = pokeq.Spot.parse(text)
    return lambda: same(spot, pokeq.Spot.parse(str(spot)))


def fuzz_link(pokeq, text):
    spot = pokeq.Spot.from_url(text)
    return lambda: same(spot, pokeq.Spot.from_url(spot.to_url()))


GAMES = ["holdem", "shortdeck-triton", "shortdeck-classic", "plo4", "plo5"]
TARGETS = {
    "cards": fuzz_cards,
    **{game: partial(fuzz_range, game) for game in GAMES},
    "spot": fuzz_spot,
    "link": fuzz_link,
}


def main():
    target = TARGETS[sys.argv.pop(1)]
    # Left open, since pokeq imports some of its parsers on first use.
    atheris.instrument_imports(include=["pokeq"]).__enter__()
    import pokeq

    def try_one(data):
        read_back = None
        with suppress(pokeq.PokeqError):
            read_back = target(pokeq, data.decode(errors="surrogateescape"))
        if read_back:
            read_back()

    warnings.simplefilter("error")
    atheris.Setup(sys.argv, try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
