"""Ownership of C memory."""

from libc.stdlib cimport free, malloc
from libc.string cimport memset

cdef extern from *:
    """
    #ifdef __linux__
    #include <sys/mman.h>
    #endif
    static void ask_for_huge_pages(void *start, size_t size) {
    #ifdef MADV_HUGEPAGE
        size_t into_page = (size_t)start % 4096;
        madvise((char *)start - into_page, size + into_page, MADV_HUGEPAGE);
    #endif
    }
    """
    void ask_for_huge_pages(void* start, size_t size)

# Touching small pages for the first time takes most of the time to seat millions of hands.
cdef size_t HUGE_BLOCK = 1 << 24
# Each block starts with a link to the one before, and its data on a cache line.
cdef size_t LINE = 64


cdef class Memory:
    cdef void* take(self, size_t size) except NULL:
        cdef void** block = <void**>malloc(size + 2 * LINE)
        if block == NULL:
            raise MemoryError(f"no room for {size} bytes")
        if size >= HUGE_BLOCK:
            ask_for_huge_pages(block, size)
        block[0] = self.newest
        self.newest = block
        return <char*>block + 2 * LINE - <size_t>block % LINE

    cdef void* zeroed(self, size_t size) except NULL:
        return memset(self.take(size), 0, size)

    def __dealloc__(self) -> None:
        cdef void* block
        while self.newest != NULL:
            block = self.newest
            self.newest = (<void**>block)[0]
            free(block)
