"""Every fitted cost: nanoseconds on one core, or a bare factor. bench/fit_costs.py fits them.

They choose the engine and size the shards, so a change alters what a seed gives, but no exact
answer. Each engine's cost function says how often it pays each.
"""

COSTS = {
    # Joint enumeration: a run, a range's card, a partial deal, a deal, a seat's term.
    "enumeration.start": 1700,
    "enumeration.card": 9.5,
    "enumeration.visit": 1.7,
    "enumeration.deal": 31,
    "enumeration.term": 1.9,
    "enumeration.river": 36,
    "enumeration.river_column": 1.9,
    "enumeration.categories_factor": 1.7,
    # Board classes: the term without flushes. A lane is one rank pattern of the run-out.
    "classes.start": 110,
    "classes.card": 120,
    "classes.seat": 10,
    "classes.lane": 0.79,
    "classes.column": 0.68,
    "classes.preflop": 480,
    "classes.preflop_lane": 1.3,
    "classes.preflop_column": 2.7,
    "classes.preflop_seat": 0.2,
    # One suit's correction to that term.
    "flushes.start": 14,
    "flushes.suited_set": 8,
    "flushes.seat": 0.32,
    "flushes.preflop_factor": 1.1,
    "flushes.postflop_factor": 0.64,
    # The same before the flop, where only the winners count.
    "winners.start": 160,
    "winners.seat": 4.6,
    "winners.lane": 0.46,
    # The preflop table, and Omaha bitsets.
    "preflop.start": 1500,
    "preflop.hand": 7.4,
    "preflop.matchup": 3.2,
    "bitsets.start": 900_000,
    "bitsets.hand": 33,
    "bitsets.pair": 2.5,
    # Match-up tables. A class of run-outs is listed once, and played against each kind of rival.
    "tables.start": 830,
    "tables.class": 52,
    "tables.rival": 4.4,
    "tables.packing": 180,
    "tables.play": 3.8,
    "tables.play_vector": 1.7,
    "tables.preflop_factor": 1.3,
    "tables.hand": 30,
    "tables.hand_vector": 76,
    # The sweep of two ranges and of three. `hand_odds` is for questions about each hand.
    "sweep2.start": 3400,
    "sweep2.start_hand": 3.9,
    "sweep2.board": 140,
    "sweep2.hand": 1.4,
    "sweep2.flush": 26,
    "sweep2.hand_odds": 14,
    "sweep3.start": 15_000,
    "sweep3.start_hand": 82,
    "sweep3.board": 1200,
    "sweep3.hand": 75,
    "sweep3.hand_odds": 130,
    "sweep3.weighing": 300_000,
    "sweep.mirrored_factor": 0.53,
    # The sweep of two Omaha ranges, of four cards and of five. A walk serves a few like boards.
    "omaha_sweep.start": 14_000,
    "omaha_sweep.start_hand": 36,
    "omaha_sweep.weighted_factor": 1.8,
    "omaha_sweep4.walk": 3400,
    "omaha_sweep4.hero": 52,
    "omaha_sweep4.rival": 18,
    "omaha_sweep5.walk": 110_000,
    "omaha_sweep5.hero": 66,
    "omaha_sweep5.rival": 35,
    # Dealing hole cards.
    "dealer.draw": 1.4,
    "dealer.collision": 5.8,
    "dealer.seat": 1.1,
    "dealer.card": 6.4,
    # Seat by seat: a seat, a word of its index, a card taken in a block of words, a hand that fits.
    "in_turn.seat": 39,
    "in_turn.word": 12,
    "in_turn.card": 4.7,
    "in_turn.fit": 1.2,
    # The graph of a crowded table: counting one way to seat a range, and a seat in a walk.
    "graph.way": 80,
    "graph.seat": 35,
    # How likely each flop is: a deal, and each triple of its cards.
    "flop_odds.deal": 15,
    "flop_odds.triple": 2,
    # The plain sampler.
    "plain.board": 52,
    "plain.board_card": 8.1,
    "plain.seat": 1.3,
    "plain.column": 0.91,
    "plain.seat_sums": 21,
    "plain.seat_categories": 11,
    # The tile sampler. A lane is one deal on one board; random rivals' lanes are counted too.
    "tiles.dealing_factor": 0.41,
    "tiles.column": 0.73,
    "tiles.counted_factor": 0.97,
    "tiles.tile": 89,
    "tiles.lane_recorded": 0.27,
    "tiles.board": 42,
    "tiles.lane": 0.13,
    "tiles.lane_seat": 0.088,
    "tiles.lane_column": 0.053,
    # Swapping seats: keeping each deal's wins, and a seat with a hand or with a set of hands.
    "tiles.by_deal_factor": 1.2,
    "tiles.swap_weight": 0.93,
    "tiles.swap_set": 0.22,
    # By hand: a drawn hand's row, its sums on a tile, and a seat of each deal that it meets there.
    "tiles.hand_row": 23,
    "tiles.hand_sums": 19,
    "tiles.hand_seat": 4,
}
cdef dict by_name = COSTS


cdef double ns(str name) except -1:
    return by_name[name]
