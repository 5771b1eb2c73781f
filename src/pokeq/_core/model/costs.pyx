"""Every fitted cost: nanoseconds on one core, or a bare factor. bench/fit_costs.py fits them.

They choose the engine and size the shards, so a change alters what a seed gives, but no exact
answer. Each engine's cost function says how often it pays each.
"""

COSTS = {
    # Joint enumeration: a run, a range's card, a partial deal, a deal, a seat's term.
    "enumeration.start": 3200,
    "enumeration.card": 6.2,
    "enumeration.visit": 3.5,
    "enumeration.deal": 21,
    "enumeration.term": 3,
    "enumeration.river": 40,
    "enumeration.river_column": 2.9,
    "enumeration.categories_factor": 1.8,
    # Board classes: the term without flushes. A lane is one rank pattern of the run-out.
    "classes.start": 220,
    "classes.card": 100,
    "classes.seat": 11,
    "classes.lane": 0.41,
    "classes.column": 0.23,
    "classes.preflop": 500,
    "classes.preflop_lane": 0.88,
    "classes.preflop_column": 0.9,
    "classes.preflop_seat": 0.18,
    # One suit's correction to that term.
    "flushes.start": 32,
    "flushes.suited_set": 11,
    "flushes.seat": 0.85,
    "flushes.preflop_factor": 1.4,
    "flushes.postflop_factor": 0.93,
    # The same before the flop, where only the winners count.
    "winners.start": 700,
    "winners.seat": 2,
    "winners.lane": 0.7,
    # The preflop table, and Omaha bitsets.
    "preflop.start": 2100,
    "preflop.hand": 8,
    "preflop.matchup": 5.3,
    "bitsets.start": 440_000,
    "bitsets.hand": 23,
    "bitsets.pair": 3.2,
    # Match-up tables. A class of run-outs is listed once, and played against each kind of rival.
    "tables.start": 2400,
    "tables.class": 60,
    "tables.rival": 6.3,
    "tables.packing": 240,
    "tables.play": 4.8,
    "tables.play_vector": 2.9,
    "tables.preflop_factor": 0.71,
    "tables.hand": 98,
    "tables.hand_vector": 72,
    # The sweep of two ranges and of three. `hand_odds` is for questions about each hand.
    "sweep2.start": 4000,
    "sweep2.start_hand": 7,
    "sweep2.board": 390,
    "sweep2.hand": 1.6,
    "sweep2.hand_odds": 17,
    "sweep3.start": 31_000,
    "sweep3.start_hand": 55,
    "sweep3.board": 3100,
    "sweep3.hand": 62,
    "sweep3.hand_odds": 100,
    "sweep3.weighing": 300_000,
    "sweep.mirrored_factor": 0.61,
    # The sweep of two Omaha ranges, of four cards and of five. A walk serves a few like boards.
    "omaha_sweep.start": 23_000,
    "omaha_sweep.start_hand": 15,
    "omaha_sweep.weighted_factor": 0.8,
    "omaha_sweep4.walk": 6800,
    "omaha_sweep4.hero": 36,
    "omaha_sweep4.rival": 18,
    "omaha_sweep5.walk": 130_000,
    "omaha_sweep5.hero": 64,
    "omaha_sweep5.rival": 37,
    # Dealing hole cards.
    "dealer.draw": 1.8,
    "dealer.collision": 5.7,
    "dealer.seat": 1.5,
    "dealer.card": 3.5,
    # Seat by seat: a seat, a word of its index, a card taken in a block of words, a hand that fits.
    "in_turn.seat": 42,
    "in_turn.word": 12,
    "in_turn.card": 4.5,
    "in_turn.fit": 1.2,
    # The graph of a crowded table: counting one way to seat a range, and a seat in a walk.
    "graph.way": 80,
    "graph.seat": 35,
    # How likely each flop is: a deal, and each triple of its cards.
    "flop_odds.deal": 15,
    "flop_odds.triple": 2,
    # The plain sampler.
    "plain.board": 39,
    "plain.board_card": 3.9,
    "plain.seat": 2.1,
    "plain.column": 0.94,
    "plain.seat_sums": 22,
    "plain.seat_categories": 8.4,
    # The tile sampler. A lane is one deal on one board; random rivals' lanes are counted too.
    "tiles.dealing_factor": 0.63,
    "tiles.column": 1.1,
    "tiles.counted_factor": 0.8,
    "tiles.tile": 91,
    "tiles.lane_recorded": 0.17,
    "tiles.board": 34,
    "tiles.lane": 0.16,
    "tiles.lane_seat": 0.077,
    "tiles.lane_column": 0.031,
    # Swapping seats: keeping each deal's wins, and a seat with a hand or with a set of hands.
    "tiles.by_deal_factor": 1.2,
    "tiles.swap_weight": 0.9,
    "tiles.swap_set": 0.18,
    # By hand: a drawn hand's row, its sums on a tile, and a seat of each deal that it meets there.
    "tiles.hand_row": 30,
    "tiles.hand_sums": 10,
    "tiles.hand_seat": 2,
}
cdef dict by_name = COSTS


cdef double ns(str name) except -1:
    return by_name[name]
