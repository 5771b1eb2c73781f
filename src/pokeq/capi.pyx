"""The functions that compiled code calls. They are described in capi.pxd."""

from libc.stdlib cimport free

from pokeq._core.base.cards cimport Mask, card_count, card_mask
from pokeq._core.base.faults cimport BAD_CARDS, BAD_MARGIN, BAD_SEATS, BAD_SHAPE, NO_FAULT
from pokeq._core.base.limits cimport MAX_SEATS
from pokeq._core.base.random cimport generator_for
from pokeq._core.exact.board_classes cimport ClassCounter
from pokeq._core.exact.prepared_board cimport Prepared, weigh
from pokeq._core.model.showdown cimport Split, fraction_won, split_pot
from pokeq._core.ranking.tables cimport (
    EMPTY_KEY, FLUSH_BITS, Board, Key, Rules, Ruleset, board_of, low_of_hand, rank_of_hand,
    rank_of_key, rank_on, slot_of,
)
from pokeq._core.rows.hand_index cimport Indexer, Numbering, index_of
from pokeq._core.rows.payouts cimport PlayedHand, pay_hand
from pokeq._core.rows.rounds cimport Opponents, sample_in_rounds
from pokeq._core.simd.reach cimport Payoffs, PreparedBoard

from pokeq.faults import error_of
from pokeq.games import GAMES
from pokeq.rulesets import ruleset_of


cdef enum:
    # What a Hand's words hold.
    MASK = 0
    KEY = 1
    GAME_COUNT = PLO6_HILO + 1
    MOST_HANDS = 26  # that a deck can deal

cdef double LEAST_MARGIN = 1e-4  # which takes seconds, and nothing can interrupt them

cdef tuple rulesets = tuple([ruleset_of(game) for game in GAMES])  # keeps RULES alive
cdef const Rules* RULES[GAME_COUNT]
for number in range(GAME_COUNT):
    RULES[number] = (<Ruleset>rulesets[number]).rules


cdef inline Hand added(Hand hand, int card) noexcept nogil:
    hand.opaque[MASK] |= card_mask(card)
    hand.opaque[KEY] += RULES[0].card_keys[card]  # every game has the same keys
    return hand


cdef inline Hand hand_of(const uint8_t* cards, int size) noexcept nogil:
    cdef Hand hand = empty_hand()
    cdef int at
    for at in range(size):
        hand = added(hand, cards[at])
    return hand


cdef inline Key key_of_ids(const Rules* rules, const uint8_t* cards, int size) noexcept nogil:
    cdef Key key = 0
    cdef int at
    for at in range(size):
        key += rules.card_keys[cards[at]]
    return key


cdef int rank_in_omaha(const Rules* rules, Mask hole, Mask board) noexcept nogil:
    """Not inline, which keeps the two-card path short."""
    return rank_of_hand(rules, hole, board)


cdef inline int rank_of(const Rules* rules, Hand cards, Hand board) noexcept nogil:
    if rules.two_plus_three:
        return rank_in_omaha(rules, cards.opaque[MASK], board.opaque[MASK])
    return rank_of_key(
        rules,
        EMPTY_KEY + cards.opaque[KEY] + board.opaque[KEY],
        cards.opaque[MASK] | board.opaque[MASK],
    )


cdef int rank_of_any(
    Game game, const uint8_t* cards, int size, const uint8_t* board, int board_size
) noexcept nogil:
    return rank_of(RULES[<int>game], hand_of(cards, size), hand_of(board, board_size))


# Called through a pointer, so that its stack frame is not inlined into every `evaluate`.
cdef int (*rank_apart)(Game, const uint8_t*, int, const uint8_t*, int) noexcept nogil
rank_apart = rank_of_any


cdef int evaluate(
    Game game, const uint8_t* cards, int size, const uint8_t* board, int board_size
) noexcept nogil:
    # Seven cards with no flush need no masks and no loop.
    cdef const Rules* rules = RULES[<int>game]
    cdef Key key
    if size == 7:
        key = EMPTY_KEY + key_of_ids(rules, cards, 7)
    elif size == 2 and board_size == 5:
        key = EMPTY_KEY + key_of_ids(rules, cards, 2) + key_of_ids(rules, board, 5)
    else:
        return rank_apart(game, cards, size, board, board_size)
    if key & FLUSH_BITS:
        return rank_apart(game, cards, size, board, board_size)
    return rules.rank_by_slot[slot_of(rules, key)]


cdef int evaluate_low(
    Game game, const uint8_t* cards, int size, const uint8_t* board, int board_size
) noexcept nogil:
    cdef const Rules* rules = RULES[<int>game]
    if not rules.hi_lo:
        return 0
    return low_of_hand(
        rules, hand_of(cards, size).opaque[MASK], hand_of(board, board_size).opaque[MASK]
    )


cdef Hand empty_hand() noexcept nogil:
    cdef Hand hand
    hand.opaque[MASK] = hand.opaque[KEY] = 0
    return hand


cdef Hand with_card(Hand hand, int card) noexcept nogil:
    return added(hand, card)


cdef int evaluate_hand(Game game, Hand cards, Hand board) noexcept nogil:
    return rank_of(RULES[<int>game], cards, board)


cdef int split_low(
    Game game, const uint8_t* holes, int seats, const uint8_t* board, double* shares
) noexcept nogil:
    """Take half of the high hands' shares for the best low, if any. Returns how many have some."""
    cdef int size = RULES[<int>game].hole_count, paid = 0, seat
    cdef int lows[MOST_HANDS]
    for seat in range(seats):
        lows[seat] = evaluate_low(game, holes + seat * size, size, board, 5)
    cdef Split split = split_pot(lows, seats)
    for seat in range(seats):
        if split.best:
            shares[seat] = (shares[seat] + fraction_won(split, lows[seat])) / 2
        paid += shares[seat] > 0
    return paid


cdef int showdown(
    Game game, const uint8_t* holes, int seats, const uint8_t* board, double* shares
) noexcept nogil:
    cdef const Rules* rules = RULES[<int>game]
    cdef Board ready = board_of(rules, hand_of(board, 5).opaque[MASK])
    cdef int size = rules.hole_count, seat
    cdef int ranks[MOST_HANDS]
    for seat in range(seats):
        ranks[seat] = rank_on(rules, &ready, hand_of(holes + seat * size, size).opaque[MASK])
    cdef Split split = split_pot(ranks, seats)
    for seat in range(seats):
        shares[seat] = fraction_won(split, ranks[seat])
    return split_low(game, holes, seats, board, shares) if rules.hi_lo else split.winners


cdef int category(Game game, int rank) noexcept nogil:
    cdef const Rules* rules = RULES[<int>game]
    return rules.category_by_rank[rank] if 1 <= rank <= rules.best_rank else -1


cdef int check(int fault) except -1:
    if fault:
        raise error_of(fault)
    return 0


cdef int payouts(
    Game game, const int8_t* holes, int seats, const int8_t* board, int board_size,
    const double* contributions, const uint8_t* folded, double* collected,
) noexcept nogil:
    cdef PlayedHand hand = PlayedHand(seats, board_size, holes, board, contributions, folded)
    cdef ClassCounter* counter = NULL
    if not 2 <= seats <= MAX_SEATS:
        return BAD_SEATS
    if not 0 <= board_size <= 5:
        return BAD_SHAPE
    cdef int fault = pay_hand(RULES[<int>game], &hand, &counter, collected)
    free(counter)
    return fault


cdef inline Mask cards_in_deck(const Rules* rules, const uint8_t* ids, int size) noexcept nogil:
    cdef Mask cards = 0
    cdef int at
    for at in range(size):
        cards |= card_mask(min(ids[at], 52))
    return cards & rules.deck


cdef int equity_against_random(
    Game game, const uint8_t* hole, const uint8_t* board, int board_size, int opponents,
    double margin, uint64_t seed, double* equity,
) noexcept nogil:
    cdef const Rules* rules = RULES[<int>game]
    cdef Opponents rivals = Opponents(rules, opponents, NULL)
    if not 0 <= board_size <= 5:
        return BAD_SHAPE
    if not 1 <= opponents < min(<int>MAX_SEATS, (card_count(rules.deck) - 5) // rules.hole_count):
        return BAD_SEATS
    if not LEAST_MARGIN <= margin < 1:
        return BAD_MARGIN
    cdef Mask own = cards_in_deck(rules, hole, rules.hole_count)
    cdef Mask shared = cards_in_deck(rules, board, board_size)
    if card_count(own | shared) < rules.hole_count + board_size:
        return BAD_CARDS
    equity[0] = sample_in_rounds(&rivals, own, shared, margin, generator_for(seed, 0), False).value
    return NO_FAULT


cdef const Showdown* showdown_of(object prepared) except NULL:
    held = getattr(prepared, "_prepared", None)
    if not isinstance(held, Prepared):
        raise TypeError(f"showdown_of takes a pokeq.Showdown, not {type(prepared).__name__}")
    return <const Showdown*>&(<Prepared>held).board


cdef const HandIndexer* indexer_of(object indexer) except NULL:
    held = getattr(indexer, "_indexer", None)
    if not isinstance(held, Indexer):
        raise TypeError(f"indexer_of takes a pokeq.HandIndexer, not {type(indexer).__name__}")
    return <const HandIndexer*>&(<Indexer>held).numbering


cdef int showdown_values(
    const Showdown* prepared, const double* reach, int64_t count, double win, double tie,
    double lose, double* values,
) noexcept nogil:
    cdef Payoffs payoffs = Payoffs(win, tie, lose)
    cdef int64_t good
    return weigh(<const PreparedBoard*>prepared, reach, count, payoffs, values, &good)


cdef int showdown_values_float(
    const Showdown* prepared, const float* reach, int64_t count, double win, double tie,
    double lose, float* values,
) noexcept nogil:
    cdef Payoffs payoffs = Payoffs(win, tie, lose)
    cdef int64_t good
    return weigh(<const PreparedBoard*>prepared, reach, count, payoffs, values, &good)


cdef int hand_index(
    const HandIndexer* indexer, const uint8_t* cards, int size, int64_t* index
) noexcept nogil:
    cdef const Numbering* numbering = <const Numbering*>indexer
    if size != numbering.cards:
        return BAD_SHAPE
    index[0] = index_of(numbering, cards)
    return BAD_CARDS if index[0] < 0 else NO_FAULT
