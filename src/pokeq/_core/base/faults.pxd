cpdef enum Fault:  # why a call that checks its input refused it; pokeq/faults.py has the words
    NO_FAULT
    BAD_HAND
    BAD_CARDS
    BAD_SHAPE
    BAD_SEATS
    BAD_RANK
    BAD_AMOUNT
    ALL_FOLDED
    FOLDED_ABOVE
    BAD_REACH
    BAD_PAYOFF
    BAD_MARGIN
    NO_MEMORY
