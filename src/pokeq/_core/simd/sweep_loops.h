/* The loops of the sweep. A quad holds a weight for each card of one rank, and each suit keeps a
 * running sum of its own, so that any vector width adds alike. */

KERNEL ALWAYS_INLINE void V(add_quad)(double *sums, const double *more) {
    Q(quad_store)(sums, Q(quad_plus)(Q(quad_at)(sums), Q(quad_at)(more)));
}

/* Walk on while ranks are below the bound, and return the next entry of the `order`. An entry has
 * a rank in its upper half, and a place among the `columns` in its second byte. */
KERNEL const uint64_t *V(pass_columns)(const ColumnWeights *columns, const uint64_t *order,
                                       int bound, TwoByCard *passed) {
    Q(quad) colliding[2] = {Q(quad_at)(ONES_BY_BITS[0]), Q(quad_at)(ONES_BY_BITS[0])};
    double met[2] = {0, 0}, total[2] = {passed->total[0], passed->total[1]}, same_hand = 0;
    while (*order >> 32 < (uint64_t)bound) {
        const uint64_t *equal = order;
        do {
            const ColumnWeights *own = columns + (uint8_t)(*order >> 8);
            for (int seat = 0; seat < 2; seat++) {
                const double *rival = passed->card[1 - seat];
                const Q(quad) on_either_card = Q(quad_plus)(
                    Q(quad_times)(Q(quad_at)(own->high[seat]), Q(quad_at)(rival + own->high_club)),
                    Q(quad_times)(Q(quad_at)(own->low[seat]), Q(quad_at)(rival + own->low_club)));
                colliding[seat] = Q(quad_plus)(colliding[seat], on_either_card);
                met[seat] += own->total[seat] * total[1 - seat];
            }
        } while (*++order >> 32 == *equal >> 32);
        do {
            const ColumnWeights *own = columns + (uint8_t)(*equal >> 8);
            const size_t high = own->high_club, low = own->low_club;
            for (int seat = 0; seat < 2; seat++) {
                V(add_quad)(passed->card[seat] + high, own->high[seat]);
                V(add_quad)(passed->card[seat] + low, own->low[seat]);
                total[seat] += own->total[seat];
            }
            same_hand += own->same_hand;
        } while (++equal < order);
    }
    for (int seat = 0; seat < 2; seat++) {
        passed->wins[seat] += met[seat] - Q(quad_total)(colliding[seat]);
        passed->total[seat] = total[seat];
    }
    passed->same_hand += same_hand;
    return order;
}

/* A seat's weights without the hands that hold the card `high` or `low`. */
KERNEL ALWAYS_INLINE Q(quad) V(unblocked)(const ThreeByCard *sums, int seat, size_t high,
                                          size_t low, size_t club) {
    const Q(quad) all = Q(quad_at)(sums->card[seat] + club);
    return Q(quad_minus)(Q(quad_minus)(all, Q(quad_at)(sums->pair[high][seat] + club)),
                         Q(quad_at)(sums->pair[low][seat] + club));
}

/* For one hand in each seat, the weight of its two rivals' hands that share a card: by how many
 * of them are `level` with it, the rest being `below`. Only `level_cards` are in level hands. */
KERNEL void V(rivals_sharing)(const ThreeByCard *below, const ThreeByCard *level,
                              uint64_t level_cards, int high, int low, double (*out)[3]) {
    const uint64_t others = ~((uint64_t)1 << high | (uint64_t)1 << low);
    Q(quad) sums[3][3], under[3], equal[3];
    for (int seat = 0; seat < 3; seat++)
        sums[0][seat] = sums[1][seat] = sums[2][seat] = Q(quad_at)(ONES_BY_BITS[0]);
    for (size_t club = 0; club < 52; club += 4) {
        const Q(quad) counted = Q(quad_at)(ONES_BY_BITS[others >> club & 15]);
        for (int seat = 0; seat < 3; seat++)
            under[seat] = V(unblocked)(below, seat, high, low, club);
        for (int seat = 0; seat < 2; seat++) under[seat] = Q(quad_times)(under[seat], counted);
        for (int seat = 0; seat < 3; seat++)
            sums[0][seat] = Q(quad_plus)(
                sums[0][seat], Q(quad_times)(under[(seat + 1) % 3], under[(seat + 2) % 3]));
    }
    for (uint64_t cards = level_cards & others; cards;) {
        const size_t club = lowest_bit(cards) & ~3;
        const Q(quad) counted = Q(quad_at)(ONES_BY_BITS[others >> club & 15]);
        cards &= ~((uint64_t)15 << club);
        for (int seat = 0; seat < 3; seat++) {
            under[seat] = V(unblocked)(below, seat, high, low, club);
            equal[seat] = Q(quad_times)(V(unblocked)(level, seat, high, low, club), counted);
        }
        for (int seat = 0; seat < 3; seat++) {
            const int one = (seat + 1) % 3, other = (seat + 2) % 3;
            const Q(quad) one_level = Q(quad_plus)(Q(quad_times)(under[one], equal[other]),
                                                   Q(quad_times)(equal[one], under[other]));
            sums[1][seat] = Q(quad_plus)(sums[1][seat], one_level);
            sums[2][seat] = Q(quad_plus)(sums[2][seat], Q(quad_times)(equal[one], equal[other]));
        }
    }
    for (int ties = 0; ties < 3; ties++)
        for (int seat = 0; seat < 3; seat++) out[ties][seat] = Q(quad_total)(sums[ties][seat]);
}
