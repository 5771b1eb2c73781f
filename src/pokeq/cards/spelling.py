"""The less usual ways to write cards and ranges: some to be read, and some to be explained."""

import re

from pokeq.games import Game

_RANK = "(?:10|[2-9TJQKA])"
SUIT_FIRST = f"(?:[cdhs♣♦♥♠♧♢♡♤]{_RANK})"

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANK_BY_WORD = dict(zip(_RANK_WORDS.split(), "23456789TJQKA", strict=True)) | {"deuce": "2"}
_NAMED_CARD = (
    rf"(?ai)\b(?:and )?(?:the )?({'|'.join(_RANK_BY_WORD)}|{_RANK})[ _-]++of[ _-]++"
    r"(club|diamond|heart|spade)s?\b"
)
# Unicode's playing cards, which have a knight between the jack and the queen.
_PICTURES = {
    0x1F0A1 + 16 * row + column: rank + suit
    for row, suit in enumerate("shdc")
    for column, rank in enumerate("A23456789TJ QK")
    if rank != " "
}
# Not `random 4`, which may mean four opponents.
_ANY_HAND = (
    r"(?ai)\b(?:any ++(?:{0})(?: ++cards)?"
    r"|(?:any|random) ++(?:hand|(?:(?:{0}) ++)?cards)|all ++hands)\b"
)
_SIGNS = r"(?ai)\b[cdhs][0-9TJQKA]|of|top|any |random |all "  # Of any of these, in plain letters.


def respelled(text: str, game: Game | None = None) -> str:
    """Text with `SA`, `♠A`, `ace of spades`, `🂡`, `top 10%` and `any two` written as usual.

    In PLO4 and PLO5, `SA` is a pattern. It stays one unless a space or its length rules that out.
    """
    if text.isascii() and not re.search(_SIGNS, text):
        return text
    shortest = game.hole_count if game and game.hole_count in (4, 5) else 1

    def rank_first(run: re.Match[str]) -> str:
        cards, count = re.subn(f"(?ai)([^ ])({_RANK})", r"\2\1", run[0])
        return cards if count >= shortest or " " in cards else run[0]

    text = re.sub(rf"(?ai)(?<![\w♠-♧]){SUIT_FIRST}(?: *+{SUIT_FIRST})*+(?!\w)", rank_first, text)
    text = re.sub(_NAMED_CARD, _named_card, text.translate(_PICTURES))
    text = re.sub(r"(?ai)\btop *+(?=[0-9.]++ ?[%-])", "", text)
    size = game.hole_count if game else 2
    # "Any two" is said of a hand of any size.
    return re.sub(_ANY_HAND.format(f"two|2|{_RANK_WORDS.split()[size - 2]}|{size}"), "random", text)


def _named_card(match: re.Match[str]) -> str:
    return _RANK_BY_WORD.get(match[1].lower(), match[1]) + match[2][0].lower()


def card_slip(word: str) -> str:
    """The cause and the mend, if a word is another notation for cards; else ""."""
    if re.fullmatch(rf"(?ai)(?:{_RANK}[cdhs])*+(?:(?:0?1|1[1-4])[cdhs])\w*+", word):
        return "ranks above ten are letters; write J, Q, K and A for 11 to 14, as in Ad"
    if re.fullmatch(rf"(?ai)(?:{_RANK}[cdhs])*+\.\.++", word):
        return "write ? for each unknown card, as in Ah? or ??, or random for a whole hand"
    return ""


def texture_slip(text: str) -> str:
    """The cause and the mend, if text is a board's ranks with no suits, as `K72r` is; else ""."""
    texture = r"r|rb|rainbow|s{1,3}|hh|dd|cc|tt|two.?tone|fd|m|mono|monotone"
    if match := re.fullmatch(rf"(?ai)((?:{_RANK}[ -]?){{3,5}})(?:{texture})?", text.strip()):
        ranks = re.findall(f"(?ai){_RANK}", match[1].upper())
        example = "".join(map("".join, zip(ranks, "shdcs", strict=False)))
        return f"equity depends on the very suits, so give each card its own, as in {example}"
    return ""
