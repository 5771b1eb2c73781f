# A sampler with nothing to set up, for one hand after another against the same opponents.

from pokeq._core.base.cards cimport Mask
from pokeq._core.base.random cimport Generator
from pokeq._core.ranking.tables cimport Rules
from pokeq._core.sampling.draws cimport Source
from pokeq._core.sampling.standard_error cimport Figure


cdef struct Opponents:
    const Rules* rules
    int count
    const Source* source  # of each one's hands, or NULL if they are random


# The hand's equity to within the margin. If it `may_give_up`, that is NaN where a sampler with
# more set-up would be quicker.
cdef Figure sample_in_rounds(
    const Opponents* opponents, Mask hole, Mask board, double margin, Generator generator,
    bint may_give_up,
) noexcept nogil
