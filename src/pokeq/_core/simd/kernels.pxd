# The vector kernels; kernel_table.h and loops.h say what each does.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from pokeq._core.base.limits cimport (
    LOW_SETS, MAX_SEATS, MOST_RIVAL_HANDS, ROW_WIDTH, TILE_BOARDS, WIDEST_WINDOW,
)


cdef extern from "simd/kernel_table.h" nogil:
    ctypedef struct SeatSums:
        int64_t share, win, top, low

    ctypedef struct Tile:
        uint16_t plain[ROW_WIDTH][TILE_BOARDS]
        uint16_t flush[ROW_WIDTH][TILE_BOARDS]
        uint16_t cards[4][TILE_BOARDS]
        uint16_t low[LOW_SETS][TILE_BOARDS]

    ctypedef struct TileDeals:
        const uint64_t* cards
        const uint8_t* plain
        const uint8_t* flush
        const uint8_t* low
        const uint8_t* ids
        int count, seats, width

    ctypedef struct RandomRivals:
        int known_seat, hole_count, deals_a_deck
        SeatSums seatings[MOST_RIVAL_HANDS + 1][MOST_RIVAL_HANDS + 1]

    ctypedef struct SeatSwaps:
        double wins[MAX_SEATS][WIDEST_WINDOW]
        double gained[MAX_SEATS]
        const double* weights
        double* scratch
        int seats

    ctypedef struct SevenTerms:
        uint8_t low[7][16]
        uint8_t high[7][16]

    ctypedef struct Sevens:
        uint16_t* even
        uint16_t* odd
        uint64_t* set_aside

    ctypedef struct PlayedSeat:
        uint16_t share[TILE_BOARDS]
        uint16_t rank[TILE_BOARDS]
        uint16_t low[TILE_BOARDS]

    ctypedef struct Played:
        uint16_t count[TILE_BOARDS]
        PlayedSeat seat[MAX_SEATS]

    ctypedef struct AskedHands:
        uint64_t holes[WIDEST_WINDOW]
        uint32_t rivals[WIDEST_WINDOW]
        double showdowns[WIDEST_WINDOW]
        double shares[WIDEST_WINDOW]
        int seat

    ctypedef struct ColumnWeights:
        double high[2][4]
        double low[2][4]
        double total[2]
        double same_hand
        int32_t high_club, low_club

    ctypedef struct TwoByCard:
        double card[2][52]
        double total[2]
        double same_hand
        double wins[2]

    ctypedef struct ThreeByCard:
        double card[3][52]
        double pair[52][3][52]

    ctypedef struct Kernels:
        const char* name
        void (*tally)(
            const uint16_t* values, const uint16_t* lows, int stride, const uint16_t* ways,
            int count, int seats, int sign, SeatSums* sums,
        ) noexcept nogil
        void (*transpose)(const uint16_t** rows, int width, uint16_t* columns) noexcept nogil
        int64_t (*meet)(const Tile* tile, const TileDeals* deals, SeatSums* sums) noexcept nogil
        int64_t (*record)(
            const Tile* tile, const TileDeals* deals, SeatSums* sums, Played* played
        ) noexcept nogil
        int64_t (*meet_hands)(
            const Tile* tile, const TileDeals* deals, AskedHands* asked, double weight,
            SeatSums* sums,
        ) noexcept nogil
        int64_t (*meet_by_deal)(
            const Tile* tile, const TileDeals* deals, SeatSwaps* swaps, double weight,
            SeatSums* sums,
        ) noexcept nogil
        void (*swap_seats)(SeatSwaps* swaps, const uint8_t* ids, int deals) noexcept nogil
        int64_t (*count_rivals)(
            const Tile* tile, const TileDeals* deals, const RandomRivals* rivals, SeatSums* sums
        ) noexcept nogil
        void (*sum_by_board)(const uint16_t* lanes, int deals, int32_t* sums) noexcept nogil
        void (*count_above)(
            const uint16_t* lanes, int deals, const uint16_t* bounds, int32_t* counts
        ) noexcept nogil
        int (*count_clear)(const uint64_t** bitsets, int count, int offset) noexcept nogil
        const uint64_t* (*pass_columns)(
            const ColumnWeights* columns, const uint64_t* order, int bound, TwoByCard* passed
        ) noexcept nogil
        void (*rivals_sharing)(
            const ThreeByCard* below, const ThreeByCard* level, uint64_t level_cards, int high,
            int low, double (*out)[3],
        ) noexcept nogil
        bint (*can_number_sevens)() noexcept nogil
        void (*number_sevens)(
            const uint8_t* ids, int count, int lowest, const SevenTerms* terms, Sevens* out
        ) noexcept nogil


cdef const Kernels* choose_kernels(const char* setting) noexcept
