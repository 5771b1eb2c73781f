/* The vector loops, compiled once for each instruction set: V(name) is that set's `name`. */

/* Settle up to BATCH showdowns, one a lane, each counted `ways` times.
 * Seat s's values start at values + s * stride. A batch's sums fit 32 bits. */
KERNEL void V(tally)(const uint16_t *values, int stride, const uint16_t *ways, int count,
                     int seats, int sign, SeatSums *sums) {
    uint16_t best[BATCH], share[BATCH], alone[BATCH];
    const V(lanes) one = V(all)(1);
    for (int at = 0; at < count; at += V(WIDTH)) {
        V(lanes) top = V(load)(values + at), winners = V(all)(0);
        for (int seat = 1; seat < seats; seat++)
            top = V(max)(top, V(load)(values + seat * stride + at));
        for (int seat = 0; seat < seats; seat++)
            winners = V(minus)(winners, V(equal)(top, V(load)(values + seat * stride + at)));
        V(store)(best + at, top);
        V(store)(share + at, V(pot_over)(winners));
        V(store)(alone + at, V(and)(V(equal)(winners, one), one));
    }
    for (int seat = 0; seat < seats; seat++, values += stride) {
        V(sums) shares = V(no_sums)(), wins = V(no_sums)(), tops = V(no_sums)();
        for (int at = 0; at < count; at += V(WIDTH)) {
            V(lanes) on_top = V(equal)(V(load)(values + at), V(load)(best + at));
            V(lanes) counted = V(and)(on_top, V(load)(ways + at));
            shares = V(add_products)(shares, counted, V(load)(share + at));
            wins = V(add_products)(wins, counted, V(load)(alone + at));
            tops = V(add_products)(tops, counted, one);
        }
        sums[seat].share += sign * V(total)(shares);
        sums[seat].win += sign * V(total)(wins);
        sums[seat].top += sign * V(total)(tops);
    }
}

/* Turn TILE_BOARDS rows into ROW_WIDTH columns. */
KERNEL void V(transpose)(const uint16_t **rows, uint16_t *columns) {
    for (int board = 0; board < TILE_BOARDS; board += V(WIDTH))
        for (int first = 0; first < ROW_WIDTH; first += 8)
            V(transpose_block)(rows + board, first, columns + first * TILE_BOARDS + board);
}

enum { V(TILE_VECTORS) = TILE_BOARDS / V(WIDTH) };

/* Raise `best` to the largest of `width` columns. */
KERNEL inline void V(raise_to)(V(lanes) *best, const uint16_t (*table)[TILE_BOARDS],
                               const uint8_t *columns, int width) {
    for (int pair = 0; pair < width; pair++)
        for (int v = 0; v < V(TILE_VECTORS); v++)
            best[v] = V(max)(best[v], V(load)(table[columns[pair]] + v * V(WIDTH)));
}

/* Lay one deal's showdowns on the tile's boards into a batch. */
KERNEL inline void V(lay_deal)(const Tile *tile, const TileDeals *deals, int deal, int width,
                               uint16_t *values, uint16_t *possible) {
    const uint64_t cards = deals->cards[deal];
    const int seats = deals->seats;
    const uint8_t *plain = deals->plain, *flush = deals->flush;
    for (int at = 0; at < TILE_BOARDS; at += V(WIDTH)) {
        V(lanes) shared = V(all)(0);
        for (int piece = 0; piece < 4; piece++)
            shared = V(or)(shared, V(and)(V(load)(tile->cards[piece] + at),
                                          V(all)((uint16_t)(cards >> 16 * piece))));
        V(store)(possible + at, V(and)(V(equal)(shared, V(all)(0)), V(all)(1)));
    }
    for (int seat = 0; seat < seats; seat++) {
        const int first = (deal * seats + seat) * width;
        V(lanes) best[V(TILE_VECTORS)];
        for (int v = 0; v < V(TILE_VECTORS); v++) best[v] = V(all)(0);
        V(raise_to)(best, tile->plain, plain + first, width);
        if (flush) V(raise_to)(best, tile->flush, flush + first, width);
        for (int v = 0; v < V(TILE_VECTORS); v++)
            V(store)(values + seat * BATCH + v * V(WIDTH), best[v]);
    }
}

/* Settle every deal on every board of the tile that it leaves possible, and count those. */
KERNEL int64_t V(meet)(const Tile *tile, const TileDeals *deals, SeatSums *sums) {
    uint16_t values[MAX_SEATS * BATCH], possible[BATCH];
    V(sums) showdowns = V(no_sums)();
    for (int deal = 0; deal < deals->count;) {
        int filled = 0;
        for (; filled < BATCH && deal < deals->count; filled += TILE_BOARDS, deal++) {
            /* A constant width unrolls the two-card games' loops away. */
            if (deals->width == 1)
                V(lay_deal)(tile, deals, deal, 1, values + filled, possible + filled);
            else
                V(lay_deal)(tile, deals, deal, deals->width, values + filled, possible + filled);
        }
        for (int at = 0; at < filled; at += V(WIDTH))
            showdowns = V(add_products)(showdowns, V(load)(possible + at), V(all)(1));
        V(tally)(values, BATCH, possible, filled, deals->seats, 1, sums);
    }
    return V(total)(showdowns);
}

/* The run-outs that are clear in every one of the bitsets, read from word `offset` on. */
KERNEL int V(count_clear)(const uint64_t **bitsets, int count, int offset) {
    enum { VECTORS = 4 * RUNOUT_WORDS / V(WIDTH) };
    V(lanes) joined[VECTORS];
    uint64_t any[RUNOUT_WORDS];
    int set = 0;
    for (int v = 0; v < VECTORS; v++) joined[v] = V(all)(0);
    for (int i = 0; i < count; i++) {
        const uint16_t *bits = (const uint16_t *)(bitsets[i] + offset);
        for (int v = 0; v < VECTORS; v++)
            joined[v] = V(or)(joined[v], V(load)(bits + v * V(WIDTH)));
    }
    for (int v = 0; v < VECTORS; v++) V(store)((uint16_t *)any + v * V(WIDTH), joined[v]);
    for (int word = 0; word < RUNOUT_WORDS; word++) set += V(bit_count)(any[word]);
    return 64 * RUNOUT_WORDS - set;
}

KERNEL void V(subtract_two)(const double *whole, const double *one, const double *other,
                            double *__restrict out) {
    for (int card = 0; card < 52; card++) out[card] = whole[card] - one[card] - other[card];
}

/* Over 52 cards, with a running sum for each suit, so that any vector width adds alike. */
KERNEL double V(dot)(const double *one, const double *other) {
    double sums[4] = {0};
    for (int card = 0; card < 52; card += 4)
        for (int suit = 0; suit < 4; suit++) sums[suit] += one[card + suit] * other[card + suit];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

static const Kernels V(kernels) = {
    V(name), V(tally), V(transpose), V(meet), V(count_clear), V(subtract_two), V(dot),
};
