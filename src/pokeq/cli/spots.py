"""`pokeq SPOT`."""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from pokeq.cli.files import read_spot
from pokeq.cli.output import print_csv, print_json, print_views, write_page
from pokeq.cli.progress import progress_bar
from pokeq.errors import SpotError
from pokeq.questions.combo_equity import combo_equity
from pokeq.questions.equity import equity
from pokeq.questions.flop_report import check_no_board, flop_report
from pokeq.questions.hand_chances import hand_chances
from pokeq.questions.next_cards import check_next_card, next_cards
from pokeq.questions.pot_odds import checked_bet
from pokeq.questions.tournament import tournament_of
from pokeq.ranges import Range, hands_of
from pokeq.results.result import Result, view_of
from pokeq.spot import Spot, as_spot, record_of
from pokeq.spot.arguments import check_one_board, with_cards
from pokeq.study import Study, views_of
from pokeq.views.model import View
from pokeq.views.ranges import range_view


def run_options(args: Namespace) -> dict[str, Any]:
    """The counting flags, as the keywords of a question."""
    method = next((name for name in ("exact", "sample", "quickest") if getattr(args, name)), "auto")
    names = ("margin", "samples", "time_limit", "seed", "threads")
    return {"method": method, **{name: getattr(args, name) for name in names}}


def show_spot(args: Namespace) -> None:
    spot = _with_flags_cards(read_spot(args.spot, args.game, args.order, args.html), args)
    _check_views(spot, args)
    study = Study(spot, {**run_options(args), "hand_margin": args.hand_margin}, progress_bar)
    results = list(_asked_for(study, args))
    if args.html is not None:
        title = " vs ".join(map(record_of(spot).label, range(len(spot.players))))
        write_page(args.html, title, list(_page_views(study, args)))
    if args.json:
        print_json(_json(results))
    elif args.csv:
        print_csv(results[-1].to_table())
    else:
        print_views(list(map(view_of, results)))


def _with_flags_cards(spot: Spot, args: Namespace) -> Spot:
    for name, cards in (("board", "board is"), ("dead", "dead cards are")):
        if getattr(args, name) and getattr(spot, name):
            raise SpotError(f"the {cards} given both in the spot and by --{name}: drop one")
    if args.second_board is not None and spot.second_board is not None:
        raise SpotError("the spot has two boards already: drop --second-board")
    given = args.board, args.second_board, args.dead
    return spot if given == (None, None, None) else with_cards(spot, *given)


def _check_views(spot: Spot, args: Namespace) -> None:
    """Refuse a view that doesn't apply, before any time is spent on the others."""
    needs_opponent = args.next or args.flops or args.combos is not None or args.pot is not None
    as_spot(spot, lone=args.chances and not needs_opponent)
    if args.chances:
        check_one_board(spot, "hand chances")
    if args.next:
        check_next_card(spot)
    if args.flops:
        check_no_board(spot)
    if args.combos is not None and not 1 <= args.combos <= len(spot.players):
        players = f"this spot's players are 1 to {len(spot.players)}"
        raise SpotError(f"--combos: there is no player {args.combos}; {players}")
    if args.pot is not None:
        bet = checked_bet(args.pot, args.call)
        tournament_of(record_of(spot), *bet, 0, args.stacks, args.prizes)


def _asked_for(study: Study, args: Namespace) -> Iterator[Result]:
    if len(study.spot.players) > 1:
        yield study.ask(equity)
    if args.pot is not None:
        yield _pot_odds(study, args)
    if args.chances:
        yield study.ask(hand_chances)
    if args.next:
        yield study.ask(next_cards)
    if args.combos is not None:
        yield study.ask(combo_equity, args.combos - 1)
    if args.flops:
        yield study.ask(flop_report)


def _pot_odds(study: Study, args: Namespace) -> Result:
    return study.ask(equity).pot_odds(args.pot, args.call, stacks=args.stacks, prizes=args.prizes)


def _page_views(study: Study, args: Namespace) -> Iterator[View]:
    """Those that apply. Pot odds need their amounts, and flops are too slow to show unasked."""
    spot, keys = study.spot, views_of(record_of(study.spot))
    if "equity" in keys:
        yield view_of(study.ask(equity))
    if args.pot is not None:
        yield view_of(_pot_odds(study, args))
    if "chances" in keys:
        yield view_of(study.ask(hand_chances))
    if "next" in keys:
        yield view_of(study.ask(next_cards))
    # Against others, a range's equity by hand shows it on the board, and knows their cards too.
    board, dead = ((), ()) if "equity" in keys else (spot.board, spot.dead)
    for seat, player in enumerate(spot.players):
        if f"hands-{seat}" in keys or args.combos == seat + 1:
            yield view_of(study.ask(combo_equity, seat))
        if isinstance(player, Range) and spot.players.index(player) == seat:
            yield range_view(player, hands_of(player), board, dead, f"Player {seat + 1}'s range")
    if args.flops:
        yield view_of(study.ask(flop_report))


def _json(results: list[Result]) -> dict[str, Any]:
    """The equity's own keys, and each further result under its kind."""
    by_kind = {data["kind"]: data for data in (result.to_dict() for result in results)}
    return {**by_kind.pop("equity", {}), **by_kind}
