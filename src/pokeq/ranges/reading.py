"""From range text to hands and weights: clean it, tell its format, and remember the result.

Pickles hold range text and read it again, so what the grammar makes of a text can never change.
Text that people may mean another way still gets that reading here, with a *doubt* beside it.
`Range` raises the doubt, and unpickling passes over it.
"""

import re
from functools import partial
from itertools import islice

import numpy as np

from pokeq.cards import RANK_PATTERN, SUIT_SYMBOLS, SYMBOLS_TO_LETTERS
from pokeq.cards.spelling import respelled
from pokeq.errors import LimitError, RangeError
from pokeq.games import Game, find_games
from pokeq.ranges.cache import keep, recall
from pokeq.ranges.doubts import whole_text_doubts
from pokeq.ranges.formats import READERS
from pokeq.ranges.formats.monker_csv import check_first_line
from pokeq.ranges.hand_list import HandList, SourceText
from pokeq.ranges.holdem import grammar as holdem
from pokeq.ranges.omaha import whole_hands
from pokeq.ranges.refusals import refusal
from pokeq.ranges.universe import Hands
from pokeq.text import SEPARATORS, normalised

MAX_DEPTH = 32

_SHORT_TEXT = 400

# eval7's #tag# is an item of the list. Any other, and a solver's command, labels what follows it.
_TAG = r"#[^#\n]*+#"
_EVAL7_TAG = r"(?i)#(?!range[0-9])[^#\n]*+#(?= ?,|\s*+\Z)"
_LABEL = rf"(?i){_TAG}|set_range(?:[_ ](?:oop|ip)\b)?"


def read_text(text: str, game: Game, order: str) -> HandList:
    """The hands that text names, with their weights and any doubt about the text."""
    hands = recall(text, game, order)
    if hands is None:
        plain = normalised(text)
        try:
            hands = _read(plain, game, order)
        except RangeError:
            # The other spellings are all refused as they stand, so tidy text never pays for them.
            check_first_line(plain)
            if (usual := respelled(plain, game)) == plain:
                raise
        hands = hands or _read(usual, game, order)
        keep(text, game, order, hands)
    return hands


def _read(text: str, game: Game, order: str) -> HandList:
    text = _clean(text, game)
    doubts: list[str] = []
    export = next(filter(None, (reader(text, game, order, doubts) for reader in READERS)), None)
    masks, weights = hands = export or _read_notation(text, game, order, doubts)
    if not (export or doubts):
        reread = partial(_read_notation, game=game, order=order, doubts=[])
        doubts += islice(whole_text_doubts(text, hands, game, reread), 1)
    # Only the notation takes a semicolon for a line end.
    is_kept = len(text) <= max(_SHORT_TEXT, len(masks)) and not (export and "\n" in text)
    lines = (line.strip(SEPARATORS) for line in text.split("\n")) if is_kept else ()
    line = "; ".join(filter(None, lines))
    source = SourceText(
        line if line.isprintable() else "",
        order if "%" in line else None,
        doubts[0] if doubts else "",
    )
    return HandList(masks, weights, game, source)


def _read_notation(text: str, game: Game, order: str, doubts: list[str]) -> Hands:
    if text.startswith("{") and text.endswith("}"):
        text = text[1:-1].strip()
    if game.hole_count == 2:
        return holdem.read(text, game, order, doubts)
    if game.hole_count == 6 and (hands := whole_hands.read(text, game, doubts)):
        return hands
    from pokeq.ranges.omaha import grammar as omaha

    return omaha.read(text, game, order, doubts)


def _clean(text: str, game: Game) -> str:
    """Plain text with single spaces, "\\n" for a line end, no label, and nothing round braces."""
    _check_depth(text)
    if not text.isascii():
        _check_symbols(text, game)
        text = text.translate(SYMBOLS_TO_LETTERS)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ").strip()
    if "  " in text:
        text = re.sub("  +", " ", text)
    if library := re.match(r"(?i)\[Flopzilla[^\]\n]*+\]?", text):
        cause = "this is Flopzilla's encoded library, not range text"
        raise refusal(library[0], f"{cause}; export one range from it as text")
    opening = text[:20].partition(":")[0].strip().lower()
    if len(opening) > 2 and find_games(opening):  # O8 and 6+ are patterns too.
        mend = f"drop it, and choose the game with game={opening!r} or -g {opening}"
        raise refusal(opening, f"only a spot can open with its game; {mend}")
    if "#" in text or "_" in text:
        text = _without_label(text)
    return text.strip(SEPARATORS) if "}" in text else text


def _check_symbols(text: str, game: Game) -> None:
    """Refuse suit symbols whose letters would read as suitedness: `AK♠`, Omaha's `AAKK♦♠`."""
    count, mend = (1, "s for suited (AKs)") if game.hole_count == 2 else (2, "ds or ss in letters")
    two_ranks = rf"{RANK_PATTERN}(?:{RANK_PATTERN}|[x*])"
    if match := re.search(rf"(?ai){two_ranks}x?x?[{SUIT_SYMBOLS}]{{{count}}}", text):
        raise refusal(match[0], f"give each card its suit (A♠K♠), or write {mend}")


def _without_label(text: str) -> str:
    text = re.sub(_EVAL7_TAG, "", text).strip()
    if label := re.match(_LABEL, text):
        text = text[label.end() :].strip()
    if another := re.search(_LABEL, text):
        raise refusal(another[0], "this label starts a second range; give one range at a time")
    return text


def _check_depth(text: str) -> None:
    if text.count("(") > MAX_DEPTH:
        letters = np.frombuffer(text.encode("ascii", "replace"), np.uint8)
        brackets = letters[(letters == ord("(")) | (letters == ord(")"))]
        steps = np.where(brackets == ord("("), np.int8(1), np.int8(-1))
        if steps.cumsum(dtype=np.int32).max() > MAX_DEPTH:
            raise LimitError(f"parentheses nest deeper than the limit of {MAX_DEPTH}")
