"""Number hands up to their suits, and back. Calls on rows return how many were good."""

from libc.string cimport memset

from pokeq._core.base.cards cimport card_count, choose, highest_card

cdef enum:
    RANK_SETS = 1 << 13
    SIZE_SHIFT = 11  # C(13, 6) fits below it
    HOLDING_BITS = 24  # 7,207,200 holdings at the most

# By a set of ranks: its size, and below that its place among the ascending sets of that size.
cdef uint16_t SIZE_AND_PLACE[RANK_SETS]
cdef uint16_t SET_AT[14][1716]
# [seven ranks that are taken][a set of the others]: the set with the gaps closed up.
cdef uint8_t CLOSED_UP[128][128]
# [k - 1]: 24 C(x + k - 1, k) as a polynomial in x. These add up to the number of a sorted multiset.
cdef int64_t MULTISET_TERMS[4][4]
MULTISET_TERMS[:] = [[24, 0, 0, 0], [12, 12, 0, 0], [8, 12, 4, 0], [6, 11, 6, 1]]


cdef inline unsigned spread(unsigned ranks, unsigned taken) noexcept nogil:
    """The inverse of closing up: open a gap at each rank that is taken."""
    cdef unsigned below
    while taken:
        below = (taken - 1) & ~taken
        ranks = ranks & below | (ranks & ~below) << 1
        taken &= taken - 1
    return ranks


cdef void fill_tables() noexcept:
    cdef int counts[14]
    cdef int ranks, taken, size
    memset(counts, 0, sizeof(counts))
    for ranks in range(RANK_SETS):
        size = card_count(ranks)
        SIZE_AND_PLACE[ranks], SET_AT[size][counts[size]] = size << SIZE_SHIFT | counts[size], ranks
        counts[size] += 1
    for taken in range(128):
        for ranks in range(128 >> card_count(taken)):
            CLOSED_UP[taken][spread(ranks, taken)] = ranks


fill_tables()


cdef inline unsigned closed_up(unsigned ranks, unsigned taken) noexcept nogil:
    cdef int width = 7 - (SIZE_AND_PLACE[taken & 127] >> SIZE_SHIFT)
    return CLOSED_UP[taken & 127][ranks & 127] | CLOSED_UP[taken >> 7][ranks >> 7] << width


cdef inline int64_t polynomial(const int64_t* terms, int degree, int64_t x) noexcept nogil:
    cdef int64_t total = 0
    cdef int power
    for power in range(degree - 1, -1, -1):
        total = (total + terms[power]) * x
    return total


cdef inline int64_t multisets(int64_t kinds, int size) noexcept nogil:
    return polynomial(MULTISET_TERMS[size - 1], size, kinds) // 24


cdef inline void order(uint32_t* keys, int lower, int higher) noexcept nogil:
    # Compilers turn a min with a max into a branch, which would mispredict half of the time.
    cdef uint32_t least = min(keys[lower], keys[higher])
    keys[higher] ^= keys[lower] ^ least
    keys[lower] = least


cdef inline uint32_t key_of_suit(
    const Numbering* numbering, const uint64_t* by_round, int rounds, int suit
) noexcept nogil:
    """Its shape, and below that its holding."""
    cdef uint32_t shape = 0, holding = 0, taken = 0, ranks, entry
    cdef int round
    for round in range(rounds):
        ranks = <uint16_t>(by_round[round] >> 16 * suit)
        entry = SIZE_AND_PLACE[closed_up(ranks, taken) if round else ranks]
        holding += (entry & ((1 << SIZE_SHIFT) - 1)) * (numbering.holdings[shape] if round else 1)
        shape += (entry >> SIZE_SHIFT) * (numbering.strides[round] if round else 1)
        taken |= ranks
    return shape << HOLDING_BITS | holding


cdef inline int64_t index_in_rounds(
    const Numbering* numbering, const uint8_t* ids, int rounds
) noexcept nogil:
    cdef uint64_t by_round[MOST_ROUNDS]
    cdef uint64_t total = 0, cards
    cdef uint32_t keys[4]
    cdef int64_t within = 0
    cdef int round, at, suit, row
    cdef const Arrangement* arrangement
    for round in range(rounds):
        cards = 0
        for at in range(numbering.sizes[round]):
            cards += numbering.bits[ids[at]]
        by_round[round], total, ids = cards, total + cards, ids + numbering.sizes[round]
    # A repeat carries, and a stranger adds nothing: either leaves fewer bits.
    if card_count(total) != numbering.cards:
        return -1
    for suit in range(4):
        keys[suit] = key_of_suit(numbering, by_round, rounds, suit)
    order(keys, 0, 1)
    order(keys, 2, 3)
    order(keys, 0, 2)
    order(keys, 1, 3)
    order(keys, 1, 2)
    row = numbering.pair_rows[
        (keys[0] >> HOLDING_BITS) * numbering.shape_count + (keys[1] >> HOLDING_BITS)
    ]
    arrangement = numbering.arrangements + numbering.by_third[row + (keys[2] >> HOLDING_BITS)]
    for at in range(4):
        within += polynomial(arrangement.terms[at], at + 1, keys[at] & ((1 << HOLDING_BITS) - 1))
    return arrangement.first + <int64_t>(<uint64_t>within // 24)


cdef int64_t index_of(const Numbering* numbering, const uint8_t* ids) noexcept nogil:
    # A constant number of rounds lets the compiler unroll them.
    if numbering.rounds == 1:
        return index_in_rounds(numbering, ids, 1)
    if numbering.rounds == 2:
        return index_in_rounds(numbering, ids, 2)
    if numbering.rounds == 3:
        return index_in_rounds(numbering, ids, 3)
    return index_in_rounds(numbering, ids, 4)


cdef inline int cards_in(const Numbering* numbering, int shape, int round) noexcept nogil:
    return shape // numbering.strides[round] % (numbering.sizes[round] + 1)


cdef inline int end_of_group(const Arrangement* arrangement, int start) noexcept nogil:
    """A group is the suits of one shape."""
    cdef int stop = start + 1
    while stop < 4 and arrangement.shapes[stop] == arrangement.shapes[start]:
        stop += 1
    return stop


cdef int64_t fill_terms(const Numbering* numbering, Arrangement* arrangement) noexcept:
    """Each group's multiset of holdings is one digit. Returns the size of the block."""
    cdef int64_t size = 1
    cdef int start = 0, stop, at, power
    while start < 4:
        stop = end_of_group(arrangement, start)
        for at in range(start, stop):
            for power in range(4):
                arrangement.terms[at][power] = size * MULTISET_TERMS[at - start][power]
        size *= multisets(numbering.holdings[arrangement.shapes[start]], stop - start)
        start = stop
    return size


cdef const Arrangement* find_holdings(
    const Numbering* numbering, int64_t index, int64_t* holdings
) noexcept nogil:
    cdef const Arrangement* arrangement = numbering.arrangements
    cdef int64_t left = numbering.arrangement_count, kinds, size, digit, low, high, middle
    cdef int start = 0, stop, at
    while left > 1:
        arrangement += (left // 2) * (arrangement[left // 2].first <= index)
        left -= left // 2
    index -= arrangement.first
    while start < 4:
        stop = end_of_group(arrangement, start)
        kinds = numbering.holdings[arrangement.shapes[start]]
        size = multisets(kinds, stop - start)
        index, digit = index // size, index % size
        for at in range(stop - 1, start, -1):
            low, high = 0, kinds
            while high - low > 1:
                middle = (low + high) // 2
                if multisets(middle, at - start + 1) <= digit:
                    low = middle
                else:
                    high = middle
            holdings[at], digit = low, digit - multisets(low, at - start + 1)
        holdings[start], start = digit, stop
    return arrangement


cdef void write_hand(const Numbering* numbering, int64_t index, uint8_t* ids) noexcept nogil:
    """Each round's cards, highest first."""
    cdef int64_t holdings[4]
    cdef const Arrangement* arrangement = find_holdings(numbering, index, holdings)
    cdef uint64_t by_round[MOST_ROUNDS]
    cdef unsigned taken, ranks, ways
    cdef int suit, round, size, shape, rank
    memset(by_round, 0, sizeof(by_round))
    for suit in range(4):
        taken = shape = 0
        for round in range(numbering.rounds):
            size = cards_in(numbering, arrangement.shapes[suit], round)
            ways = numbering.holdings[shape + size * numbering.strides[round]]
            ways //= numbering.holdings[shape]
            ranks = spread(SET_AT[size][holdings[suit] % ways], taken)
            holdings[suit] //= ways
            taken, shape = taken | ranks, shape + size * numbering.strides[round]
            while ranks:
                rank = highest_card(ranks)
                by_round[round] |= (<uint64_t>1) << (4 * (rank + numbering.lowest_rank) + suit)
                ranks ^= 1u << rank
    for round in range(numbering.rounds):
        while by_round[round]:
            ids[0] = highest_card(by_round[round])
            by_round[round] ^= (<uint64_t>1) << ids[0]
            ids += 1


cdef int hands_in_class(const Numbering* numbering, int64_t index) noexcept nogil:
    """The 24 renamings, over those that only swap suits with the same cards."""
    cdef int64_t holdings[4]
    cdef const uint8_t* shapes = &find_holdings(numbering, index, holdings).shapes[0]
    cdef int count = 24, same = 1, at
    for at in range(1, 4):
        same = same + 1 if shapes[at] == shapes[at - 1] and holdings[at] == holdings[at - 1] else 1
        count //= same
    return count


cdef void count_holdings(Numbering* numbering) noexcept:
    cdef int shape, round, ranks_left, size
    for shape in range(numbering.shape_count):
        numbering.holdings[shape], ranks_left = 1, 13 - numbering.lowest_rank
        for round in range(numbering.rounds):
            size = cards_in(numbering, shape, round)
            numbering.holdings[shape] *= choose(ranks_left, size)
            ranks_left -= size


cdef bint is_arrangement(const Numbering* numbering, const int* shapes) noexcept:
    cdef int round, at, dealt
    for at in range(4):
        if not numbering.holdings[shapes[at]]:  # more cards than a short deck's suit has
            return False
    for round in range(numbering.rounds):
        dealt = 0
        for at in range(4):
            dealt += cards_in(numbering, shapes[at], round)
        if dealt != numbering.sizes[round]:
            return False
    return True


cdef list list_arrangements(const Numbering* numbering):
    """In ascending order. Shapes add up as their cards do, so the four sum to the last shape."""
    cdef int whole = numbering.shape_count - 1, one, two, three
    cdef int shapes[4]
    found = []
    for one in range(whole // 4 + 1):
        for two in range(one, (whole - one) // 3 + 1):
            for three in range(two, (whole - one - two) // 2 + 1):
                shapes[:] = [one, two, three, whole - one - two - three]
                if is_arrangement(numbering, shapes):
                    found.append(shapes)
    return found


cdef int arrange(Numbering* numbering, Memory memory, list arrangements) except -1:
    cdef int width = numbering.shape_count, at, row
    cdef Arrangement* arrangement
    rows = {}
    for shapes in arrangements:
        rows.setdefault(shapes[0] * width + shapes[1], len(rows) * width)
    numbering.arrangement_count = len(arrangements)
    numbering.arrangements = <Arrangement*>memory.take(len(arrangements) * sizeof(Arrangement))
    numbering.pair_rows = <int32_t*>memory.take(width * width * sizeof(int32_t))
    numbering.by_third = <uint16_t*>memory.take(len(rows) * width * sizeof(uint16_t))
    for at, shapes in enumerate(arrangements):
        arrangement = numbering.arrangements + at
        arrangement.shapes, arrangement.first = shapes, numbering.size
        numbering.size += fill_terms(numbering, arrangement)
        pair = shapes[0] * width + shapes[1]
        row = numbering.pair_rows[pair] = rows[pair]
        numbering.by_third[row + arrangement.shapes[2]] = at
    return 0


cdef class Indexer:
    """For checked rounds, and a deck that starts at `lowest_rank`."""

    def __cinit__(self, tuple rounds not None, int lowest_rank):
        cdef Numbering* numbering = &self.numbering
        cdef int at
        self.memory = Memory()
        numbering.rounds, numbering.cards = len(rounds), sum(rounds)
        numbering.lowest_rank, numbering.shape_count = lowest_rank, 1
        for at in range(numbering.rounds):
            numbering.sizes[at], numbering.strides[at] = rounds[at], numbering.shape_count
            numbering.shape_count *= numbering.sizes[at] + 1
        for at in range(4 * lowest_rank, 52):
            numbering.bits[at] = (<uint64_t>1) << (16 * (at & 3) + (at >> 2) - lowest_rank)
        count_holdings(numbering)
        arrange(numbering, self.memory, list_arrangements(numbering))

    @property
    def size(self) -> int:
        return self.numbering.size

    def index_one(self, bytes ids not None) -> int:
        return index_of(&self.numbering, ids) if len(ids) == self.numbering.cards else -1

    def index_rows(self, const uint8_t[:, ::1] hands, int64_t[::1] out) -> int:
        cdef Py_ssize_t row = 0
        with nogil:
            while row < out.shape[0]:
                out[row] = index_of(&self.numbering, &hands[row, 0])
                if out[row] < 0:
                    break
                row += 1
        return row

    def deal_rows(self, const int64_t[::1] indices, uint8_t[:, ::1] out) -> int:
        cdef Py_ssize_t row = 0
        cdef int64_t index
        with nogil:
            while row < out.shape[0]:
                index = indices[row]
                if not 0 <= index < self.numbering.size:
                    break
                write_hand(&self.numbering, index, &out[row, 0])
                row += 1
        return row

    def count_rows(self, const int64_t[::1] indices, int64_t[::1] out) -> int:
        cdef Py_ssize_t row = 0
        cdef int64_t index
        with nogil:
            while row < out.shape[0]:
                index = indices[row]
                if not 0 <= index < self.numbering.size:
                    break
                out[row] = hands_in_class(&self.numbering, index)
                row += 1
        return row
