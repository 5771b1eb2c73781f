"""Patterns (`AxKx`, `RR[T+]`), spans (`JJ+`, `AAJT-AA87`) and Monker's classes (`(AK)(QJ)`)."""

import re
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from pokeq.cards import RANK_PATTERN, RANKS, SUITS, rank_of
from pokeq.cards.spelling import card_slip
from pokeq.errors import RangeError
from pokeq.ranges.grid import Grid, Selection, intersection, union
from pokeq.ranges.omaha.matching import ALL_SUITS, Place, matching
from pokeq.ranges.omaha.syntax import BRACKET_SPAN
from pokeq.ranges.refusals import refusal
from pokeq.ranges.weights import NUMBER

_RANK = rf"(?:{RANK_PATTERN}|[*RONP]|\[[^\[\]\n]*+\])"
_PLACES = re.compile(rf"(?ai)({_RANK})([cdhswxyz]?)|([cdhswxyz])|(.)")
_SHORTHAND = re.compile(rf"(?ai)({_RANK}+?)(x*+)(ts|ds|ss|r)?")
_HOLDEM = re.compile(rf"(?ai)({RANK_PATTERN})(?!\1)({RANK_PATTERN})([so])")
_CHOICE = re.compile(rf"(?ai)({RANK_PATTERN}|\*)?([cdhs]?)(?:([+-])|-({RANK_PATTERN})\2)?")
_CLASS_PARTS = re.compile(rf"(?ai)\({RANK_PATTERN}++\)|{RANK_PATTERN}")
_RANKS = re.compile(f"(?ai){RANK_PATTERN}")

_SUIT_VARIABLES = "wxyz"
_SUITEDNESS = {"ts": "xxyyzz", "ds": "xxyy", "ss": "xxyz", "r": "wxyz"}
SS_IS_FOR_PLO4 = "single-suited has no agreed meaning beyond four cards; write AA!xxyy or AA:xxyz"


class Pattern(NamedTuple):
    """A pattern as written: a rank and a suit for each place, the rank `*` where left out."""

    places: tuple[tuple[str, str], ...]
    suitedness: str = ""  # A further pattern that `ts`, `ds`, `ss` or `r` stands for.
    x_is_any_card: bool = False

    @property
    def has_suit_variable(self) -> bool:
        return any(suit and suit in _SUIT_VARIABLES for _, suit in self.places)

    def ranks(self) -> list[int]:
        """The ranks that are written out, which a span can move."""
        return [RANKS.index(rank) for rank, _ in self.places if rank in RANKS]

    def with_ranks(self, ranks: list[int]) -> "Pattern":
        """The same pattern with other ranks written out."""
        new = iter(ranks)
        places = ((RANKS[next(new)] if rank in RANKS else rank, suit) for rank, suit in self.places)
        return self._replace(places=tuple(places))


def read_pattern(text: str, size: int) -> Pattern:
    """Read a pattern for hands of `size` cards."""
    if len(text) > 200:
        raise refusal(text, f"too long for a pattern of {size} places; part items with commas")
    if holdem := _HOLDEM.fullmatch(text):
        high, low, suits = holdem.groups()
        mend = f"{high}x{low}{'x' if suits.lower() == 's' else 'y'}"
        raise refusal(text, f"this is hold'em notation; in Omaha write {mend}")
    match = _SHORTHAND.fullmatch(text)
    pattern = (match and _shorthand(match, size)) or Pattern(_places(text))
    if len(pattern.places) > size:
        raise refusal(text, f"this has {len(pattern.places)} places, and a hand has {size} cards")
    return pattern


def _places(text: str) -> tuple[tuple[str, str], ...]:
    places = []
    for rank, suit, lone_suit, other in _PLACES.findall(text):
        if other and (cause := card_slip(text)):
            raise refusal(text, cause)
        if other in ("{", "}"):
            cause = "ProPokerTools' braces, for cards with no pair, are not read"
            raise refusal(text, f"{cause}; for hands with no pair at all, add $np")
        if other and re.fullmatch(NUMBER, text):
            raise refusal(text, "a number is no hand; weights are as in AA:0.5, AA@50 or a CSV row")
        if other:
            raise refusal(text, f"{other!r} is no rank or suit; write it like AA, AxKx or AhKh")
        places.append((rank.upper().replace("10", "T") or "*", (suit or lone_suit).lower()))
    return tuple(places)


def _shorthand(match: re.Match[str], size: int) -> Pattern | None:
    """`AAxx`, `AAKKds` and their kin, which ProPokerTools would read otherwise or not at all."""
    text, head, xs, ending = match[0], match[1], len(match[2]), (match[3] or "").lower()
    ranks = _places(head)
    count = len(ranks) + xs
    if ending == "ts" and not count == size == 6:  # Elsewhere it is the ten of spades.
        return None
    if xs > 1 and count == size and (len(ranks) == 1 or "*" in head):
        raise x_in_doubt(text)
    if xs > 1 and len(ranks) > 1 and 4 <= count < size:
        mend = f"write {head} or {head}{'x' * (size - len(ranks))}"
        raise refusal(text, f"this has {count} places, and PLO{size} has {size}; {mend}")
    if count == size and (xs or ending):
        if ending == "ss" and size > 4:
            raise refusal(text, SS_IS_FOR_PLO4)
        return Pattern(ranks, _SUITEDNESS.get(ending, ""), x_is_any_card=xs > 0)
    if not xs and 1 < count < size and ending in ("ds", "ss"):
        both = f"{head}${ending} for how it is suited, or {head}:{ending} for those suits"
        raise refusal(text, f"{ending} has two readings here; write {both}")
    return None


def x_in_doubt(text: str) -> RangeError:
    """The error for a pattern whose x may be any card or a suit."""
    head = re.split("[xX]", text)[0]
    suited = head + "y" * text.lower().count("x")
    return refusal(text, f"x may be any card or a suit here; write {head} or {suited}")


def span(token: str, start: Pattern, end: Pattern | str) -> list[Pattern]:
    """The patterns from `start` to another, or as far as they go in the direction "+" or "-"."""
    ranks = start.ranks()
    if not ranks:
        raise refusal(token, "+ and - move ranks that are written out, and this has none")
    if isinstance(end, Pattern):
        if len(end.ranks()) != len(ranks) or start.with_ranks(end.ranks()) != end:
            raise refusal(token, "the ends of a span may differ only in their ranks")
        moves = [last - first for first, last in zip(ranks, end.ranks(), strict=True)]
        if len(set(moves) - {0}) > 1:
            raise refusal(token, "the ranks that differ must all move by the same number of steps")
    elif end == "-":
        moves = [-min(ranks)] * len(ranks)
    elif min(ranks) < max(ranks) == 12:
        raise refusal(
            token, "+ moves every rank, and an ace can't move up; write ends, as in AK-AT"
        )
    else:
        moves = [12 - max(ranks)] * len(ranks)
    steps = max(map(abs, moves))
    return [
        start.with_ranks([r + m * step // (steps or 1) for r, m in zip(ranks, moves, strict=True)])
        for step in range(steps + 1)
    ]


def spelled_out(text: str, size: int) -> list[str]:
    """The patterns that spans in brackets stand for: `A[TT-88]` is `ATT`, `A99` and `A88`."""
    choices: list[list[str]] = [[]]
    end = 0
    for match in islice(BRACKET_SPAN.finditer(text), size + 1):
        if re.match("(?ai)[cdhswxyz]", text[match.end() :]):
            mend = "put suits inside it, as in [KxQx-9x8x], write * before a lone suit, or use $ds"
            raise refusal(text, f"a suit after a span of several cards has two readings; {mend}")
        first, sign, last = (part.strip() for part in match.groups(""))
        other_end = Pattern(_places(last)) if sign == "-" and last else sign
        patterns = span(match[0], Pattern(_places(first)), other_end)
        words = ["".join(map("".join, each.places)) for each in patterns]
        if len(patterns[0].places) == 1:  # One place with a choice, so that they don't multiply.
            words = [f"[{','.join(word[:-1] for word in words)}]{first[-1]}"]
        choices[-1:] = [text[end : match.start()]], words, []
        end = match.end()
    choices[-1] = [text[end:]]
    read_pattern("".join(words[0] for words in choices), size)  # Too many places stop it here.
    return list(map("".join, product(*choices)))


def read_class(text: str, size: int) -> Pattern:
    """Read Monker's form, in which each parenthesis and each rank outside one has its own suit."""
    parts = _CLASS_PARTS.findall(text) if len(text) <= 4 * size else []
    places = tuple(
        (RANKS[rank_of(rank)], suit)
        for part, suit in zip(parts, _SUIT_VARIABLES, strict=False)
        for rank in _RANKS.findall(part)
    )
    if "".join(parts) != text or len(parts) > len(SUITS) or len(places) != size:
        raise refusal(text, f"a Monker class has {size} ranks in up to four suits, as in (AK)(QJ)")
    return Pattern(places)


def select(patterns: list[Pattern], token: str, grid: Grid) -> Selection:
    """The hands that match any of the patterns, which share their suitedness."""
    # Several spans spell out the same places in many orders.
    distinct = {tuple(sorted(pattern.places)): pattern for pattern in patterns}
    hands = union(matching(_resolved(pattern), grid) for pattern in distinct.values())
    if patterns[0].suitedness:
        hands = intersection(hands, _suited(patterns[0].suitedness, grid))
    if not hands:
        raise refusal(token, "no hand matches this")
    return hands


@lru_cache
def _suited(suitedness: str, grid: Grid) -> Selection:
    return matching(_resolved(Pattern(_places(suitedness))), grid)


def _resolved(pattern: Pattern) -> list[Place]:
    """The places, with variables kept off the ranks and suits that the pattern writes out."""
    ranks, suits = map("".join, zip(*pattern.places, strict=True))
    if "[" in ranks:
        ranks = "".join(rank for rank, _ in pattern.places if rank in RANKS)
    suits = suits.strip(_SUIT_VARIABLES)
    return [
        _place(rank, suit, ranks if rank in "RONP" else "", suits) for rank, suit in pattern.places
    ]


@lru_cache(maxsize=4096)
def _place(rank: str, suit: str, taken_ranks: str, taken_suits: str) -> Place:
    suit_variable = suit if suit in _SUIT_VARIABLES else ""
    suits = ALL_SUITS & ~_suit_bits(taken_suits) if suit_variable else _suit_bits(suit or SUITS)
    if rank.startswith("["):
        return Place(tuple(suits & each for each in _bracket(rank)), None, "", suit_variable)
    if rank in RANKS:
        by_rank = tuple(suits * (name == rank) for name in RANKS)
        return Place(by_rank, RANKS.index(rank), "", suit_variable)
    by_rank = tuple(suits * (name not in taken_ranks) for name in RANKS)
    return Place(by_rank, None, rank.strip("*"), suit_variable)


def _suit_bits(letters: str) -> int:
    return sum(1 << suit for suit, name in enumerate(SUITS) if name in letters)


def _bracket(text: str) -> list[int]:
    """For each rank, the suits that a list such as `[A-J]` or `[2s,Jc,T]` allows."""
    suits_by_rank = [0] * len(RANKS)
    for choice in text[1:-1].split(","):
        match = _CHOICE.fullmatch(choice.strip())
        first, suit, sign, last = match.groups("") if match else ("",) * 4
        if first.strip("*"):
            end = rank_of(last or first) if not sign else 12 * (sign == "+")
            low, high = sorted((rank_of(first), end))
        elif (first or suit) and not (sign or last):
            low, high = 0, 12
        else:
            raise refusal(text, "brackets list ranks or cards, as in [A-J], [T+] or [2s,Jc,T]")
        for rank in range(low, high + 1):
            suits_by_rank[rank] |= _suit_bits(suit.lower() or SUITS)
    return suits_by_rank
