"""The shapes of a term and of a weight, in text without optional spaces."""

import re

from pokeq.cards import RANK_PATTERN
from pokeq.ranges.weights import NUMBER

MONKER_CLASS = rf"{RANK_PATTERN}*+(?:\({RANK_PATTERN}{{2,}}+\){RANK_PATTERN}*+)++"

ITEM_END = re.compile(r"(?= ?(?:[,;\n)]|\[/|\Z))")
WEIGHT = re.compile(rf"@([^\s,;:@!$()\[]*+)|:({NUMBER}%?){ITEM_END.pattern}")
TERM = re.compile(rf"(?ai)\$\w*+|{MONKER_CLASS}|(?:\[(?!/)[^\[\]\n]*+\]|[^,;\n:!@$()\[])++")
