"""Settle hands with side pots: rows of unchecked ones, or one all-in pot by pot."""

from libc.math cimport fabs
from libc.stdint cimport int64_t, uint32_t
from libc.stdlib cimport free, malloc

from pokeq._core.base.cards cimport Mask, card_count, card_mask
from pokeq._core.base.faults cimport BAD_CARDS, BAD_SEATS, NO_FAULT, NO_MEMORY
from pokeq._core.base.limits cimport MAX_SEATS, POT
from pokeq._core.base.memory cimport Memory
from pokeq._core.exact.board_classes cimport Deal, count_boards, start_counter
from pokeq._core.exact.preflop_table cimport BOARDS, Side, side_of, wins_against
from pokeq._core.model.showdown cimport Outcomes, Split, clear_outcomes, heads_up, with_rival
from pokeq._core.model.side_pots cimport Pots, covers, cut_pots
from pokeq._core.ranking.checked_ids cimport NO_CARD
from pokeq._core.ranking.tables cimport Board, Ruleset, board_of, low_of_hand, rank_on

cdef uint8_t NOBODY[MAX_SEATS]
# [whether the card must be given][its id as a byte]. A bad one is a card that no deck has.
cdef Mask MASKS[2][256]
for byte in range(256):
    MASKS[False][byte] = MASKS[True][byte] = card_mask(min(byte, NO_CARD))
MASKS[False][255] = 0


cdef inline Mask read(const int8_t* ids, int count, bint is_needed, Mask* total) noexcept nogil:
    """A repeat shows as a total that differs from the union."""
    cdef const Mask* masks = MASKS[is_needed]
    cdef Mask cards = 0, added = 0
    cdef int at
    for at in range(count):
        cards |= masks[<uint8_t>ids[at]]
        added += masks[<uint8_t>ids[at]]
    total[0] += added
    return cards


cdef inline void pay_best(
    const Pots* pots, const int* strengths, const double* amounts, double* collected
) noexcept nogil:
    """Each amount goes to the best of its pot's seats, so one pass finds every pot's winners.

    A seat that wins a pot wins each later one too, until a better hand joins.
    """
    cdef Split splits[MAX_SEATS + 1]
    cdef Split split = Split(0, 0)
    cdef double run = 0
    cdef int seats = pots.live, place
    for place in range(seats):
        split = splits[place] = with_rival(split, strengths[place])
    splits[seats] = split
    for place in range(seats - 1, -1, -1):
        run *= splits[place].best == splits[place + 1].best
        run += amounts[place] / splits[place].winners
        collected[pots.seat[place]] += run * (strengths[place] == splits[place].best)


cdef inline void pay_river(
    const Rules* rules, const Deal* deal, Pots* pots, double* collected
) noexcept nogil:
    cdef Board board = board_of(rules, deal.board)
    cdef int strengths[MAX_SEATS]
    cdef double halves[MAX_SEATS]
    cdef bint has_low = False
    cdef int place
    if rules.hi_lo:
        for place in range(pots.live):
            strengths[place] = low_of_hand(rules, deal.holes[place], deal.board)
            has_low |= strengths[place] != 0
            halves[place] = pots.amount[place] * 0.5 * has_low
            pots.amount[place] -= halves[place]
        pay_best(pots, strengths, halves, collected)
    for place in range(pots.live):
        strengths[place] = rank_on(rules, &board, deal.holes[place])
    pay_best(pots, strengths, pots.amount, collected)


cdef int64_t count_pot(
    const Rules* rules, ClassCounter* counter, const Deal* deal, int seats, Outcomes* outcomes
) noexcept nogil:
    """The showdowns of the deal's first seats. Returns what all their shares add up to."""
    cdef int64_t whole = 0
    cdef int seat
    start_counter(counter, rules, seats, False)
    clear_outcomes(outcomes, seats, False)
    count_boards(counter, deal, outcomes)
    for seat in range(seats):
        whole += outcomes.seats[seat].share
    return whole


cdef int64_t look_up_pot(
    const uint32_t* wins, const Deal* deal, int seats, Outcomes* outcomes
) noexcept nogil:
    """The same from the preflop table, for one seat or both of two."""
    cdef Side one = side_of(wins, deal.holes[0]), other = side_of(wins, deal.holes[1])
    cdef int64_t won = wins_against(one, other), lost = wins_against(other, one)
    if seats == 1:
        won, lost = BOARDS, 0
    outcomes.seats[0] = heads_up(won, <int>BOARDS - lost)
    outcomes.seats[1] = heads_up(lost, <int>BOARDS - won)
    return <int64_t>BOARDS * <int>POT


cdef void pay_expected(
    const Rules* rules, ClassCounter* counter, const Deal* deal, const Pots* pots, double* collected
) noexcept nogil:
    cdef Outcomes outcomes
    cdef double whole
    cdef int pot, place
    collected[pots.seat[0]] = pots.amount[0]
    for pot in range(1, pots.live):
        if pots.amount[pot]:
            whole = count_pot(rules, counter, deal, pot + 1, &outcomes)
            for place in range(pot + 1):
                collected[pots.seat[place]] += (
                    outcomes.seats[place].share / whole * pots.amount[pot]
                )


cdef Fault pay_hand(
    const Rules* rules, const PlayedHand* hand, ClassCounter** counter, double* collected
) noexcept nogil:
    cdef const uint8_t* folded = hand.folded if hand.folded else <const uint8_t*>NOBODY
    cdef int seats = hand.seats, size = rules.hole_count, dealt = hand.board_size, place, seat
    cdef Mask total = 0, known
    cdef Deal deal
    cdef Pots pots
    cdef Fault fault = cut_pots(hand.contributions, seats, folded, seats, &pots)
    if fault:
        return fault
    while dealt and hand.board[dealt - 1] == -1:
        dealt -= 1
    known = deal.board = read(hand.board, dealt, True, &total)
    for place in range(seats):
        seat = pots.seat[place]
        deal.holes[place] = read(hand.holes + seat * size, size, place < pots.live, &total)
        known |= deal.holes[place]
        collected[place] = 0
    if total != known & rules.deck:
        return BAD_CARDS
    if dealt == 5:
        pay_river(rules, &deal, &pots, collected)
        return NO_FAULT
    deal.stub, deal.to_come = rules.deck & ~known, 5 - dealt
    if card_count(deal.stub) < deal.to_come:
        return BAD_SEATS
    if counter[0] == NULL:
        counter[0] = <ClassCounter*>malloc(sizeof(ClassCounter))
        if counter[0] == NULL:
            return NO_MEMORY
    pay_expected(rules, counter[0], &deal, &pots, collected)
    return NO_FAULT


def pay_rows(
    Ruleset ruleset not None, const int8_t[:, :, ::1] holes, const int8_t[:, ::1] boards,
    const double[:, ::1] contributions, const uint8_t[:, ::1] folded, double[:, ::1] out,
) -> tuple:
    """How many rows were good, and the next one's `Fault`."""
    cdef PlayedHand hand = PlayedHand(out.shape[1], boards.shape[1], NULL, NULL, NULL, NULL)
    cdef ClassCounter* counter = NULL
    cdef Py_ssize_t row = 0
    cdef int fault = NO_FAULT
    with nogil:
        while row < out.shape[0] and not fault:
            hand.holes, hand.contributions = &holes[row, 0, 0], &contributions[row, 0]
            if hand.board_size:
                hand.board = &boards[row, 0]
            if folded is not None:
                hand.folded = &folded[row, 0]
            fault = pay_hand(ruleset.rules, &hand, &counter, &out[row, 0])
            row += not fault
        free(counter)
    return row, fault


cdef Mask mask_of(tuple ids) except? 0:
    cdef Mask cards = 0
    for card in ids:
        cards |= card_mask(card)
    return cards


cdef tuple chances_in(const Pots* pots, int pot, const Outcomes* outcomes, double whole):
    """By seat: the equity, the chances of all and of a part, and the equity that lows win."""
    cdef list equity = [0.0] * pots.live, win = equity[:], tie = equity[:], low = equity[:]
    cdef int place, seat
    for place in range(pot + 1):
        seat, sums = pots.seat[place], outcomes.seats[place]
        equity[seat], low[seat] = sums.share / whole, sums.low / whole
        win[seat], tie[seat] = sums.win * POT / whole, (sums.top - sums.win) * POT / whole
    return tuple(equity), tuple(win), tuple(tie), tuple(low)


def contest_pots(
    Ruleset ruleset not None, tuple hands, tuple board, tuple dead, tuple stakes, type kind,
    const uint32_t[:, ::1] preflop_wins,
) -> tuple:
    """One checked deal's `Fault`, its number of run-outs, and its pots from the main one on.

    The stakes are those of the hands, and then of folded players. A pot is a tuple of this `kind`:
    its amount, its seats and their chances. The main pot is listed even if it is empty.
    Give `preflop_wins` for two hands of hold'em with no other known card.
    """
    cdef Memory memory = Memory.__new__(Memory)
    cdef ClassCounter* counter = <ClassCounter*>memory.take(sizeof(ClassCounter))
    cdef double* amounts = <double*>memory.take(len(stakes) * sizeof(double))
    cdef int seats = len(hands), fault, pot, place
    cdef int64_t whole = 0
    cdef Py_ssize_t at
    cdef Outcomes outcomes
    cdef Deal deal
    cdef Pots pots
    for at in range(len(stakes)):
        amounts[at] = stakes[at]
    fault = cut_pots(amounts, len(stakes), NOBODY, seats, &pots)
    if fault:
        return fault, 0, []
    deal.board, deal.to_come = mask_of(board), 5 - len(board)
    deal.stub = ruleset.rules.deck & ~deal.board & ~mask_of(dead)
    for place in range(seats):
        deal.holes[place] = mask_of(hands[pots.seat[place]])
        deal.stub &= ~deal.holes[place]
    found, left = [], list(range(seats))
    for pot in range(seats - 1, -1, -1):
        if pots.amount[pot] or pot == seats - 1:
            if preflop_wins is not None:
                whole = look_up_pot(&preflop_wins[0, 0], &deal, pot + 1, &outcomes)
            else:
                with nogil:
                    whole = count_pot(ruleset.rules, counter, &deal, pot + 1, &outcomes)
            chances = chances_in(&pots, pot, &outcomes, whole)
            found.append(tuple.__new__(kind, (pots.amount[pot], tuple(left)) + chances))
        left.remove(pots.seat[pot])
    return NO_FAULT, whole // POT, found


def is_covered(double amount, double by) -> bool:
    return covers(by, amount)


def plain_amounts(given) -> tuple | None:
    """A list or a tuple of Python's own numbers as floats, if all are sure to be good amounts."""
    if type(given) is not list and type(given) is not tuple:
        return None
    amounts = []
    for chips in given:
        if type(chips) is not int and type(chips) is not float or not 0 <= chips < 1e300:
            return None
        amounts.append(fabs(chips))
    return tuple(amounts)
