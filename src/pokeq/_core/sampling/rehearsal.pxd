from pokeq._core.base.memory cimport Memory
from pokeq._core.base.pacer cimport Pacer
from pokeq._core.sampling.draws cimport Shoe, Stream


cdef struct Trials:
    double deal_cost  # infinite if no deal was found
    double deals_per_unweighted  # that tell as much as one deal without a weight
    int long_shots  # in the heaviest deal


# What a deal would cost at best, known before anything is prepared.
cdef double least_cost_in_turn(const Shoe* shoe) except -1
cdef Trials prepare_in_turn(Memory memory, Pacer pacer, Shoe* shoe, Stream* stream)
