"""Hookah Pookah's links, such as `/holdem?p=AhKh&p=r:QQ+,AKs&b=Qh7h2c`. None is ever opened."""

import re
from contextlib import suppress
from decimal import Decimal
from urllib.parse import quote, unquote

from pokeq.cards import RANKS, joined
from pokeq.errors import PokeqError, SpotError
from pokeq.games import GAMES, Game, find_games, game_named
from pokeq.ranges import HandList, Range, hands_of
from pokeq.ranges.reading import read_text
from pokeq.ranges.value import ORDERS
from pokeq.spot.loose_cards import loose_cards
from pokeq.spot.narrowing import read_steps
from pokeq.spot.players import RangeText, is_hand, with_slots
from pokeq.spot.record import SpotRecord
from pokeq.spot.sentence import Parts
from pokeq.text import normalised, quoted

# A game's path is its name, but for these.
_OWN_PATHS = {"shortdeck-triton": "short-deck", "shortdeck-classic": "short-deck", "plo4": "plo"}
LINK_PATHS = {game.name: _OWN_PATHS.get(game.name, game.name) for game in GAMES}
_CHOICES = {"rules": ("triton", "classic"), "rank": ORDERS}

# A token that Hookah Pookah reads as pokeq does. It skips or misreads the others.
_NUMBER = r"[0-9]++(?:\.[0-9]++)?+"
_CLASS = rf"(?:[2-9TJQKA]{{2}}(?:(?<!{'|'.join(2 * rank for rank in RANKS)})[so])?)"
_SHARED_TOKEN = (
    rf"(?ai)(?:(?:{_NUMBER}%?-)?{_NUMBER}%|{_CLASS}(?:\+|-{_CLASS})?|(?:[2-9TJQKA][cdhs]){{2}}|random)"
    r"(?::(?:[01]|0?\.[0-9]++|[0-9]{1,2}(?:\.[0-9]++)?%))?"
)

# It reads a tag up to 1 as a fraction, and doesn't know ProPokerTools' or Power-Equilab's weights.
_FRACTION_TAG = r"(\[ ?/? ?)(0?\.[0-9]++|1(?:\.0++)?)(?= ?\])"
_FOREIGN_WEIGHT = r"@|(?<![^\s,;{])[01.][0-9.]*+ ?:"

# Sites add these to any link that is shared through them.
_TRACKING = ("utm_", "fbclid", "gclid")


def split_link(url: str, order: str) -> Parts:
    """Cut a link into the parts of its spot. `order` holds unless the link has its own."""
    address, _, query = normalised(url).strip().strip("<>").partition("?")
    games = find_games(address.rstrip("/").rpartition("/")[2][:40])
    if not games:
        paths = ", ".join(f"/{path}" for path in dict.fromkeys(LINK_PATHS.values()))
        raise SpotError(f"{quoted(address)} is no link to a spot: its path must be one of {paths}")
    game = games[0]  # Without `rules`, trips beat a straight at /short-deck.
    players, kept, settings = _fields(query)
    if "rules" in settings:
        if not game.lowest_rank:
            raise SpotError("the link has 'rules', which only /short-deck takes: drop it")
        game = game_named(f"shortdeck-{settings['rules']}")
    if not players:
        raise SpotError("the link names no player: add some, as in ?p=AhKh&p=r:QQ+")
    for seat, text in enumerate(players):
        if text[:2].lower() == "r:":
            players[seat] = RangeText(as_linked(text[2:], game, settings.get("rank", order)))
        elif not is_hand(text, game):
            cause = f"{quoted(text)} is not a hand of {game.name}; a range is written p=r:..."
            raise SpotError(f"player {seat + 1}: {cause}")
    steps = read_steps(kept, [isinstance(text, RangeText) for text in players], game)
    board, dead = settings.get("b", ""), settings.get("d", "")
    return Parts(players, board, dead, game, settings.get("rank"), steps, settings.get("b2"))


def as_linked(text: str, game: Game, order: str) -> str:
    """Range text that means here what a link's `text` means to Hookah Pookah.

    That has one reading for all two-card text, and no Omaha ranges.
    """
    if game.hole_count > 2:
        return text
    tagged = re.sub(_FRACTION_TAG, lambda tag: f"{tag[1]}{Decimal(tag[2]).scaleb(2):f}%", text)
    for each in (tagged, _without_refusals(tagged)):
        with suppress(PokeqError):  # It is raised again where the player is known.
            hands = read_text(each, game, order)
            is_settled = hands.source.doubt and not re.search(_FOREIGN_WEIGHT, each)
            return ",".join(hands.tokens()) if is_settled or loose_cards(each, game) else each
    return text


def _without_refusals(text: str) -> str:
    """There a weight over 1 is a percentage, `xx` is any hand, and no comma is a decimal one."""
    over_one = r"(?:[2-9]|[1-9][0-9]++)(?:\.[0-9]++)?|1\.[1-9][0-9]*+"
    text = re.sub(rf":({over_one})(?![^\s,;\[])", r":\1%", text)
    text = re.sub(r"(?i)(?<![^\s,;\]])xx(?![^\s,;:\[])", "random", text)
    return text.replace(",", ", ")


def _fields(query: str) -> tuple[list[str], list[str], dict[str, str]]:
    """The players, what they keep, and the other settings. Unlike in a web form, `+` is itself."""
    query, _, fragment = query.partition("#")
    if not re.fullmatch(r"[\w-]*", fragment):
        raise SpotError(f"{quoted('#' + fragment)} would be cut off the link: write # as %23")
    lists: dict[str, list[str]] = {"p": [], "keep": []}
    settings: dict[str, str] = {}
    for field in filter(None, query.replace("&amp;", "&").split("&")):
        key, _, value = map(_unquoted, field.partition("="))
        key = key.lower()
        if key in lists:
            lists[key].append(value)
        elif key in settings:
            raise SpotError(f"the link has {key!r} twice: keep one")
        elif key in ("b", "b2", "d"):
            settings[key] = value
        elif key in _CHOICES:
            if value.lower() not in _CHOICES[key]:
                raise SpotError(f"{quoted(field)}: {key} is {' or '.join(_CHOICES[key])}")
            settings[key] = value.lower()
        elif not key.startswith(_TRACKING):
            raise SpotError(f"{quoted(field)}: a link has only p, b, b2, d, rules, rank and keep")
    return lists["p"], lists["keep"], settings


def _unquoted(text: str) -> str:
    """Run by run, since `unquote` takes over a hundred bytes of memory for each stray `%`."""
    return re.sub(r"(?:%[0-9A-Fa-f]{2})++", lambda run: unquote(run[0]), text)


def parts_of(spot: SpotRecord) -> Parts:
    """A spot as the parts of its link."""
    order = spot.order()
    players = [
        _range_text(hands_of(each), order)
        if isinstance(each, Range)
        else with_slots(each, spot.game)
        for each in spot.players
    ]
    rank = order if order != ORDERS[0] and "%" in "".join(players) else None
    second = None if spot.second_board is None else joined(spot.second_board)
    return Parts(players, joined(spot.board), joined(spot.dead), spot.game, rank, (), second)


def _range_text(hands: HandList, order: str) -> RangeText:
    """Two-card ranges stay as typed only for their top hands, and in Hookah Pookah's grammar."""
    text = hands.short_text(order)
    if hands.game.hole_count == 2:
        tokens = re.split("[,; ]++", text)
        is_shared = all(re.fullmatch(_SHARED_TOKEN, token) for token in tokens)
        named = [token.partition(":")[0] for token in tokens]
        ladders = [each for each in named if "%" not in each]
        # A ladder that reaches below the short deck is cut here, and skipped there.
        is_in_deck = set(RANKS[: hands.game.lowest_rank]).isdisjoint("".join(ladders))
        text = text if is_shared and len(ladders) < len(named) and is_in_deck else ""
    return RangeText(text or ",".join(hands.tokens()))


def join_link(parts: Parts, base: str) -> str:
    """The inverse of `split_link`."""
    name = parts.game.name if parts.game else "holdem"
    fields = [("p", "r:" * isinstance(text, RangeText) + text) for text in parts.players]
    fields += [("b", parts.board), ("b2", parts.second_board or ""), ("d", parts.dead)]
    fields += [("rules", "classic" * (name == "shortdeck-classic")), ("rank", parts.order or "")]
    fields += [("keep", step.text()) for step in parts.narrowing]
    has_second = parts.second_board is not None  # which counts even with no cards
    said = (field for field in fields if field[1] or (field[0] == "b2" and has_second))
    query = "&".join(f"{key}={quote(value, safe='+,:?')}" for key, value in said)
    return f"{base.rstrip('/')}/{LINK_PATHS[name]}?{query}"
