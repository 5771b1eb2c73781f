"""The limit on broad terms, each of which costs a pass over all hands.

They are counted from the text alone, so that too many are refused before any is matched.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter

from pokeq.cards import RANK_PATTERN
from pokeq.ranges.omaha.syntax import BRACKET_SPAN, MONKER_CLASS, TERM, WEIGHT
from pokeq.ranges.weights import TAG

# By the size of a hand. A printed six-card range may need 560.
MOST_BROAD_TERMS = {4: 2000, 5: 2000, 6: 600}
# Long lists repeat a few terms, such as `$ds`, to narrow each row. Those are matched only once.
MOST_SHARED_TERMS = 32

_ITEM = r"(?:\[[^\[\]\n]*+\]|[^,;\n])++"


@cache
def narrow_term(size: int) -> re.Pattern[str]:
    """What matches a term that writes out all of a hand's ranks but two at most."""
    return re.compile(f"(?ai){_narrow(size)}")


def _narrow(size: int) -> str:
    places = rf"(?:{RANK_PATTERN}[cdhswxyz]?+[ *]*+){{{size - 2},}}+"
    shorthand = rf"(?={RANK_PATTERN}{{{size - 2}}})(?:{RANK_PATTERN}|[x*]){{{size}}}(?:ts|ds|ss|r)?"
    monker_class = rf"(?=(?:[()]*+{RANK_PATTERN}){{{size - 2}}}){MONKER_CLASS}"
    return f"(?:{places}|{shorthand}|{monker_class}|none)"


def broad_terms(text: str, size: int) -> Iterator[str]:
    """The terms that count toward the limit, in text without optional spaces."""
    if "[/" in text:
        text = re.sub(TAG, "", text)
    narrow, shared = narrow_term(size), set[str]()
    is_one_narrow_term = re.compile(rf"(?ai) ?{_narrow(size)}(?:{WEIGHT.pattern})?").fullmatch
    for item, _ in groupby(map(itemgetter(0), re.finditer(_ITEM, text))):
        if is_one_narrow_term(item):
            continue
        hands = WEIGHT.sub("", item).strip()
        lead = TERM.match(hands)
        is_one_row = lead and narrow.fullmatch(lead[0]) and ")" not in hands[lead.end() :]
        for match in TERM.finditer(hands):
            term = match[0].strip()
            if term and not narrow.fullmatch(term):
                if is_one_row and len(shared) < MOST_SHARED_TERMS:
                    shared.add(term)
                if not (is_one_row and term in shared):
                    # Each further span in brackets multiplies the passes.
                    spans = min(len(BRACKET_SPAN.findall(term)), size // 2)
                    yield from [term] * 13 ** max(spans - 1, 0)
