"""`pokeq --range TEXT`."""

from argparse import Namespace
from itertools import chain
from typing import Any

import numpy as np

from pokeq.cards import card_ids, format_cards
from pokeq.cli.files import read_range
from pokeq.cli.output import print_csv, print_json, print_views, write_page
from pokeq.cli.progress import progress_bar
from pokeq.errors import CardError
from pokeq.ranges import Range, hands_of
from pokeq.results.result import FORMAT, hand_texts
from pokeq.views.ranges import range_view


def show_range(args: Namespace) -> None:
    game = "holdem" if args.game is None else args.game
    hands = read_range(args.range, game, args.order, args.html)
    board = card_ids(args.board or "", hands_of(hands).game, "board")
    dead = card_ids(args.dead or "", hands_of(hands).game, "dead cards")
    if args.board is not None and not board:
        raise CardError("--board has no cards: give three to five, or --flops for every flop")
    breakdown = None
    if board or args.flops:  # This also refuses a board that the range can't be broken down on.
        with progress_bar("Flops") as progress:
            breakdown = hands.breakdown(board, dead=dead, threads=args.threads, progress=progress)
    view = range_view(hands, hands_of(hands), board, dead, flop_shares=None if board else breakdown)
    if args.html is not None:
        write_page(args.html, "Range", [view])
    if args.json:
        print_json(_json(hands, board, dead, breakdown))
    elif args.csv and breakdown is not None:
        print_csv({"class": breakdown.keys(), "share": breakdown.values()})
    elif args.csv:
        live = hands.without(dead)
        # In parts, since a six-card range's words would take gigabytes at once.
        words = chain.from_iterable(map(hand_texts, np.array_split(live.combos, 100)))
        print_csv({"hand": words, "weight": map(float, live.weights)})
    else:
        print_views([view])


def _json(
    hands: Range, board: tuple[int, ...], dead: tuple[int, ...], breakdown: dict[str, float] | None
) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "kind": "range",
        "range": str(hands),
        "game": hands.game,
        "rules": hands_of(hands).game.title,
        "count": len(hands),
        "total_weight": hands.total_weight,
        "board": format_cards(board),
        "dead": format_cards(dead),
        "breakdown": breakdown,
    }
