"""Split the pots of rows of unchecked card ids. A call returns how many rows were good."""

from libc.stdint cimport int64_t, uint8_t

from pokeq._core.base.memory cimport Memory
from pokeq._core.exact.board_classes cimport ClassCounter, Deal, count_boards, start_counter
from pokeq._core.model.showdown cimport Outcomes, clear_outcomes
from pokeq._core.ranking.checked_ids cimport Cards, Ids, Reader, ids_of, is_bad, read, start_reader
from pokeq._core.ranking.tables cimport Ruleset


cdef void settle(ClassCounter* counter, const Deal* deal, double* shares) noexcept nogil:
    cdef int seat
    cdef int64_t whole = 0
    cdef Outcomes outcomes
    clear_outcomes(&outcomes, counter.seats, False)
    count_boards(counter, deal, &outcomes)
    for seat in range(counter.seats):
        whole += outcomes.seats[seat].share
    for seat in range(counter.seats):
        shares[seat] = <double>outcomes.seats[seat].share / whole


cdef Py_ssize_t settle_each(
    const Reader* reader, ClassCounter* counter, Ids holes, Ids boards, Py_ssize_t count,
    double* shares,
) noexcept nogil:
    cdef Py_ssize_t row
    cdef Cards cards
    cdef Deal deal
    cdef int seat
    for row in range(count):
        cards = Cards(0, 0, 0)
        for seat in range(counter.seats):
            deal.holes[seat] = read(reader, holes.first, holes.width, &cards)
            holes.first += holes.width
        deal.board = read(reader, boards.first + row * boards.width, boards.width, &cards)
        if is_bad(reader.rules, &cards):
            return row
        deal.stub, deal.to_come = reader.rules.deck & ~cards.mask, 5 - boards.width
        settle(counter, &deal, shares + row * counter.seats)
    return count


def settle_rows(
    Ruleset ruleset not None, const uint8_t[:, :, ::1] holes, const uint8_t[:, ::1] boards,
    double[:, ::1] out,
) -> int:
    cdef Memory memory = Memory.__new__(Memory)
    cdef ClassCounter* counter = <ClassCounter*>memory.take(sizeof(ClassCounter))
    cdef Ids hole_ids = Ids(&holes[0, 0, 0], holes.shape[2]), board_ids = ids_of(boards)
    cdef Py_ssize_t count = out.shape[0]
    cdef Reader reader
    with nogil:
        start_reader(&reader, ruleset.rules)
        start_counter(counter, ruleset.rules, out.shape[1], False)
        count = settle_each(&reader, counter, hole_ids, board_ids, count, &out[0, 0])
    return count
