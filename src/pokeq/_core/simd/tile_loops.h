/* The loops of the tile sampler, where a lane is a board. */

/* Turn TILE_BOARDS rows into `width` columns, a multiple of eight. */
KERNEL void V(transpose)(const uint16_t **rows, int width, uint16_t *columns) {
    for (int board = 0; board < TILE_BOARDS; board += V(WIDTH))
        for (int first = 0; first < width; first += 8)
            V(transpose_block)(rows + board, first, columns + first * TILE_BOARDS + board);
}

enum { V(TILE_VECTORS) = TILE_BOARDS / V(WIDTH) };

KERNEL ALWAYS_INLINE void V(raise_to)(V(lanes) *best, const uint16_t *column) {
    for (int v = 0; v < V(TILE_VECTORS); v++)
        best[v] = V(max)(best[v], V(load)(column + v * V(WIDTH)));
}

/* One hand's rank on each board: the largest of its columns. */
KERNEL ALWAYS_INLINE void V(rank_hand)(const Tile *tile, const TileDeals *deals, size_t hand,
                                       int width, V(lanes) *ranks) {
    for (int v = 0; v < V(TILE_VECTORS); v++)
        ranks[v] = V(load)(tile->plain[deals->plain[hand]] + v * V(WIDTH));
    for (int pair = 1; pair < width; pair++)
        V(raise_to)(ranks, tile->plain[deals->plain[pair * WINDOW_HANDS + hand]]);
    for (int pair = 0; deals->flush && pair < width; pair++)
        V(raise_to)(ranks, tile->flush[deals->flush[pair * WINDOW_HANDS + hand]]);
}

/* Showdowns of one tile, sixteen bits a lane, since a window has few deals. */
typedef struct {
    V(sums) share[MAX_SEATS], low[MAX_SEATS];
    V(lanes) win[MAX_SEATS], top[MAX_SEATS], showdowns;
} V(Running);

/* -1 for those of a vector's boards that hold none of the cards. */
KERNEL ALWAYS_INLINE V(lanes) V(clear_of)(const Tile *tile, uint64_t cards, int first) {
    V(lanes) shared = V(all)(0);
    for (int piece = 0; piece < 4; piece++)
        shared = V(or)(shared, V(and)(V(load)(tile->cards[piece] + first),
                                      V(all)((uint16_t)(cards >> 16 * piece))));
    return V(equal)(shared, V(all)(0));
}

/* Settle the possible showdowns of one vector, whose boards start at `first`. */
KERNEL ALWAYS_INLINE void V(settle)(const V(lanes) *ranks, const V(lanes) *lows, V(lanes) possible,
                                    int seats, int hi_lo, V(Running) *sums, Played *played,
                                    int first) {
    const V(lanes) zero = V(all)(0);
    V(Split) split = V(split_pot)(ranks, seats, V(equal)(possible, zero)), low_split = split;
    if (hi_lo) low_split = V(split_low)(&split, lows, seats, V(equal)(possible, zero));
    sums->showdowns = V(minus)(sums->showdowns, possible);
    if (played) V(store)(played->count + first, V(minus)(zero, possible));
    for (int seat = 0; seat < seats; seat++) {
        V(Part) part = V(part_of)(&split, ranks[seat]);
        if (hi_lo) {
            part = V(with_low)(part, &low_split, lows[seat]);
            sums->low[seat] = V(add_products)(sums->low[seat], part.top, part.low);
        }
        sums->share[seat] =
            V(add_products)(sums->share[seat], part.top, hi_lo ? part.share : split.share);
        sums->win[seat] = V(minus)(sums->win[seat], part.win);
        sums->top[seat] = V(minus)(sums->top[seat], part.top);
        if (played) {
            V(store)(played->seat[seat].share + first, part.share);
            V(store)(played->seat[seat].rank + first, V(and)(ranks[seat], possible));
            if (hi_lo) V(store)(played->seat[seat].low + first, V(and)(lows[seat], possible));
        }
    }
}

/* Settle one deal on those of the tile's boards that it leaves possible. */
KERNEL ALWAYS_INLINE void V(meet_deal)(const Tile *tile, const TileDeals *deals, size_t deal,
                                       int width, int seats, int hi_lo, V(Running) *sums,
                                       Played *played) {
    const uint64_t cards = deals->cards[deal];
    V(lanes) values[MAX_SEATS][V(TILE_VECTORS)];
    for (int seat = 0; seat < seats; seat++)
        V(rank_hand)(tile, deals, deal * seats + seat, width, values[seat]);
    for (int v = 0, first = 0; v < V(TILE_VECTORS); v++, first += V(WIDTH)) {
        V(lanes) ranks[MAX_SEATS], lows[MAX_SEATS];
        int seat = 0;
        do { /* with a loop that might not run, GCC warns that the first seat is unset */
            ranks[seat] = values[seat][v];
            if (hi_lo) lows[seat] = V(load)(tile->low[deals->low[deal * seats + seat]] + first);
        } while (++seat < seats);
        V(settle)(ranks, lows, V(clear_of)(tile, cards, first), seats, hi_lo, sums,
                  played ? played + deal : NULL, first);
    }
}

KERNEL inline int64_t V(lane_total)(V(lanes) counts) {
    return V(total)(V(add_products)(V(no_sums)(), counts, V(all)(1)));
}

KERNEL ALWAYS_INLINE void V(add_seat)(const V(Running) *running, int seat, int hi_lo,
                                      SeatSums *sums) {
    sums->share -= V(total)(running->share[seat]); /* a true lane is -1 */
    if (hi_lo) sums->low -= V(total)(running->low[seat]);
    sums->win += V(lane_total)(running->win[seat]);
    sums->top += V(lane_total)(running->top[seat]);
}

KERNEL ALWAYS_INLINE int64_t V(meet_as)(const Tile *tile, const TileDeals *deals, int width,
                                        int seats, int hi_lo, SeatSums *sums, Played *played) {
    V(Running) running;
    memset(&running, 0, sizeof running);
    for (int deal = 0; deal < deals->count; deal++)
        V(meet_deal)(tile, deals, deal, width, seats, hi_lo, &running, played);
    for (int seat = 0; seat < seats; seat++) V(add_seat)(&running, seat, hi_lo, sums + seat);
    return V(lane_total)(running.showdowns);
}

/* Settle every deal on every board of the tile that it leaves possible, and count those.
 * Constant sizes let the compiler keep a two-card table in registers. */
KERNEL int64_t V(meet)(const Tile *tile, const TileDeals *deals, SeatSums *sums) {
    if (deals->low) return V(meet_as)(tile, deals, deals->width, deals->seats, 1, sums, NULL);
    switch (deals->width == 1 ? deals->seats : 0) {
    case 2: return V(meet_as)(tile, deals, 1, 2, 0, sums, NULL);
    case 3: return V(meet_as)(tile, deals, 1, 3, 0, sums, NULL);
    case 4: return V(meet_as)(tile, deals, 1, 4, 0, sums, NULL);
    case 5: return V(meet_as)(tile, deals, 1, 5, 0, sums, NULL);
    case 6: return V(meet_as)(tile, deals, 1, 6, 0, sums, NULL);
    default: return V(meet_as)(tile, deals, deals->width, deals->seats, 0, sums, NULL);
    }
}

/* The same, keeping each deal's lanes for figures by card or by category. */
KERNEL int64_t V(record)(const Tile *tile, const TileDeals *deals, SeatSums *sums, Played *played) {
    if (deals->low) return V(meet_as)(tile, deals, deals->width, deals->seats, 1, sums, played);
    return V(meet_as)(tile, deals, deals->width, deals->seats, 0, sums, played);
}

KERNEL ALWAYS_INLINE int64_t V(meet_by_deal_as)(const Tile *tile, const TileDeals *deals,
                                                SeatSwaps *swaps, double weight, int seats,
                                                SeatSums *sums) {
    /* Adding across lanes is dear, so three seats' counts share a sum, at six bits each. */
    int32_t packed[(MAX_SEATS + 2) / 3][WIDEST_WINDOW];
    const int count = deals->count;
    V(Running) running;
    memset(&running, 0, sizeof running);
    for (int deal = 0; deal < count; deal++) {
        V(meet_deal)(tile, deals, deal, 1, seats, 0, &running, NULL);
        for (int first = 0; first < seats; first += 3) {
            V(sums) three = V(no_sums)();
            for (int seat = first; seat < first + 3 && seat < seats; seat++) {
                three = V(add_products)(three, running.win[seat], V(all)(1 << 6 * (seat - first)));
                running.win[seat] = V(all)(0);
            }
            packed[first / 3][deal] = (int32_t)V(total)(three);
        }
    }
    for (int seat = 0; seat < seats; seat++) {
        int32_t total = 0;
        for (int deal = 0; deal < count; deal++) {
            const int32_t won = packed[seat / 3][deal] >> 6 * (seat % 3) & 63;
            swaps->wins[seat][deal] += weight * won, total += won;
        }
        sums[seat].win += total;
    }
    for (int seat = 0; seat < seats; seat++) V(add_seat)(&running, seat, 0, sums + seat);
    return V(lane_total)(running.showdowns);
}

/* `meet` for a two-card game, keeping each deal's wins apart as well. */
KERNEL int64_t V(meet_by_deal)(const Tile *tile, const TileDeals *deals, SeatSwaps *swaps,
                               double weight, SeatSums *sums) {
    switch (deals->seats) {
    case 2: return V(meet_by_deal_as)(tile, deals, swaps, weight, 2, sums);
    case 3: return V(meet_by_deal_as)(tile, deals, swaps, weight, 3, sums);
    case 4: return V(meet_by_deal_as)(tile, deals, swaps, weight, 4, sums);
    case 5: return V(meet_by_deal_as)(tile, deals, swaps, weight, 5, sums);
    case 6: return V(meet_by_deal_as)(tile, deals, swaps, weight, 6, sums);
    default: return V(meet_by_deal_as)(tile, deals, swaps, weight, deals->seats, sums);
    }
}

KERNEL ALWAYS_INLINE int64_t V(meet_hands_as)(const Tile *tile, const TileDeals *deals,
                                              AskedHands *asked, double weight, int width,
                                              int seats, int hi_lo, SeatSums *sums) {
    const int count = deals->count;
    int seat_at[MAX_SEATS] = {asked->seat}; /* with that seat first, its sums stay in registers */
    int64_t showdowns = 0, share = 0;
    V(Running) running;
    V(lanes) lanes[V(TILE_VECTORS)];
    memset(&running, 0, sizeof running);
    for (int place = 1; place < seats; place++) seat_at[place] = place - (place <= asked->seat);
    for (int deal = 0; deal < count; deal++) {
        for (int first = 0; first < TILE_BOARDS; first += V(WIDTH))
            V(store)(asked->clear[deal] + first, V(clear_of)(tile, deals->cards[deal], first));
        for (int place = 0; place < seats; place++) {
            V(rank_hand)(tile, deals, deal * seats + seat_at[place], width, lanes);
            for (int v = 0; v < V(TILE_VECTORS); v++)
                V(store)(asked->ranks[deal * seats + place] + v * V(WIDTH), lanes[v]);
        }
    }
    for (int deal = 0; deal < count; deal++) {
        const int64_t showdowns_before = showdowns, share_before = share;
        for (int v = 0; v < V(TILE_VECTORS); v++)
            lanes[v] = V(clear_of)(tile, asked->holes[deal], v * V(WIDTH));
        for (uint32_t rivals = asked->rivals[deal]; rivals; rivals &= rivals - 1) {
            const int on = deal + lowest_bit(rivals), other = on < count ? on : on - count;
            for (int v = 0, first = 0; v < V(TILE_VECTORS); v++, first += V(WIDTH)) {
                V(lanes) ranks[MAX_SEATS], lows[MAX_SEATS];
                int place = 0;
                do {
                    const int hands = (place ? other : deal) * seats, hand = hands + seat_at[place];
                    ranks[place] = V(load)(asked->ranks[hands + place] + first);
                    if (hi_lo) lows[place] = V(load)(tile->low[deals->low[hand]] + first);
                } while (++place < seats);
                V(settle)(ranks, lows, V(and)(lanes[v], V(load)(asked->clear[other] + first)),
                          seats, hi_lo, &running, NULL, first);
            }
        }
        showdowns = V(lane_total)(running.showdowns), share = -V(total)(running.share[0]);
        asked->showdowns[deal] += weight * (showdowns - showdowns_before);
        asked->shares[deal] += weight * (share - share_before);
    }
    for (int place = 0; place < seats; place++)
        V(add_seat)(&running, place, hi_lo, sums + seat_at[place]);
    return showdowns;
}

/* `meet` for equity by hand. Each hand is ranked once, however many others it meets. */
KERNEL int64_t V(meet_hands)(const Tile *tile, const TileDeals *deals, AskedHands *asked,
                             double weight, SeatSums *sums) {
    const int width = deals->width, seats = deals->seats;
    if (deals->low) return V(meet_hands_as)(tile, deals, asked, weight, width, seats, 1, sums);
    if (seats == 2) return V(meet_hands_as)(tile, deals, asked, weight, width, 2, 0, sums);
    switch (width == 1 ? seats : 0) {
    case 3: return V(meet_hands_as)(tile, deals, asked, weight, 1, 3, 0, sums);
    case 4: return V(meet_hands_as)(tile, deals, asked, weight, 1, 4, 0, sums);
    case 5: return V(meet_hands_as)(tile, deals, asked, weight, 1, 5, 0, sums);
    case 6: return V(meet_hands_as)(tile, deals, asked, weight, 1, 6, 0, sums);
    default: return V(meet_hands_as)(tile, deals, asked, weight, width, seats, 0, sums);
    }
}

typedef struct { V(lanes) of[V(TILE_VECTORS)]; } V(ByBoard);

/* By board: how many of a deck's hands it blocks, and the byte of `seatings` for the rest. */
KERNEL ALWAYS_INLINE void V(count_deck)(const Tile *tile, const TileDeals *deals,
                                        const RandomRivals *rivals, size_t first, int width,
                                        int hole_count, const V(ByBoard) *on_board,
                                        const V(lanes) *known, V(lanes) *blocked,
                                        uint16_t *standing) {
    const size_t seats = deals->seats, stop = (first + rivals->deals_a_deck) * seats;
    V(lanes) under[V(TILE_VECTORS)], tied[V(TILE_VECTORS)];
    for (int v = 0; v < V(TILE_VECTORS); v++) blocked[v] = under[v] = tied[v] = V(all)(0);
    for (size_t seat = 0; seat < seats; seat++) {
        if (seat == (size_t)rivals->known_seat) continue;
        for (size_t hand = first * seats + seat; hand < stop; hand += seats) {
            V(lanes) ranks[V(TILE_VECTORS)];
            V(rank_hand)(tile, deals, hand, width, ranks);
            for (int v = 0; v < V(TILE_VECTORS); v++) {
                V(lanes) shared = V(all)(0);
                for (int card = 0; card < hole_count; card++)
                    shared = V(or)(shared, on_board[deals->ids[card * WINDOW_HANDS + hand]].of[v]);
                const V(lanes) rank = V(or)(ranks[v], shared); /* -1 where it is blocked */
                blocked[v] = V(minus)(blocked[v], shared);
                under[v] = V(minus)(under[v], V(greater)(known[v], rank));
                tied[v] = V(minus)(tied[v], V(equal)(known[v], rank));
            }
        }
    }
    for (int v = 0; v < V(TILE_VECTORS); v++) {
        const V(lanes) beaten = V(minus)(under[v], blocked[v]);
        V(store)(standing + v * V(WIDTH),
                 V(plus)(V(times)(beaten, V(all)(sizeof rivals->seatings[0])),
                         V(times)(tied[v], V(all)(sizeof(SeatSums)))));
    }
}

/* The known hand's sums over every way to seat each deck's hands, and how many ways there are. */
KERNEL int64_t V(count_rivals)(const Tile *tile, const TileDeals *deals, const RandomRivals *rivals,
                               SeatSums *sums) {
    const int hands = rivals->deals_a_deck * (deals->seats - 1);
    const char *seatings = (const char *)rivals->seatings;
    V(ByBoard) on_board[52];
    V(lanes) known[V(TILE_VECTORS)], blocking[6]; /* how often a board blocks 0 to 5 hands */
    SeatSums total = {0, 0, 0, 0};
    int64_t ways = 0;
    for (int card = 0; card < 52; card++)
        for (int v = 0; v < V(TILE_VECTORS); v++) {
            const V(lanes) bit = V(all)(1 << card % 16);
            on_board[card].of[v] =
                V(equal)(V(and)(V(load)(tile->cards[card / 16] + v * V(WIDTH)), bit), bit);
        }
    for (int count = 0; count < 6; count++) blocking[count] = V(all)(0);
    V(rank_hand)(tile, deals, rivals->known_seat, deals->width, known);
    for (int first = 0; first < deals->count; first += rivals->deals_a_deck) {
        V(lanes) blocked[V(TILE_VECTORS)];
        uint16_t standing[TILE_BOARDS];
        if (deals->width == 1)
            V(count_deck)(tile, deals, rivals, first, 1, 2, on_board, known, blocked, standing);
        else
            V(count_deck)(tile, deals, rivals, first, deals->width, rivals->hole_count, on_board,
                          known, blocked, standing);
        for (int count = 0; count < 6; count++)
            for (int v = 0; v < V(TILE_VECTORS); v++)
                blocking[count] = V(minus)(blocking[count], V(equal)(blocked[v], V(all)(count)));
        for (int board = 0; board < TILE_BOARDS; board++) {
            const SeatSums *seated = (const SeatSums *)(seatings + standing[board]);
            total.share += seated->share, total.win += seated->win;
            total.top += seated->top, total.low += seated->low; /* all four make one vector */
        }
    }
    for (int count = 0; count < 6 && count < hands; count++) /* as if all the rest were beaten */
        ways += V(lane_total)(blocking[count]) * rivals->seatings[hands - count][0].win;
    *sums = total;
    return ways;
}

enum { V(NEXT_DEAL) = sizeof(Played) / sizeof(uint16_t) };

/* Sum one member of each deal's `Played`, board by board. */
KERNEL void V(sum_by_board)(const uint16_t *lanes, int deals, int32_t *sums) {
    int32_t totals[TILE_BOARDS] = {0};
    for (int deal = 0; deal < deals; deal++, lanes += V(NEXT_DEAL))
        for (int board = 0; board < TILE_BOARDS; board++) totals[board] += lanes[board];
    memcpy(sums, totals, sizeof totals);
}

/* Count the lanes of one member of each deal's `Played` that are above each of eight bounds. */
KERNEL void V(count_above)(const uint16_t *lanes, int deals, const uint16_t *bounds,
                           int32_t *counts) {
    V(lanes) above[8], limits[8];
    for (int at = 0; at < 8; at++) above[at] = V(all)(0), limits[at] = V(all)(bounds[at]);
    for (int deal = 0; deal < deals; deal++, lanes += V(NEXT_DEAL))
        for (int v = 0; v < V(TILE_VECTORS); v++)
            for (int at = 0; at < 8; at++)
                above[at] = V(minus)(above[at],
                                     V(greater)(V(load)(lanes + v * V(WIDTH)), limits[at]));
    for (int at = 0; at < 8; at++) counts[at] = (int32_t)V(lane_total)(above[at]);
}
