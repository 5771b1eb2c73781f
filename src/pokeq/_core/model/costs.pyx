"""Every fitted cost: nanoseconds on one core, or a bare factor. bench/fit_costs.py fits them.

They choose the engine and size the shards, so a change alters what a seed gives, but no exact
answer. Each engine's cost function says how often it pays each.
"""

COSTS = {
    # Joint enumeration: a run, a range's card, a partial deal, a deal, a seat's term.
    "enumeration.start": 3300,
    "enumeration.card": 7.4,
    "enumeration.visit": 4.2,
    "enumeration.deal": 21,
    "enumeration.term": 2.4,
    "enumeration.river": 35,
    "enumeration.river_column": 2.1,
    "enumeration.categories_factor": 2,
    # Board classes: the term without flushes. A lane is one rank pattern of the run-out.
    "classes.start": 140,
    "classes.card": 64,
    "classes.seat": 11,
    "classes.lane": 0.32,
    "classes.column": 0.28,
    "classes.preflop": 510,
    "classes.preflop_lane": 0.77,
    "classes.preflop_column": 0.62,
    "classes.preflop_seat": 0.17,
    # One suit's correction to that term.
    "flushes.start": 53,
    "flushes.suited_set": 10,
    "flushes.seat": 1.5,
    "flushes.preflop_factor": 1.6,
    "flushes.postflop_factor": 0.88,
    # The preflop table, and Omaha bitsets.
    "preflop.start": 1800,
    "preflop.matchup": 9.7,
    "bitsets.start": 440_000,
    "bitsets.hand": 24,
    "bitsets.pair": 4.1,
    # Match-up tables. A class of run-outs is listed once, and played against each kind of rival.
    "tables.start": 4300,
    "tables.class": 110,
    "tables.rival": 9,
    "tables.packing": 210,
    "tables.play": 3.7,
    "tables.play_vector": 3.1,
    "tables.preflop_factor": 1,
    "tables.hand": 140,
    "tables.hand_vector": 94,
    # The sweep of two ranges and of three. `hand_odds` is for questions about each hand.
    "sweep2.start": 9800,
    "sweep2.start_hand": 15,
    "sweep2.board": 490,
    "sweep2.hand": 4.2,
    "sweep2.hand_odds": 14,
    "sweep3.start": 30_000,
    "sweep3.start_hand": 96,
    "sweep3.board": 3700,
    "sweep3.hand": 150,
    "sweep3.hand_odds": 230,
    "sweep3.weighing": 300_000,
    "sweep.mirrored_factor": 0.66,
    # The sweep of two Omaha ranges, of four cards and of five. A walk serves a few like boards.
    "omaha_sweep.start": 27_000,
    "omaha_sweep.start_hand": 12,
    "omaha_sweep.weighted_factor": 0.99,
    "omaha_sweep4.walk": 8700,
    "omaha_sweep4.hero": 34,
    "omaha_sweep4.rival": 15,
    "omaha_sweep5.walk": 140_000,
    "omaha_sweep5.hero": 94,
    "omaha_sweep5.rival": 48,
    # Dealing hole cards.
    "dealer.draw": 2.2,
    "dealer.collision": 6.6,
    "dealer.seat": 1.5,
    "dealer.card": 3.9,
    # Seat by seat: a seat, a word of its index, a card taken in a block of words, a hand that fits.
    "in_turn.seat": 44,
    "in_turn.word": 12,
    "in_turn.card": 4.7,
    "in_turn.fit": 1.2,
    # How likely each flop is: a deal, and each triple of its cards.
    "flop_odds.deal": 15,
    "flop_odds.triple": 2,
    # The plain sampler.
    "plain.board": 36,
    "plain.board_card": 4.2,
    "plain.seat": 2.8,
    "plain.column": 1.5,
    "plain.seat_sums": 11,
    "plain.seat_categories": 8.4,
    # Shared boards: a board, a card of one of its deals, and a hand on it, against each group.
    "boards.board": 510,
    "boards.card": 2.1,
    "boards.hand": 9,
    "boards.hand_group": 4,
    # The tile sampler. A lane is one deal on one board; random rivals' lanes are counted too.
    "tiles.dealing_factor": 0.6,
    "tiles.column": 1,
    "tiles.counted_factor": 2,
    "tiles.tile": 85,
    "tiles.lane_recorded": 0.076,
    "tiles.board": 59,
    "tiles.lane": 0.16,
    "tiles.lane_seat": 0.064,
    "tiles.lane_column": 0.037,
}
cdef dict by_name = COSTS


cdef double ns(str name) except -1:
    return by_name[name]
