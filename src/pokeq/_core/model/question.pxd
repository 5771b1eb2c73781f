cpdef enum Ask:  # what to tally beside each seat's overall equity
    EQUITY
    CATEGORIES
    NEXT_CARDS
    HANDS
