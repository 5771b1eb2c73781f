cdef extern from "base/prefetch.h" nogil:
    void prefetch(const void* address)


cdef class Memory:
    # C blocks that live as long as this object. Take them before giving up the GIL.
    cdef void* newest
    cdef void* take(self, size_t size) except NULL
    cdef void* zeroed(self, size_t size) except NULL
