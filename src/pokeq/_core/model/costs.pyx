"""Every fitted cost: nanoseconds on one core, or a bare factor. bench/fit_costs.py fits them.

They choose the engine and size the shards, so a change alters what a seed gives, but no exact
answer. Each engine's cost function says how often it pays each.
"""

COSTS = {
    # Joint enumeration: a run, a range's card, a partial deal, a deal, a seat's term.
    "enumeration.start": 1900,
    "enumeration.card": 11,
    "enumeration.visit": 2.7,
    "enumeration.deal": 29,
    "enumeration.term": 2.5,
    "enumeration.river": 37,
    "enumeration.river_column": 2.9,
    "enumeration.categories_factor": 1.7,
    # Board classes: the term without flushes. A lane is one rank pattern of the run-out.
    "classes.start": 140,
    "classes.card": 80,
    "classes.seat": 10,
    "classes.lane": 0.82,
    "classes.column": 0.51,
    "classes.preflop": 490,
    "classes.preflop_lane": 0.93,
    "classes.preflop_column": 1.7,
    "classes.preflop_seat": 0.18,
    # One suit's correction to that term.
    "flushes.start": 23,
    "flushes.suited_set": 8.8,
    "flushes.seat": 0.59,
    "flushes.preflop_factor": 1.3,
    "flushes.postflop_factor": 0.77,
    # The same before the flop, where only the winners count.
    "winners.start": 350,
    "winners.seat": 3,
    "winners.lane": 0.69,
    # The preflop table, and Omaha bitsets.
    "preflop.start": 1600,
    "preflop.hand": 7.4,
    "preflop.matchup": 3.5,
    "bitsets.start": 620_000,
    "bitsets.hand": 42,
    "bitsets.pair": 3.8,
    # Match-up tables. A class of run-outs is listed once, and played against each kind of rival.
    "tables.start": 1400,
    "tables.class": 60,
    "tables.rival": 4.3,
    "tables.packing": 190,
    "tables.play": 2.2,
    "tables.play_vector": 2.7,
    "tables.preflop_factor": 1.1,
    "tables.hand": 64,
    "tables.hand_vector": 78,
    # The sweep of two ranges and of three. `hand_odds` is for questions about each hand.
    "sweep2.start": 3600,
    "sweep2.start_hand": 4.9,
    "sweep2.board": 170,
    "sweep2.hand": 1.6,
    "sweep2.flush": 24,
    "sweep2.hand_odds": 15,
    "sweep3.start": 18_000,
    "sweep3.start_hand": 60,
    "sweep3.board": 1800,
    "sweep3.hand": 77,
    "sweep3.hand_odds": 150,
    "sweep3.weighing": 300_000,
    "sweep.mirrored_factor": 0.53,
    # The sweep of two Omaha ranges, of four cards and of five. A walk serves a few like boards.
    "omaha_sweep.start": 20_000,
    "omaha_sweep.start_hand": 36,
    "omaha_sweep.weighted_factor": 1.3,
    "omaha_sweep4.walk": 5800,
    "omaha_sweep4.hero": 52,
    "omaha_sweep4.rival": 21,
    "omaha_sweep5.walk": 130_000,
    "omaha_sweep5.hero": 99,
    "omaha_sweep5.rival": 46,
    # Dealing hole cards.
    "dealer.draw": 1.7,
    "dealer.collision": 5.7,
    "dealer.seat": 1.4,
    "dealer.card": 4.5,
    # Seat by seat: a seat, a word of its index, a card taken in a block of words, a hand that fits.
    "in_turn.seat": 41,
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
    "plain.board": 55,
    "plain.board_card": 4.9,
    "plain.seat": 1.8,
    "plain.column": 1.1,
    "plain.seat_sums": 21,
    "plain.seat_categories": 8.7,
    # The tile sampler. A lane is one deal on one board; random rivals' lanes are counted too.
    "tiles.dealing_factor": 0.58,
    "tiles.column": 1.1,
    "tiles.counted_factor": 0.82,
    "tiles.tile": 92,
    "tiles.lane_recorded": 0.22,
    "tiles.board": 51,
    "tiles.lane": 0.16,
    "tiles.lane_seat": 0.094,
    "tiles.lane_column": 0.044,
    # Swapping seats: keeping each deal's wins, and a seat with a hand or with a set of hands.
    "tiles.by_deal_factor": 1.2,
    "tiles.swap_weight": 0.9,
    "tiles.swap_set": 0.18,
    # By hand: a drawn hand's row, its sums on a tile, and a seat of each deal that it meets there.
    "tiles.hand_row": 30,
    "tiles.hand_sums": 12,
    "tiles.hand_seat": 2.6,
}
cdef dict by_name = COSTS


cdef double ns(str name) except -1:
    return by_name[name]
