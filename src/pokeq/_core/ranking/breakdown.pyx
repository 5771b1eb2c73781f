"""Each hand's classes on a board of three to five: what it has made, and what it draws to.

Nearly every class belongs to two hole cards, so an Omaha hand gathers those of its pairs.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport qsort

from pokeq._core.base.cards cimport (
    ACE, Mask, card_count, card_mask, combo_index, count_of_rank, highest_card, lowest_card,
    rank_counts, ranks_in_suit, suit_mask, take_lowest,
)
from pokeq._core.ranking.low_draws cimport LowDraws, LowStanding, low_standing, start_low_draws
from pokeq._core.ranking.tables cimport Rules, Ruleset, rank_of_hand

cpdef enum HandClass:
    # A hand has one of these. They run from best to worst, but for short deck's swaps.
    STRAIGHT_FLUSH, QUADS, FULL_HOUSE, FLUSH, STRAIGHT, SET, TRIPS, TWO_PAIR
    OVERPAIR, TOP_PAIR, SECOND_PAIR, WEAK_PAIR, ACE_HIGH, NO_PAIR
    # And any number of these.
    FLUSH_DRAW, NUT_FLUSH_DRAW, BACKDOOR_FLUSH_DRAW, WRAP, OPEN_ENDED, GUTSHOT, OVERCARDS
    NUTS, TOP_SET, TOP_TWO_PAIR, NUT_FLUSH_BLOCKER
    LOW, NUT_LOW, LOW_DRAW, NUT_LOW_DRAW

# By category, the class of those that take all five cards. The others go by the hole cards' ranks.
cdef int[9] FIVE_CARD_CLASSES = [-1, -1, -1, -1, STRAIGHT, FLUSH, FULL_HOUSE, -1, STRAIGHT_FLUSH]


cdef inline Classes only(int hand_class, bint applies) noexcept nogil:
    return <Classes>applies << hand_class


cdef inline Ranks ranks_of(Mask cards) noexcept nogil:
    return ranks_in_suit(cards | cards >> 1 | cards >> 2 | cards >> 3, 0)


cdef Street street_of(const Rules* rules, Mask board) noexcept nogil:
    cdef Street street
    cdef Mask left
    cdef int suit
    street.rules, street.board, street.unseen = rules, board, rules.deck & ~board
    street.size = card_count(board)
    street.ranks, street.counts = ranks_of(board), rank_counts(board)
    street.rank_to_beat = 0
    if street.size == 5 and not rules.two_plus_three:
        street.rank_to_beat = rank_of_hand(rules, 0, board)
    for suit in range(4):
        left = street.unseen & suit_mask(suit)
        street.suit_counts[suit] = card_count(board & suit_mask(suit))
        street.nut_cards[suit] = card_mask(highest_card(left)) if left else 0
    return street


cdef int made_class(const Street* street, Mask two, int rank) noexcept nogil:
    """A hole card must take part, so a pair on the board is nobody's pair."""
    cdef int high = highest_card(two) >> 2, low = lowest_card(two) >> 2
    cdef int highs = count_of_rank(street.counts, high), lows = count_of_rank(street.counts, low)
    cdef bint pocket = high == low
    cdef int most = max(highs, lows) + 1 + pocket, above
    cdef int of_five = FIVE_CARD_CLASSES[street.rules.category_by_rank[rank]]
    if of_five >= 0 and rank > street.rank_to_beat:
        return of_five
    if most > 2:
        return QUADS if most == 4 else SET if pocket else TRIPS
    if highs and lows:
        return TWO_PAIR
    if most == 1:
        return ACE_HIGH if high == ACE else NO_PAIR
    above = card_count(street.ranks >> ((high if highs else low) + 1))
    if not above:
        return OVERPAIR if pocket else TOP_PAIR
    return SECOND_PAIR if above == 1 else WEAK_PAIR


cdef Classes flush_draws(const Street* street, Mask two) noexcept nogil:
    cdef Classes classes = 0
    cdef int suit, own, count
    for suit in range(4):
        own = card_count(two & suit_mask(suit))
        if own > street.rules.two_plus_three and street.size < 5:
            count = own + street.suit_counts[suit]
            classes |= only(FLUSH_DRAW, count == 4)
            classes |= only(NUT_FLUSH_DRAW, count == 4 and two & street.nut_cards[suit] != 0)
            classes |= only(BACKDOOR_FLUSH_DRAW, count == 3 == street.size)
    return classes


cdef inline Ranks with_low_ace(const Street* street, Ranks ranks) noexcept nogil:
    """The ranks moved up a bit, and the ace once more just below the deck's lowest."""
    return ranks << 1 | (ranks >> ACE) << (13 - street.rules.rank_count)


cdef inline int top_straight(const Street* street, Ranks ranks) noexcept nogil:
    """A number that grows with the best straight's top card; 0 for none."""
    cdef Ranks line = with_low_ace(street, ranks)
    return highest_card((line & line >> 1 & line >> 2 & line >> 3 & line >> 4) << 1 | 1)


cdef Classes holdem_classes(const Street* street, Mask two) noexcept nogil:
    cdef int made = made_class(street, two, rank_of_hand(street.rules, two, street.board))
    cdef Classes classes = only(made, True) | flush_draws(street, two)
    cdef Ranks own = ranks_of(two), after
    cdef int rank, completing = 0
    if street.size == 5:
        return classes
    if not top_straight(street, street.ranks | own):
        for rank in range(13 - street.rules.rank_count, 13):
            after = street.ranks | 1 << rank
            completing += top_straight(street, after | own) > top_straight(street, after)
    classes |= only(OPEN_ENDED, completing > 1) | only(GUTSHOT, completing == 1)
    if made >= ACE_HIGH:
        classes |= only(OVERCARDS, lowest_card(own) > highest_card(street.ranks))
    return classes


cdef Mask straight_outs(const Street* street, Ranks own) noexcept nogil:
    """The cards that would give two hole cards a straight with three of the board."""
    cdef Ranks held = with_low_ace(street, own), board = with_low_ace(street, street.ranks)
    cdef Ranks needed, missing
    cdef Mask outs = 0
    cdef int bottom
    for bottom in range(10):
        needed = 31 << bottom & ~held
        missing = needed & ~board
        if card_count(needed) == 3 and not missing:
            return ~(<Mask>0)
        if card_count(needed) == 3 and card_count(missing) == 1 and street.size < 5:
            outs |= <Mask>15 << 4 * ((lowest_card(missing) + ACE) % 13)
    return outs


cdef Pair pair_of(const Street* street, Mask two) noexcept nogil:
    cdef int rank = rank_of_hand(street.rules, two, street.board)
    cdef Ranks own = ranks_of(two), top = 1 << highest_card(street.ranks)
    cdef Ranks top_two = top | 1 << highest_card(street.ranks & ~top | 1)
    # Where the board has paired these ranks, the hand is more than a set or two pair.
    cdef bint once_each = (
        count_of_rank(street.counts, lowest_card(own))
        == count_of_rank(street.counts, highest_card(own))
        == 1
    )
    cdef Classes classes = only(made_class(street, two, rank), True) | flush_draws(street, two)
    classes |= only(TOP_SET, once_each and own == top)
    classes |= only(TOP_TWO_PAIR, once_each and own == top_two != top)
    return Pair(two, straight_outs(street, own), classes, rank)


cdef int stronger_first(const void* one, const void* other) noexcept nogil:
    return (<const Pair*>other).rank - (<const Pair*>one).rank


cdef void list_pairs(const Street* street, Pair* by_index, Pair* by_rank) noexcept nogil:
    """Every pair of unseen cards. Both lists start zeroed, so `by_rank` ends with a rank of 0."""
    cdef Mask higher = street.unseen, others
    cdef int count = 0, low, high
    while higher:
        low = take_lowest(&higher)
        others = higher
        while others:
            high = take_lowest(&others)
            by_rank[count] = pair_of(street, card_mask(high) | card_mask(low))
            by_index[combo_index(high, low)] = by_rank[count]
            count += 1
    qsort(by_rank, count, sizeof(Pair), stronger_first)


cdef inline Classes omaha_classes(
    const Street* street, const Pair* by_index, const Pair* rival, Mask hand
) noexcept nogil:
    """`rival` is the first of all pairs by rank."""
    cdef Mask higher = hand, others, outs = 0
    cdef Classes classes = 0
    cdef const Pair* pair
    cdef int rank = 0, low, count, suit
    while higher:
        low = take_lowest(&higher)
        others = higher
        while others:
            pair = by_index + combo_index(take_lowest(&others), low)
            classes, outs = classes | pair.classes, outs | pair.straight_outs
            rank = max(rank, pair.rank)
    # Of the made classes, only the best stays.
    classes = classes >> FLUSH_DRAW << FLUSH_DRAW | only(lowest_card(classes), True)
    count = card_count(outs & street.unseen & ~hand) * (~outs != 0)
    classes |= only(GUTSHOT if count < 5 else OPEN_ENDED if count < 9 else WRAP, count > 0)
    for suit in range(4):
        if street.suit_counts[suit] > 1 and street.nut_cards[suit]:
            classes |= only(NUT_FLUSH_BLOCKER, hand & suit_mask(suit) == street.nut_cards[suit])
    while rival.rank > rank and rival.cards & hand:
        rival += 1
    return classes | only(NUTS, rival.rank <= rank)


cdef inline Classes low_classes(const LowDraws* lows, Mask hand) noexcept nogil:
    cdef LowStanding low = low_standing(lows, hand)
    if low.is_made:
        return only(LOW, True) | only(NUT_LOW, low.is_nut)
    return only(LOW_DRAW, low.is_drawn_to) | only(NUT_LOW_DRAW, low.is_nut)


cdef class Classifier:
    cdef void prepare(self, const Rules* rules, Mask board, bint with_lows) noexcept nogil:
        self.street, self.with_lows = street_of(rules, board), with_lows
        if rules.two_plus_three:
            list_pairs(&self.street, self.by_index, self.by_rank)
        if with_lows:
            start_low_draws(&self.lows, board, self.street.unseen)

    cdef Classes classes_of(self, Mask hand) noexcept nogil:
        if not self.street.rules.two_plus_three:
            return holdem_classes(&self.street, hand)
        return omaha_classes(&self.street, self.by_index, self.by_rank, hand) | (
            low_classes(&self.lows, hand) if self.with_lows else 0
        )


def classify(
    Ruleset ruleset not None, const uint64_t[::1] hands, Mask board, Mask dead, bint with_lows,
    uint32_t[::1] classes,
):
    """Write each hand's classes: none, if it holds a card of the board or a dead one.

    Dead cards change no class. They are often the asker's own, which the hand's holder can't see.
    """
    cdef Classifier classifier = Classifier.__new__(Classifier)
    cdef Mask out = dead | board | ~ruleset.rules.deck
    cdef Py_ssize_t row
    with nogil:
        classifier.prepare(ruleset.rules, board, with_lows)
        for row in range(hands.shape[0]):
            classes[row] = 0 if hands[row] & out else classifier.classes_of(hands[row])


def add_by_class(const uint32_t[::1] classes, const double[::1] values, double[::1] sums):
    """Add each hand's value to the sum of each of its classes."""
    cdef Py_ssize_t row
    cdef Mask left
    with nogil:
        for row in range(classes.shape[0]):
            left = classes[row]
            while left:
                sums[take_lowest(&left)] += values[row]
