from pokeq._core.model.seating cimport Seating
from pokeq._core.model.tally cimport Tally
from pokeq.running.budget cimport Budget

cpdef Seating seating_of(spot, int ask=*, int seat=*)
cpdef tuple exact_plan(Seating seating, Budget budget)
cpdef bint is_promised(tuple plan, Seating seating, Budget budget) except -1
cpdef Tally run_exact(engine, Seating seating, double cost, Budget budget)
cpdef exact_estimate(Seating seating, seat, Tally tally, seed)
