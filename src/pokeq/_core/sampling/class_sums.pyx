"""Sum a sample by made hand, by draw and by cell of the two-card chart."""

from pokeq._core.base.cards cimport ACE, highest_card, lowest_card, take_lowest
from pokeq._core.model.tally cimport FIRST_CELL, add_unit


cdef ClassSums new_class_sums(const Table* table, Tally tally):
    cdef ClassSums sums = ClassSums.__new__(ClassSums)
    if table.to_come <= 2:
        sums.classifier = Classifier.__new__(Classifier)
        sums.classifier.prepare(table.rules, table.board, table.rules.hi_lo)
    sums.rows = tally.class_rows
    sums.has_chart = table.rules.hole_count == 2
    return sums


cdef inline int cell_of(Mask hole) noexcept nogil:
    """Aces come first, and suited hands lie above the diagonal."""
    cdef int high = highest_card(hole), low = lowest_card(hole)
    cdef int near = ACE - (high >> 2), far = ACE - (low >> 2)
    return 13 * far + near if (high ^ low) & 3 else 13 * near + far


cdef inline void add_to(ClassSums sums, int at, double mass, double share) noexcept nogil:
    if not sums.unit[at][0]:
        sums.met[sums.met_count] = at
        sums.met_count += 1
    sums.unit[at][0] += mass
    sums.unit[at][1] += share


cdef class ClassSums:
    cdef void add(self, int32_t row, Mask hole, double mass, double share) noexcept nogil:
        cdef int slot = row & (REMEMBERED - 1)
        cdef Mask left
        if not mass:
            return
        if self.has_chart:
            add_to(self, FIRST_CELL + cell_of(hole), mass, share)
        if self.classifier is not None:
            if self.remembered[slot] != row + 1:
                self.remembered[slot] = row + 1
                self.classes[slot] = self.classifier.classes_of(hole)
            left = self.classes[slot]
            while left:
                add_to(self, take_lowest(&left), mass, share)

    cdef void close_unit(self) noexcept nogil:
        cdef int at
        for at in self.met[:self.met_count]:
            add_unit(&self.rows[at, 0], 1, self.unit[at][0], &self.unit[at][1])
            self.unit[at][0] = self.unit[at][1] = 0
        self.met_count = 0
