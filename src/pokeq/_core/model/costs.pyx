"""Every fitted cost: nanoseconds on one core, or a bare factor. bench/fit_costs.py fits them.

They choose the engine and size the shards, so a change alters what a seed gives, but no exact
answer. Each engine's cost function says how often it pays each.
"""

COSTS = {
    # Joint enumeration: a run, a range's card, a partial deal, a deal, a seat's term.
    "enumeration.start": 2600,
    "enumeration.card": 9.1,
    "enumeration.visit": 2.4,
    "enumeration.deal": 27,
    "enumeration.term": 2.3,
    "enumeration.river": 41,
    "enumeration.river_column": 1.7,
    "enumeration.categories_factor": 1.7,
    # Board classes: the term without flushes. A lane is one rank pattern of the run-out.
    "classes.start": 170,
    "classes.card": 120,
    "classes.seat": 11,
    "classes.lane": 1.5,
    "classes.column": 0.36,
    "classes.preflop": 500,
    "classes.preflop_lane": 1.3,
    "classes.preflop_column": 1.8,
    "classes.preflop_seat": 0.2,
    # One suit's correction to that term.
    "flushes.start": 21,
    "flushes.suited_set": 8.8,
    "flushes.seat": 0.47,
    "flushes.preflop_factor": 0.91,
    "flushes.postflop_factor": 0.59,
    # The same before the flop, where only the winners count.
    "winners.start": 270,
    "winners.seat": 5.6,
    "winners.lane": 0.52,
    # The preflop table, and Omaha bitsets.
    "preflop.start": 2200,
    "preflop.hand": 9.3,
    "preflop.matchup": 4,
    "bitsets.start": 770_000,
    "bitsets.hand": 27,
    "bitsets.pair": 3.1,
    # Match-up tables. A class of run-outs is listed once, and played against each kind of rival.
    "tables.start": 1300,
    "tables.class": 62,
    "tables.rival": 5.4,
    "tables.packing": 200,
    "tables.play": 1.8,
    "tables.play_vector": 3.3,
    "tables.preflop_factor": 1,
    "tables.hand": 47,
    "tables.hand_vector": 78,
    # The sweep of two ranges and of three. `hand_odds` is for questions about each hand.
    "sweep2.start": 4700,
    "sweep2.start_hand": 5.9,
    "sweep2.board": 190,
    "sweep2.hand": 1.4,
    "sweep2.flush": 29,
    "sweep2.hand_odds": 15,
    "sweep3.start": 20_000,
    "sweep3.start_hand": 73,
    "sweep3.board": 1800,
    "sweep3.hand": 64,
    "sweep3.hand_odds": 120,
    "sweep3.weighing": 300_000,
    "sweep.mirrored_factor": 0.55,
    # The sweep of two Omaha ranges, of four cards and of five. A walk serves a few like boards.
    "omaha_sweep.start": 19_000,
    "omaha_sweep.start_hand": 33,
    "omaha_sweep.weighted_factor": 1.4,
    "omaha_sweep4.walk": 4400,
    "omaha_sweep4.hero": 44,
    "omaha_sweep4.rival": 16,
    "omaha_sweep5.walk": 120_000,
    "omaha_sweep5.hero": 53,
    "omaha_sweep5.rival": 31,
    # Dealing hole cards.
    "dealer.draw": 1.5,
    "dealer.collision": 5.7,
    "dealer.seat": 1.3,
    "dealer.card": 4.7,
    # Seat by seat: a seat, a word of its index, a card taken in a block of words, a hand that fits.
    "in_turn.seat": 45,
    "in_turn.word": 13,
    "in_turn.card": 5,
    "in_turn.fit": 1.3,
    # The graph of a crowded table: counting one way to seat a range, and a seat in a walk.
    "graph.way": 80,
    "graph.seat": 35,
    # How likely each flop is: a deal, and each triple of its cards.
    "flop_odds.deal": 15,
    "flop_odds.triple": 2,
    # The plain sampler.
    "plain.board": 48,
    "plain.board_card": 5.1,
    "plain.seat": 1.7,
    "plain.column": 0.96,
    "plain.seat_sums": 23,
    "plain.seat_categories": 9,
    # The tile sampler. A lane is one deal on one board; random rivals' lanes are counted too.
    "tiles.dealing_factor": 0.47,
    "tiles.column": 0.87,
    "tiles.counted_factor": 0.88,
    "tiles.tile": 91,
    "tiles.lane_recorded": 0.24,
    "tiles.board": 44,
    "tiles.lane": 0.14,
    "tiles.lane_seat": 0.085,
    "tiles.lane_column": 0.051,
    # Swapping seats: keeping each deal's wins, and a seat with a hand or with a set of hands.
    "tiles.by_deal_factor": 1.3,
    "tiles.swap_weight": 0.91,
    "tiles.swap_set": 0.19,
    # By hand: a drawn hand's row, its sums on a tile, and a seat of each deal that it meets there.
    "tiles.hand_row": 30,
    "tiles.hand_sums": 16,
    "tiles.hand_seat": 3.2,
}
cdef dict by_name = COSTS


cdef double ns(str name) except -1:
    return by_name[name]
