"""Ids, two-letter names and other libraries' cards: in text, a list or a tuple."""

from operator import attrgetter

import numpy as np

from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from cpython.unicode cimport PyUnicode_GET_LENGTH, PyUnicode_READ_CHAR


cdef extern from "Python.h":
    Py_ssize_t PyNumber_AsSsize_t(object number, PyObject* overflow) except? -1  # NULL clips

cdef object INTEGER = np.integer

cdef enum:  # a letter's kind, above its number
    RANK = 64
    SUIT = 128

cdef uint8_t LETTERS[128]
for number, letter in enumerate("23456789TJQKA"):
    LETTERS[ord(letter)] = LETTERS[ord(letter.lower())] = RANK + 4 * number
for number, letter in enumerate("CDHS"):
    LETTERS[ord(letter)] = LETTERS[ord(letter.lower())] = SUIT + number


def _rank_and_suit(card) -> str:
    return card.rank + card.suit


def _eval7_id(card) -> int:
    return 4 * card.rank + card.suit


# By the package of a class named Card: what gives its id or its text.
cdef dict READER_BY_PACKAGE = {
    "pokerkit": _rank_and_suit,
    "rlcard": _rank_and_suit,
    "eval7": _eval7_id,
    "phevaluator": attrgetter("id_"),
}
cdef dict readers = {}  # by class, once it has been met


cpdef object plain_card(object card):
    """Another library's card as an id or as text. Anything else comes back as it is."""
    reader = readers.get(type(card))
    if reader is not None:
        return reader(card)
    for kind in type(card).__mro__:
        if kind.__name__ == "Card" and reader is None:
            reader = READER_BY_PACKAGE.get(kind.__module__.partition(".")[0])
    return card if reader is None else readers.setdefault(type(card), reader)(card)


cdef inline int letter_at(str text, Py_ssize_t at) noexcept:
    cdef Py_UCS4 letter = PyUnicode_READ_CHAR(text, at)
    return LETTERS[<int>letter] if letter < 128 else 0


cdef inline int id_of_letters(int one, int other) noexcept:
    """A rank and a suit in either order, or -1."""
    return one + other - (RANK + SUIT) if (one | other) >= RANK + SUIT else -1


cdef int read_text(str text, uint8_t* ids) noexcept:
    """Names such as `Ah`, or else all such as `HA`, with or without spaces between."""
    cdef Py_ssize_t size = PyUnicode_GET_LENGTH(text), at = 0
    cdef int count = 0, card, letter
    while at + 1 < size and count < MOST_READ:
        letter = letter_at(text, at)
        card = id_of_letters(letter, letter_at(text, at + 1))
        if card < 0 or (letter ^ letter_at(text, 0)) & SUIT:
            return -1
        ids[count] = card
        count, at = count + 1, at + 2
        at += at < size and PyUnicode_READ_CHAR(text, at) == " "
    return count if at == size else -1


cdef inline int id_of(object card) except -2:
    cdef Py_ssize_t number
    if isinstance(card, str):
        if PyUnicode_GET_LENGTH(card) != 2:
            return -1
        return id_of_letters(letter_at(<str>card, 0), letter_at(<str>card, 1))
    if type(card) is not int and not isinstance(card, INTEGER):
        return -1
    number = PyNumber_AsSsize_t(card, NULL)
    return <int>number if 0 <= number < 52 else -1


cdef int read_usual(object cards, uint8_t* ids) except -2:
    cdef int count = 0, card
    if type(cards) is str:
        return read_text(<str>cards, ids)
    if type(cards) is not list and type(cards) is not tuple:
        return -1
    for given in cards:
        card = id_of(given)
        if card < 0:
            card = id_of(plain_card(given))
        if card < 0 or count == MOST_READ:
            return -1
        ids[count] = card
        count += 1
    return count


cpdef tuple usual_ids(cards):
    cdef uint8_t ids[MOST_READ]
    cdef int count = read_usual(cards, ids), at
    if count < 0:
        return None
    cdef tuple listed = PyTuple_New(count)
    for at in range(count):
        card = <object>ids[at]
        Py_INCREF(card)
        PyTuple_SET_ITEM(listed, at, card)
    return listed


cpdef tuple tidy_ids(str text):
    """The ids of cards written just as `"AhKh"` is, unchecked; None for any other text."""
    cdef Py_ssize_t at
    cdef Py_UCS4 letter
    for at, letter in enumerate(text):
        if letter_at(text, at) >> 6 != 1 + at % 2 or (letter >= "a") != at % 2:
            return None
    return usual_ids(text)
