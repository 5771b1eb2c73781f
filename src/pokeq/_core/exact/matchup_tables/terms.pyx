"""List the classes of a board's run-outs."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from pokeq._core.base.cards cimport card_count, card_mask, choose, lowest_card, suit_mask
from pokeq._core.exact.matchup_tables.layout cimport BOTH, NEITHER, suited_count
from pokeq._core.ranking.rank_patterns cimport PATTERN_COUNT, pattern_of
from pokeq._core.ranking.tables cimport flush_row_of, row_of
from pokeq._core.simd.matchups cimport GROUPS


cdef struct Listing:
    const Rules* rules
    const Lanes* lanes
    Mask board, stub
    int to_come
    int suit  # or PLAIN
    RunoutClass begun  # the groups chosen so far
    RunoutClass* next_class
    uint16_t* plain_rows  # in packed lanes, by the run-out's rank pattern
    uint16_t* next_row


cdef inline const uint16_t* no_hands(const Rules* rules) noexcept nogil:
    """A row of zeros: the flushes of a board without three of the suit."""
    return rules.flush_rows


cdef inline void gather(
    const Lanes* lanes, int kind, const uint16_t* row, uint16_t* out
) noexcept nogil:
    cdef const uint8_t* reads = &lanes.reads[kind][0]
    cdef int lane
    for lane in range(lanes.width):
        out[lane] = row[reads[lane]]


cdef void spread_flushes(Listing* listing, Mask board) noexcept nogil:
    """For each kind of hand, a row of its flushes by lane."""
    cdef const uint16_t* flushes = flush_row_of(listing.rules, board, listing.suit)
    cdef int on_board = card_count(board & suit_mask(listing.suit)), kind
    for kind in range(4):
        if on_board + suited_count(kind) < 5:
            listing.begun.made[kind] = no_hands(listing.rules)
        elif kind == BOTH and not listing.lanes.packed:
            listing.begun.made[kind] = flushes
        else:
            gather(listing.lanes, kind, flushes, listing.next_row)
            listing.begun.made[kind] = listing.next_row
            listing.next_row += listing.lanes.width


cdef inline const uint16_t* plain_row(Listing* listing, Mask board) noexcept nogil:
    """Each lane's rank, flushes aside. The plain term comes first, and packs them for all."""
    cdef uint16_t* packed
    if not listing.lanes.packed:
        return row_of(listing.rules, pattern_of(board, 5))
    packed = listing.plain_rows + (
        pattern_of(board ^ listing.board, listing.to_come) * listing.lanes.width
    )
    if listing.suit == PLAIN:
        gather(listing.lanes, BOTH, row_of(listing.rules, pattern_of(board, 5)), packed)
    return packed


cdef void add_class(Listing* listing, Mask board, int groups) noexcept nogil:
    """`board` is any one of the class's."""
    cdef RunoutClass* added = listing.next_class
    cdef int at
    listing.next_class += 1
    for at in range(groups, listing.to_come):
        listing.begun.draws[at] = 0
    added[0] = listing.begun
    added.pretended = plain_row(listing, board)
    if listing.suit == PLAIN:  # which corrects the pretence that every hand ties
        added.pretended, added.made[<int>NEITHER] = no_hands(listing.rules), added.pretended


cdef void add_unsuited(
    Listing* listing, Mask board, Mask stock, int to_come, int groups
) noexcept nogil:
    """Add a class for each rank pattern of the cards still to come from `stock`."""
    cdef Mask of_rank, taken
    cdef int rank, copies
    if not to_come:
        add_class(listing, board, groups)
    while to_come and stock:
        rank = lowest_card(stock) >> 2
        of_rank, taken, copies = stock & (<Mask>15) << 4 * rank, 0, 0
        stock ^= of_rank
        while taken != of_rank and copies < to_come:
            taken |= card_mask(lowest_card(of_rank ^ taken))
            copies += 1
            listing.begun.draws[groups] = copies * GROUPS + rank
            add_unsuited(listing, board | taken, stock, to_come - copies, groups + 1)


cdef void add_suited(
    Listing* listing, Mask board, Mask stock, int suited, int groups
) noexcept nogil:
    """Add the classes with this many more of the suit, from its `stock`."""
    cdef int card
    if not suited:
        spread_flushes(listing, board)
        stock = listing.stub & ~suit_mask(listing.suit)
        add_unsuited(listing, board, stock, 5 - card_count(board), groups)
    while suited and stock:
        card = lowest_card(stock)
        stock ^= card_mask(card)
        listing.begun.draws[groups] = GROUPS + SUITED + (card >> 2)
        add_suited(listing, board | card_mask(card), stock, suited - 1, groups + 1)


cdef void list_suit(Listing* listing, Mask board, Term* term) noexcept nogil:
    """Five of the suit first, then four, then three: fewer matter only to better hands."""
    cdef Mask suit = suit_mask(listing.suit)
    cdef int held, suited
    term.classes = listing.next_class
    for held in range(3):
        suited = 5 - held - card_count(board & suit)
        if 0 <= suited <= 5 - card_count(board):
            add_suited(listing, board, listing.stub & suit, suited, 0)
        term.needed[held] = listing.next_class - term.classes


cdef int first_like(Mask board, Mask dead, int suit) noexcept nogil:
    cdef int other = 0
    while (board >> suit ^ board >> other | dead >> suit ^ dead >> other) & suit_mask(0):
        other += 1
    return other


cdef void list_terms(Terms* terms, Mask board, Mask dead) noexcept nogil:
    cdef Term* plain = &terms.of[<int>PLAIN]
    cdef Listing listing
    cdef int suit
    terms.stub = terms.rules.deck & ~board & ~dead
    terms.to_come = 5 - card_count(board)
    terms.runouts = choose(card_count(terms.stub) - 4, terms.to_come)
    memset(&listing, 0, sizeof(listing))
    listing.rules, listing.lanes, listing.suit = terms.rules, terms.lanes, PLAIN
    listing.board, listing.stub, listing.to_come = board, terms.stub, terms.to_come
    listing.next_class, listing.plain_rows = terms.class_room, terms.row_room
    listing.next_row = terms.row_room + (
        terms.lanes.packed * PATTERN_COUNT[13][terms.to_come] * terms.lanes.width
    )
    add_unsuited(&listing, board, terms.stub, terms.to_come, 0)
    plain.classes = terms.class_room
    plain.needed[0] = listing.next_class - plain.classes
    for suit in range(4):
        terms.like[suit] = first_like(board, dead, suit)
        if terms.like[suit] == suit:
            listing.suit = suit
            list_suit(&listing, board, &terms.of[suit])


cdef Terms* new_terms(
    Memory memory, const Rules* rules, const Lanes* lanes, int to_come
) except NULL:
    cdef Terms* terms = <Terms*>memory.take(sizeof(Terms))
    cdef size_t classes = PATTERN_COUNT[13][to_come], rows = lanes.packed * classes
    cdef int suited, suits
    for suited in range(to_come + 1):
        # The suits that reach three with this many more must share the known cards.
        suits = 4 if suited >= 3 else (5 - to_come) // (3 - suited)
        classes += suits * choose(13, suited) * PATTERN_COUNT[13][to_come - suited]
        rows += suits * choose(13, suited) * 4
    terms.rules, terms.lanes = rules, lanes
    terms.class_room = <RunoutClass*>memory.take(classes * sizeof(RunoutClass))
    terms.row_room = <uint16_t*>memory.take(rows * lanes.width * sizeof(uint16_t))
    return terms


cdef double classes_needed(
    const Rules* rules, Mask board, Mask dead, int suit, int held
) noexcept nogil:
    cdef int stock = card_count(rules.deck & ~board & ~dead & suit_mask(suit))
    cdef int to_come = 5 - card_count(board), suited
    cdef double classes = 0
    for suited in range(max(5 - held - card_count(board & suit_mask(suit)), 0), to_come + 1):
        classes += choose(stock, suited) * PATTERN_COUNT[rules.rank_count][to_come - suited]
    return classes
