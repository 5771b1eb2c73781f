"""Every fitted cost: nanoseconds on one core, or a bare factor. bench/fit_costs.py fits them.

They choose the engine and size the shards, so a change alters what a seed gives, but no exact
answer. Each engine's cost function says how often it pays each.
"""

COSTS = {
    # Joint enumeration: a run, a range's card, a partial deal, a deal, a seat's term.
    "enumeration.start": 2700,
    "enumeration.card": 5.4,
    "enumeration.visit": 2.9,
    "enumeration.deal": 27,
    "enumeration.term": 2.9,
    "enumeration.river": 44,
    "enumeration.river_column": 2.5,
    "enumeration.categories_factor": 1.8,
    # Board classes: the term without flushes. A lane is one rank pattern of the run-out.
    "classes.start": 180,
    "classes.card": 98,
    "classes.seat": 11,
    "classes.lane": 1.2,
    "classes.column": 0.42,
    "classes.preflop": 500,
    "classes.preflop_lane": 1.1,
    "classes.preflop_column": 1.9,
    "classes.preflop_seat": 0.19,
    # One suit's correction to that term.
    "flushes.start": 24,
    "flushes.suited_set": 10,
    "flushes.seat": 0.61,
    "flushes.preflop_factor": 1.1,
    "flushes.postflop_factor": 0.64,
    # The same before the flop, where only the winners count.
    "winners.start": 370,
    "winners.seat": 3.8,
    "winners.lane": 0.75,
    # The preflop table, and Omaha bitsets.
    "preflop.start": 2400,
    "preflop.hand": 8.9,
    "preflop.matchup": 3.7,
    "bitsets.start": 310_000,
    "bitsets.hand": 29,
    "bitsets.pair": 3.6,
    # Match-up tables. A class of run-outs is listed once, and played against each kind of rival.
    "tables.start": 1700,
    "tables.class": 43,
    "tables.rival": 6,
    "tables.packing": 210,
    "tables.play": 2.9,
    "tables.play_vector": 2.2,
    "tables.preflop_factor": 0.85,
    "tables.hand": 74,
    "tables.hand_vector": 88,
    # The sweep of two ranges and of three. `hand_odds` is for questions about each hand.
    "sweep2.start": 5200,
    "sweep2.start_hand": 6.5,
    "sweep2.board": 170,
    "sweep2.hand": 1.6,
    "sweep2.flush": 24,
    "sweep2.hand_odds": 14,
    "sweep3.start": 23_000,
    "sweep3.start_hand": 75,
    "sweep3.board": 1700,
    "sweep3.hand": 78,
    "sweep3.hand_odds": 140,
    "sweep3.weighing": 300_000,
    "sweep.mirrored_factor": 0.58,
    # The sweep of two Omaha ranges, of four cards and of five. A walk serves a few like boards.
    "omaha_sweep.start": 20_000,
    "omaha_sweep.start_hand": 15,
    "omaha_sweep.weighted_factor": 0.75,
    "omaha_sweep4.walk": 5600,
    "omaha_sweep4.hero": 39,
    "omaha_sweep4.rival": 21,
    "omaha_sweep5.walk": 130_000,
    "omaha_sweep5.hero": 58,
    "omaha_sweep5.rival": 42,
    # Pairs of boards: a deal on one board, its run-outs, and the classes of those.
    "pairs.board": 25,
    "pairs.runout": 4,
    "pairs.runout_seat": 3,
    "pairs.class": 25,
    "pairs.class_seat": 10,
    "pairs.column": 1,
    # Dealing hole cards.
    "dealer.draw": 1.6,
    "dealer.collision": 5.6,
    "dealer.seat": 1.4,
    "dealer.card": 4.7,
    # Seat by seat: a seat, a word of its index, a card taken in a block of words, a hand that fits.
    "in_turn.seat": 47,
    "in_turn.word": 13,
    "in_turn.card": 5.1,
    "in_turn.fit": 1.3,
    # The graph of a crowded table: counting one way to seat a range, and a seat in a walk.
    "graph.way": 80,
    "graph.seat": 35,
    # How likely each flop is: a deal, and each triple of its cards.
    "flop_odds.deal": 15,
    "flop_odds.triple": 2,
    # The plain sampler.
    "plain.board": 56,
    "plain.board_card": 5.2,
    "plain.seat": 1.9,
    "plain.column": 1.1,
    "plain.seat_sums": 22,
    "plain.seat_categories": 8.6,
    # The tile sampler. A lane is one deal on one board; random rivals' lanes are counted too.
    "tiles.dealing_factor": 0.58,
    "tiles.column": 1,
    "tiles.counted_factor": 0.92,
    "tiles.tile": 92,
    "tiles.lane_recorded": 0.22,
    "tiles.board": 49,
    "tiles.lane": 0.15,
    "tiles.lane_seat": 0.089,
    "tiles.lane_column": 0.05,
    # Swapping seats: keeping each deal's wins, and a seat with a hand or with a set of hands.
    "tiles.by_deal_factor": 1.3,
    "tiles.swap_weight": 0.92,
    "tiles.swap_set": 0.19,
    # By hand: a drawn hand's row, its sums on a tile, and a seat of each deal that it meets there.
    "tiles.hand_row": 32,
    "tiles.hand_sums": 13,
    "tiles.hand_seat": 2.4,
}
cdef dict by_name = COSTS


cdef double ns(str name) except -1:
    return by_name[name]
