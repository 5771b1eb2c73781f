"""Add a hand's records up from the terms."""

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset

from pokeq._core.base.cards cimport count_of_rank, highest_card, lowest_card, rank_counts, suit_mask
from pokeq._core.exact.matchup_tables.layout cimport (
    BOTH, HIGHER, LOWER, NEITHER, Lanes, block, draws_from, kind_of, ranks_of, suited_count,
    suits_of, unblock,
)
from pokeq._core.exact.matchup_tables.terms cimport PLAIN, SUITED, Term
from pokeq._core.simd.matchups cimport GROUPS, Contest, matchup_kernels


cdef inline int classes_that_matter(const Term* term, int kind, int other) noexcept nogil:
    return term.needed[max(suited_count(kind), suited_count(other))]


cdef void play_term(
    const Terms* terms, const Term* term, Mask suit, Mask hole, int kind, int rival_kind,
    Record* out,
) noexcept nogil:
    """`suit` is the one that the term stands for."""
    cdef uint64_t suited = rank_counts(terms.stub & ~hole & suit)
    cdef uint64_t unsuited = rank_counts(terms.stub & ~hole & ~suit)
    cdef const Lanes* lanes = terms.lanes
    cdef const uint16_t* row
    cdef Contest contest
    cdef int rank, copies
    contest.draws[0] = draws_from(lanes, NEITHER, 0, 0)  # no card, in one way
    for rank in range(13):
        row = draws_from(lanes, BOTH ^ rival_kind, rank, count_of_rank(unsuited, rank))
        for copies in range(1, min(terms.to_come, 4) + 1):
            contest.draws[copies * GROUPS + rank] = row + copies * lanes.width
        row = draws_from(lanes, rival_kind, rank, count_of_rank(suited, rank))
        contest.draws[GROUPS + SUITED + rank] = row + lanes.width
    contest.width = lanes.rivals[rival_kind]
    contest.classes, contest.count = term.classes, classes_that_matter(term, kind, rival_kind)
    contest.to_come, contest.lane = terms.to_come, lanes.of_column[ranks_of(hole)]
    contest.own_kind, contest.rival_kind = kind, rival_kind
    matchup_kernels(terms.rules.kernels).play_classes(&contest, out)


cdef void find_corrections(
    Scorer* scorer, Mask hole, int suit, const Record** by_kind
) noexcept nogil:
    """The suit's correction against each kind of rival, or NULL where there is none."""
    cdef int like = scorer.terms.like[suit], kind = kind_of(suits_of(hole), suit), rival
    cdef const Term* term = &scorer.terms.of[like]
    if kind == LOWER and lowest_card(hole) >> 2 == highest_card(hole) >> 2:
        kind = HIGHER  # a pair's two cards play alike
    cdef Record* kept = scorer.corrections[like][kind]
    for rival in range(4):
        by_kind[rival] = kept + rival if classes_that_matter(term, kind, rival) else NULL
        if by_kind[rival] and not scorer.known[like][kind]:
            play_term(scorer.terms, term, suit_mask(suit), hole, kind, rival, kept + rival)
    scorer.known[like][kind] = True


cdef void start_scorer(Scorer* scorer, const Terms* terms) noexcept nogil:
    scorer.terms, scorer.column = terms, 0


cdef void score(Scorer* scorer, Mask hole) noexcept nogil:
    cdef const Terms* terms = scorer.terms
    cdef const Record* corrections[4][4]
    cdef const Record* correction
    cdef int index_of[5][5]  # by the suits of the rival's cards, with 4 for one that is no matter
    cdef int suits, suit, high, low, at
    if scorer.column != ranks_of(hole):
        scorer.column = ranks_of(hole)
        memset(scorer.known, 0, sizeof(scorer.known))
        play_term(terms, &terms.of[<int>PLAIN], 0, hole, NEITHER, NEITHER, &scorer.plain)
    for suit in range(4):
        find_corrections(scorer, hole, suit, corrections[suit])
    memset(index_of, -1, sizeof(index_of))
    scorer.count = 0
    for suits in range(16):
        high, low = suits >> 2, suits & 3
        high = high if corrections[high][kind_of(suits, high)] else 4
        low = low if corrections[low][kind_of(suits, low)] else 4
        at = index_of[high][low]
        if at < 0:
            at = index_of[high][low] = scorer.count
            scorer.count += 1
            scorer.records[at], scorer.rivals_suits[at] = &scorer.plain, 0
            for suit in range(4):
                correction = corrections[suit][kind_of(suits, suit)]
                if correction:
                    matchup_kernels(terms.rules.kernels).add_record(
                        scorer.records[at], correction, terms.lanes.rivals[<int>NEITHER],
                        scorer.sums + at,
                    )
                    scorer.records[at] = scorer.sums + at
        scorer.rivals_suits[at] |= 1 << suits


cdef Standing standing_of(Scorer* scorer, Mask hole, Rivals* rivals, Mask known) noexcept nogil:
    cdef const Terms* terms = scorer.terms
    cdef Standing standing
    score(scorer, hole)
    scorer.rivals_left = block(rivals, known)
    standing = matchup_kernels(terms.rules.kernels).weigh_records(
        scorer.records, scorer.rivals_suits, scorer.count, terms.lanes.rivals[<int>NEITHER],
        terms.runouts, rivals.live,
    )
    unblock(rivals, known)
    return standing
