"""What to raise when compiled code, which can only return a number, refuses its input."""

from pokeq._core.base.faults import Fault
from pokeq.errors import CardError, PokeqError, SpotError

WORDS: dict[int, tuple[type[Exception], str]] = {
    Fault.BAD_HAND: (
        CardError,
        "not a hand: it takes distinct ids of the game's deck, 5 to 7 in all, "
        "or in Omaha every hole card and a board of 3 to 5",
    ),
    Fault.BAD_CARDS: (CardError, "the cards must be distinct ids of the game's deck"),
    Fault.BAD_SHAPE: (PokeqError, "an argument has the wrong shape, or the wrong number of cards"),
    Fault.BAD_SEATS: (SpotError, "a hand has 2 to 10 seats, which must leave cards for the board"),
    Fault.BAD_RANK: (PokeqError, "not a rank of this game"),
    Fault.BAD_AMOUNT: (SpotError, "contributions can't be negative, NaN or too large to add"),
    Fault.ALL_FOLDED: (SpotError, "everyone folded, so nobody can collect the pot"),
    Fault.FOLDED_ABOVE: (SpotError, "a folded player put in more than any player who is left"),
    Fault.BAD_REACH: (PokeqError, "a reach must be a number from 0 to 1e17"),
    Fault.BAD_PAYOFF: (PokeqError, "win, tie and lose must be numbers from -1e17 to 1e17"),
    Fault.BAD_MARGIN: (PokeqError, "the margin must be at least 0.0001, and below 1"),
    Fault.NO_MEMORY: (MemoryError, "no room to count the run-outs"),
}


def error_of(fault: int) -> Exception:
    kind, words = WORDS[fault]
    return kind(words)
