# Carries a fault from the workers of a parallel loop to the thread that started it.

# A parallel loop, or one worker's part of it, as Numba compiles them.
ctypedef void (*Kernel)(void* arrays, void* sizes, void* steps, void* data) noexcept nogil

# The fault with a minus sign. It is also noted for the loop that this thread works on, if any.
cdef int refuse(int fault) noexcept nogil

# Run a whole loop. Its fault becomes this thread's Python error, as a ufunc needs.
cdef int jit_launch(
    Kernel loop, void* arrays, void* sizes, void* steps, void* data
) noexcept nogil
# Run a part, with the `data` that `jit_launch` passed on.
cdef int jit_work(
    Kernel part, void* arrays, void* sizes, void* steps, void* data
) noexcept nogil
# What `refuse` gave in this thread's last loop, or 0. The caller raises in place of that error.
cdef int jit_last_loop() noexcept nogil
