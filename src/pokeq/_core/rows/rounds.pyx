"""Sample one hand's equity in rounds: independent units, with a showdown for each unseen card."""

from libc.limits cimport INT_MAX
from libc.math cimport NAN
from libc.string cimport memset

from pokeq._core.base.cards cimport card_count, card_mask, lowest_card, take_lowest
from pokeq._core.base.limits cimport MAX_SEATS, POT
from pokeq._core.base.random cimport random_below
from pokeq._core.model.showdown cimport (
    Outcomes, Split, clear_outcomes, count_showdown, split_pot, winners_part
)
from pokeq._core.model.tally cimport add_unit
from pokeq._core.ranking.tables cimport EMPTY_KEY, Key, key_of, rank_of_key
from pokeq._core.sampling.draws cimport draw_hand
from pokeq._core.sampling.standard_error cimport figure_of

cdef int FEWEST_ROUNDS = 16  # from which to judge the error
cdef int MOST_ROUNDS = 400  # before giving up
cdef int MOST_DRAWS = 4000  # of opponents' hands, for one round


cdef struct Round:
    const Opponents* opponents
    Mask board
    Key board_key, hole_key
    int to_come
    int size
    Mask unseen[52]
    Mask holes[MAX_SEATS]
    Generator generator
    Outcomes outcomes  # true only of the first seat's share


cdef inline Mask turn_over(Round* round, int top) noexcept nogil:
    """Shuffle one more card into its place."""
    cdef int pick = top + random_below(&round.generator, round.size - top)
    round.unseen[top], round.unseen[pick] = round.unseen[pick], round.unseen[top]
    return round.unseen[top]


cdef inline void show_down(Round* round, Mask runout) noexcept nogil:
    count_showdown(
        round.opponents.rules, 1 + round.opponents.count, round.holes, round.board | runout, False,
        &round.outcomes,
    )


cdef inline void show_down_by_keys(Round* round, const Mask* cards, const Key* keys) noexcept nogil:
    """Two-card games, where a hand's key is a difference of the ring's running sums."""
    cdef const Rules* rules = round.opponents.rules
    cdef int first = round.to_come, seats = 1 + round.opponents.count, seat
    cdef Mask board = round.board + cards[first] - cards[0]
    cdef Key key = round.board_key + keys[first] - keys[0]
    cdef int ranks[MAX_SEATS]
    cdef Split split
    ranks[0] = rank_of_key(rules, key + round.hole_key, board + round.holes[0])
    for seat in range(1, seats):
        ranks[seat] = rank_of_key(
            rules, key + keys[first + 2] - keys[first], board + cards[first + 2] - cards[first]
        )
        first += 2
    split = split_pot(ranks, seats)
    round.outcomes.seats[0].share += (ranks[0] == split.best) * winners_part(split.winners).share


cdef void deal_ring(Round* round) noexcept nogil:
    """Shuffle the unseen cards into a ring, and deal once from each place in it.

    So a showdown costs one random number, and every card is in every position just once.
    """
    cdef const Rules* rules = round.opponents.rules
    cdef int hole_count = rules.hole_count, size = round.size, at, seat, first
    # Two laps, added up: a difference is the cards between.
    cdef Mask cards[2 * 52 + 1]
    cdef Key keys[2 * 52 + 1]
    cards[0] = keys[0] = 0
    for at in range(size):
        cards[at + 1] = cards[at] + turn_over(round, at)
        keys[at + 1] = keys[at] + rules.card_keys[lowest_card(round.unseen[at])]
    for at in range(1, size + 1):
        cards[size + at], keys[size + at] = cards[size] + cards[at], keys[size] + keys[at]
    for at in range(size):
        if not rules.two_plus_three:
            show_down_by_keys(round, cards + at, keys + at)
            continue
        first = at + round.to_come
        for seat in range(1, 1 + round.opponents.count):
            round.holes[seat] = cards[first + hole_count] - cards[first]
            first += hole_count
        show_down(round, cards[at + round.to_come] - cards[at])


cdef bint deal_ranges(Round* round) noexcept nogil:
    """False if the hands fit too seldom."""
    cdef const Source* source = round.opponents.source
    cdef Mask known = round.holes[0] | round.board, taken = 0, hole, runout
    cdef int showdowns = 0, seated = 0, top, _draw
    for _draw in range(MOST_DRAWS):
        hole = source.masks[draw_hand(source, &round.generator)]
        if hole & known:
            continue
        if hole & taken:  # everybody redraws: one seat alone would be biased
            seated = taken = 0
            continue
        seated += 1
        round.holes[seated] = hole
        taken |= hole
        if seated == round.opponents.count:
            runout = top = 0
            while card_count(runout) < round.to_come:
                runout |= turn_over(round, top) & ~taken
                top += 1
            show_down(round, runout)
            showdowns += 1
            if showdowns == round.size:
                return True
            seated = taken = 0
    return False


cdef Figure sample_in_rounds(
    const Opponents* opponents, Mask hole, Mask board, double margin, Generator generator,
    bint may_give_up,
) noexcept nogil:
    cdef Mask unseen = opponents.rules.deck & ~hole & ~board
    cdef Round round
    cdef Figure figure
    cdef double sums[5]
    cdef double share, draws
    cdef int rounds
    cdef int most = MOST_ROUNDS if may_give_up else INT_MAX - 1
    round.opponents, round.generator, round.size = opponents, generator, 0
    round.holes[0], round.board, round.to_come = hole, board, 5 - card_count(board)
    round.board_key = EMPTY_KEY + key_of(opponents.rules, board)
    round.hole_key = key_of(opponents.rules, hole)
    while unseen:
        round.unseen[round.size] = card_mask(take_lowest(&unseen))
        round.size += 1
    # In a ring a rare hand comes to every opponent in turn, or else to none.
    draws = <double>round.size / (1 if opponents.source else opponents.count)
    memset(sums, 0, sizeof(sums))
    for rounds in range(1, most + 1):
        clear_outcomes(&round.outcomes, 1 + opponents.count, False)
        if not opponents.source:
            deal_ring(&round)
        elif not deal_ranges(&round):
            break
        share = round.outcomes.seats[0].share
        add_unit(sums, 1, round.size * POT, &share)
        if rounds >= FEWEST_ROUNDS:
            figure = figure_of(sums, 1, 0, rounds * draws)
            if figure.margin <= margin:
                return figure
            if figure.margin * rounds > margin * most:  # even if it shrinks its quickest
                break
    return Figure(NAN, NAN, NAN)
