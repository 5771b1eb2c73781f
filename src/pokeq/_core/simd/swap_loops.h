/* Sharing each hand's wins among the seats that could have held it, for several deals abreast. */

typedef struct { double at[SWAPS_ABREAST]; } V(Abreast);

KERNEL ALWAYS_INLINE void V(add_product)(V(Abreast) *__restrict sum, const V(Abreast) *one,
                                         const V(Abreast) *other) {
    for (int at = 0; at < SWAPS_ABREAST; at++) sum->at[at] += one->at[at] * other->at[at];
}

/* Seats take hands in turn. For a set of hands, `before` weighs all the ways to give them to the
 * first seats, and `after` all the ways to give the others to the remaining seats. `next_wins`
 * is `after` with each way times the wins of the hand that the next seat takes. */
KERNEL ALWAYS_INLINE void V(swap_seats_as)(SeatSwaps *swaps, const uint8_t *ids, size_t deals,
                                           size_t seats) {
    const size_t all = ((size_t)1 << seats) - 1;
    const V(Abreast) zero = {{0}};
    V(Abreast) *before = (V(Abreast) *)swaps->scratch, *after = before + all + 1;
    V(Abreast) *next_wins = after + all + 1;
    V(Abreast) weight[MAX_SEATS][MAX_SEATS], winning[MAX_SEATS][MAX_SEATS]; /* [seat][hand] */
    V(Abreast) won[MAX_SEATS], due[MAX_SEATS];
    memset(swaps->gained, 0, sizeof swaps->gained);
    for (int at = 0; at < SWAPS_ABREAST; at++) before[0].at[at] = after[all].at[at] = 1;
    for (size_t first = 0; first < deals; first += SWAPS_ABREAST) {
        for (size_t hand = 0; hand < seats; hand++) {
            for (size_t at = 0; at < SWAPS_ABREAST; at++) {
                const size_t deal = first + at < deals ? first + at : first;
                const uint8_t *cards = ids + deal * seats + hand;
                const size_t high = cards[WINDOW_HANDS], combo = high * (high - 1) / 2 + cards[0];
                for (size_t seat = 0; seat < seats; seat++)
                    weight[seat][hand].at[at] = swaps->weights[combo * seats + seat];
                won[hand].at[at] = swaps->wins[hand][deal];
            }
            due[hand] = zero;
        }
        for (size_t seat = 0; seat < seats; seat++)
            for (size_t hand = 0; hand < seats; hand++) {
                winning[seat][hand] = zero;
                V(add_product)(&winning[seat][hand], &weight[seat][hand], won + hand);
            }
        for (size_t set = 1; set < all; set++) {
            const size_t seat = V(bit_count)(set) - 1;
            V(Abreast) ways = zero;
            for (size_t rest = set; rest; rest &= rest - 1) {
                const size_t hand = lowest_bit(rest);
                V(add_product)(&ways, &weight[seat][hand], before + (set ^ (rest & -rest)));
            }
            before[set] = ways;
        }
        for (size_t set = all; set--;) {
            const size_t seat = V(bit_count)(set);
            V(Abreast) ways = zero, wins_next = zero;
            for (size_t rest = all ^ set; rest; rest &= rest - 1) {
                const size_t hand = lowest_bit(rest);
                V(add_product)(&ways, &weight[seat][hand], after + (set | (rest & -rest)));
                V(add_product)(&wins_next, &winning[seat][hand], after + (set | (rest & -rest)));
            }
            after[set] = ways, next_wins[set] = wins_next;
        }
        for (size_t set = 0; set < all; set++) /* apart, or GCC won't use vectors above */
            V(add_product)(due + V(bit_count)(set), before + set, next_wins + set);
        for (size_t seat = 0; seat < seats; seat++) {
            double gained = 0;
            for (size_t at = 0; at < SWAPS_ABREAST; at++)
                due[seat].at[at] = due[seat].at[at] / after[0].at[at] - won[seat].at[at];
            for (size_t at = 0; at < SWAPS_ABREAST && first + at < deals; at++)
                gained += due[seat].at[at];
            swaps->gained[seat] += gained;
        }
    }
}

KERNEL void V(swap_seats)(SeatSwaps *swaps, const uint8_t *ids, int deals) {
    if (swaps->seats == 3) V(swap_seats_as)(swaps, ids, deals, 3);
    else V(swap_seats_as)(swaps, ids, deals, swaps->seats);
}
