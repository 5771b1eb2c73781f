"""Each hand's classes on a board of three to five: what it has made, and what it draws to.

Flush draws and blockers go by suits alone. The other classes go by a hand's ranks and its cards of
the flush suit. Nearly all belong to two hole cards, so an Omaha hand gathers those of its pairs.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from pokeq._core.base.cards cimport (
    ACE, Mask, card_count, card_mask, count_of_rank, highest_card, lowest_card, rank_counts,
    ranks_in_suit, suit_mask, take_lowest,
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


cdef inline Mask all_of_rank(int rank) noexcept nogil:
    return <Mask>15 << 4 * rank


cdef inline Ranks ranks_of(Mask cards) noexcept nogil:
    return ranks_in_suit(cards | cards >> 1 | cards >> 2 | cards >> 3, 0)


cdef inline Classes suit_classes(
    const Street* street, int on_board, int own, bint has_nut
) noexcept nogil:
    cdef bint is_omaha = street.rules.two_plus_three
    cdef int count = own + on_board if own > is_omaha and street.size < 5 else 0
    return (
        only(FLUSH_DRAW, count == 4) | only(NUT_FLUSH_DRAW, count == 4 and has_nut)
        | only(BACKDOOR_FLUSH_DRAW, count == 3 == street.size)
        | only(NUT_FLUSH_BLOCKER, is_omaha and on_board > 1 and own == 1 and has_nut)
    )


cdef void read_street(const Rules* rules, Mask board, Street* street) noexcept nogil:
    cdef Mask left
    cdef int suit, on_board, own, has_nut
    street.rules, street.board, street.unseen = rules, board, rules.deck & ~board
    street.size = card_count(board)
    street.ranks, street.counts = ranks_of(board), rank_counts(board)
    street.rank_to_beat = street.flush_suit = 0
    if street.size == 5 and not rules.two_plus_three:
        street.rank_to_beat = rank_of_hand(rules, 0, board)
    for suit in range(4):
        left, on_board = street.unseen & suit_mask(suit), card_count(board & suit_mask(suit))
        street.nut_cards[suit] = card_mask(highest_card(left)) if left else 0
        street.flush_suit |= suit_mask(suit) if on_board > 2 else 0
        for own in range(3):
            for has_nut in range(2):
                street.by_suit[suit][own][has_nut] = suit_classes(street, on_board, own, has_nut)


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


cdef inline Classes flush_draws(const Street* street, Mask hand) noexcept nogil:
    cdef Classes classes = 0
    cdef Mask own
    cdef int suit
    for suit in range(4):
        own = hand & suit_mask(suit)
        classes |= street.by_suit[suit][(own != 0) + (own & (own - 1) != 0)][
            own & street.nut_cards[suit] != 0
        ]
    return classes


cdef inline Ranks with_low_ace(const Street* street, Ranks ranks) noexcept nogil:
    """The ranks moved up a bit, and the ace once more just below the deck's lowest."""
    return ranks << 1 | (ranks >> ACE) << (13 - street.rules.rank_count)


cdef inline int top_straight(const Street* street, Ranks ranks) noexcept nogil:
    """A number that grows with the best straight's top card; 0 for none."""
    cdef Ranks line = with_low_ace(street, ranks)
    return highest_card((line & line >> 1 & line >> 2 & line >> 3 & line >> 4) << 1 | 1)


cdef inline bint is_a_rank_short(Ranks line) noexcept nogil:
    """Whether four of five ranks in a row are there, and never all five."""
    cdef Ranks two = line & line >> 1, three = two & line >> 2, four = three & line >> 3
    return not four & line >> 4 and four | three & line >> 4 | two & two >> 3 | line & three >> 2


cdef Classes holdem_classes(const Street* street, Mask two) noexcept nogil:
    cdef int made = made_class(street, two, rank_of_hand(street.rules, two, street.board))
    cdef Classes classes = only(made, True)
    cdef Ranks own = ranks_of(two), after
    cdef int rank, completing = 0
    if street.size == 5:
        return classes
    if is_a_rank_short(with_low_ace(street, street.ranks | own)):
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
            outs |= all_of_rank((lowest_card(missing) + ACE) % 13)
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
    cdef Classes classes = only(made_class(street, two, rank), True)
    classes |= only(TOP_SET, once_each and own == top)
    classes |= only(TOP_TWO_PAIR, once_each and own == top_two != top)
    return Pair(straight_outs(street, own), classes, rank)


cdef inline bint makes_flush(const Street* street, int high, int low) noexcept nogil:
    return street.flush_suit >> high & street.flush_suit >> low & 1


cdef inline const Pair* pair_for(Classifier classifier, int high, int low) noexcept nogil:
    cdef bint is_flush = makes_flush(&classifier.street, high, low)
    cdef Pair* pair = &classifier.pairs[is_flush][high >> 2][low >> 2]
    if not pair.rank:
        pair[0] = pair_of(&classifier.street, card_mask(high) | card_mask(low))
    return pair


cdef bint any_two_beat(Classifier classifier, Mask cards, int rank) noexcept nogil:
    cdef Mask lower = 0, others
    cdef int high, low, rival_rank
    while cards:
        high, others = take_lowest(&cards), lower
        lower |= card_mask(high)
        while others:
            low = take_lowest(&others)
            rival_rank = pair_for(classifier, high, low).rank
            if rival_rank > max(rank, classifier.rival.rank):
                classifier.rival = Rival(all_of_rank(high >> 2), all_of_rank(low >> 2), rival_rank)
                if makes_flush(&classifier.street, high, low):
                    classifier.rival = Rival(card_mask(high), card_mask(low), rival_rank)
            if rival_rank > rank:
                return True
    return False


cdef bint is_nuts(Classifier classifier, Mask hand, int rank) noexcept nogil:
    cdef Mask left = classifier.street.unseen & ~hand, one_of_each = 0, of_rank
    cdef Mask highs = classifier.rival.highs & left
    cdef int at
    if classifier.rival.rank > rank and highs:
        if classifier.rival.lows & left & ~card_mask(lowest_card(highs)):
            return False
    if any_two_beat(classifier, left & classifier.street.flush_suit, rank):
        return False
    for at in range(ACE, -1, -1):
        of_rank = left & all_of_rank(at)
        one_of_each |= of_rank & ~(of_rank - 1)
        if any_two_beat(classifier, of_rank, rank):
            return False
    return not any_two_beat(classifier, one_of_each, rank)


cdef Classes omaha_classes(Classifier classifier, Mask hand) noexcept nogil:
    cdef Mask higher = hand, others, outs = 0
    cdef Classes classes = 0
    cdef const Pair* pair
    cdef int rank = 0, low, count
    while higher:
        low = take_lowest(&higher)
        others = higher
        while others:
            pair = pair_for(classifier, take_lowest(&others), low)
            classes, outs = classes | pair.classes, outs | pair.straight_outs
            rank = max(rank, pair.rank)
    # Of the made classes, only the best stays.
    classes = classes >> FLUSH_DRAW << FLUSH_DRAW | only(lowest_card(classes), True)
    count = card_count(outs & classifier.street.unseen & ~hand) * (~outs != 0)
    classes |= only(GUTSHOT if count < 5 else OPEN_ENDED if count < 9 else WRAP, count > 0)
    return classes | only(NUTS, is_nuts(classifier, hand, rank))


cdef inline Classes low_classes(const LowDraws* lows, Mask hand) noexcept nogil:
    cdef LowStanding low = low_standing(lows, hand)
    if low.is_made:
        return only(LOW, True) | only(NUT_LOW, low.is_nut)
    return only(LOW_DRAW, low.is_drawn_to) | only(NUT_LOW_DRAW, low.is_nut)


cdef inline Classes classify(Classifier classifier, Mask hand) noexcept nogil:
    cdef const Street* street = &classifier.street
    cdef Mask suited = hand & street.flush_suit
    if rank_counts(hand) != classifier.counts or suited != classifier.suited:
        classifier.counts, classifier.suited = rank_counts(hand), suited
        if street.rules.two_plus_three:
            classifier.classes = omaha_classes(classifier, hand)
        else:
            classifier.classes = holdem_classes(street, hand)
        if classifier.with_lows:
            classifier.classes |= low_classes(&classifier.lows, hand)
    return classifier.classes | flush_draws(street, hand)


cdef class Classifier:
    cdef void prepare(self, const Rules* rules, Mask board, bint with_lows) noexcept nogil:
        read_street(rules, board, &self.street)
        self.with_lows, self.counts, self.rival.rank = with_lows, 0, 0
        if rules.two_plus_three:
            memset(self.pairs, 0, sizeof(self.pairs))
        if with_lows:
            start_low_draws(&self.lows, board, self.street.unseen)

    cdef Classes classes_of(self, Mask hand) noexcept nogil:
        return classify(self, hand)


cdef inline void add_to_classes(Mask classes, double value, double* sums) noexcept nogil:
    while classes:
        sums[take_lowest(&classes)] += value


def classify_rows(
    Ruleset ruleset not None, const uint64_t[::1] hands, const uint64_t[:] boards, Mask dead,
    bint with_lows, uint32_t[::1] classes,
):
    """Write each hand's classes on its board: none, if it holds a card of that or a dead one.

    Dead cards change no class. They are often the asker's own, which the hand's holder can't see.
    """
    cdef Classifier classifier = Classifier.__new__(Classifier)
    cdef Mask out = dead | ~ruleset.rules.deck
    cdef Py_ssize_t row
    with nogil:
        for row in range(hands.shape[0]):
            if boards[row] != classifier.street.board:
                classifier.prepare(ruleset.rules, boards[row], with_lows)
            if hands[row] & (out | boards[row]):
                classes[row] = 0
            else:
                classes[row] = classify(classifier, hands[row])


def add_by_class(const uint32_t[::1] classes, const double[::1] values, double[::1] sums):
    """Add each hand's value to the sum of each of its classes."""
    cdef Py_ssize_t row
    with nogil:
        for row in range(classes.shape[0]):
            add_to_classes(classes[row], values[row], &sums[0])


def add_by_board(
    Ruleset ruleset not None, const uint64_t[::1] hands, const double[::1] weights,
    const uint64_t[::1] boards, bint with_lows, double[:, ::1] sums,
):
    """The same for each of the boards. It is quickest if hands of the same ranks come together."""
    cdef Classifier classifier = Classifier.__new__(Classifier)
    cdef Py_ssize_t at, row
    with nogil:
        for at in range(boards.shape[0]):
            classifier.prepare(ruleset.rules, boards[at], with_lows)
            for row in range(hands.shape[0]):
                if not hands[row] & boards[at]:
                    add_to_classes(classify(classifier, hands[row]), weights[row], &sums[at, 0])
