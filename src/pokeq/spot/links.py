"""Hookah Pookah's links, such as `/holdem?p=AhKh&p=r:QQ+,AKs&b=Qh7h2c`. None is ever opened."""

import re
from urllib.parse import quote, unquote

from pokeq.errors import SpotError
from pokeq.games import game_named
from pokeq.spot.players import RangeText, is_hand
from pokeq.spot.sentence import Parts
from pokeq.text import normalised, quoted

_PATHS = {
    "holdem": "holdem",
    "shortdeck-triton": "short-deck",
    "shortdeck-classic": "short-deck",
    "plo4": "plo",
    "plo5": "plo5",
}
_GAMES = {path: name for name, path in reversed(_PATHS.items())}
_CHOICES = {"rules": ("triton", "classic"), "rank": ("vs3", "vs1")}

# Sites add these to any link that is shared through them.
_TRACKING = ("utm_", "fbclid", "gclid")


def split_link(url: str) -> Parts:
    """Cut a link into the parts of its spot."""
    address, _, query = normalised(url).strip().strip("<>").partition("?")
    name = _GAMES.get(address.rstrip("/").rpartition("/")[2].lower())
    if name is None:
        paths = ", ".join(f"/{path}" for path in reversed(_GAMES))
        raise SpotError(f"{quoted(address)} is no link to a spot: its path must be one of {paths}")
    players, settings = _fields(query)
    if "rules" in settings:
        if not name.startswith("shortdeck"):
            raise SpotError("the link has 'rules', which only /short-deck takes: drop it")
        name = f"shortdeck-{settings['rules']}"
    game = game_named(name)
    if not players:
        raise SpotError("the link names no player: add some, as in ?p=AhKh&p=r:QQ+")
    for seat, text in enumerate(players):
        if text[:2].lower() == "r:":
            players[seat] = RangeText(text[2:])
        elif not is_hand(text, game):
            cause = f"{quoted(text)} is not a hand of {name}; a range is written p=r:..."
            raise SpotError(f"player {seat + 1}: {cause}")
    return Parts(players, settings.get("b", ""), settings.get("d", ""), game, settings.get("rank"))


def _fields(query: str) -> tuple[list[str], dict[str, str]]:
    """The players and the other settings. Unlike in a web form, `+` is itself."""
    query, _, fragment = query.partition("#")
    if not re.fullmatch(r"[\w-]*", fragment):
        raise SpotError(f"{quoted('#' + fragment)} would be cut off the link: write # as %23")
    players: list[str] = []
    settings: dict[str, str] = {}
    for field in filter(None, query.replace("&amp;", "&").split("&")):
        key, _, value = map(_unquoted, field.partition("="))
        key = key.lower()
        if key == "p":
            players.append(value)
        elif key in settings:
            raise SpotError(f"the link has {key!r} twice: keep one")
        elif key in ("b", "d"):
            settings[key] = value
        elif key in _CHOICES:
            if value.lower() not in _CHOICES[key]:
                raise SpotError(f"{quoted(field)}: {key} is {' or '.join(_CHOICES[key])}")
            settings[key] = value.lower()
        elif not key.startswith(_TRACKING):
            raise SpotError(f"{quoted(field)}: a link has only p, b, d, rules and rank")
    return players, settings


def _unquoted(text: str) -> str:
    """Run by run, since `unquote` takes over a hundred bytes of memory for each stray `%`."""
    return re.sub(r"(?:%[0-9A-Fa-f]{2})++", lambda run: unquote(run[0]), text)


def join_link(parts: Parts, base: str) -> str:
    """The inverse of `split_link`."""
    name = parts.game.name if parts.game else "holdem"
    fields = [("p", "r:" * isinstance(text, RangeText) + text) for text in parts.players]
    fields += [("b", parts.board), ("d", parts.dead)]
    fields += [("rules", "classic" * (name == "shortdeck-classic")), ("rank", parts.order or "")]
    query = "&".join(f"{key}={quote(value, safe='+,:?')}" for key, value in fields if value)
    return f"{base.rstrip('/')}/{_PATHS[name]}?{query}"
