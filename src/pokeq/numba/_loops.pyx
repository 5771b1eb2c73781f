"""The compiled half of _parallel.py."""

from cpython.exc cimport PyErr_Clear
from cpython.object cimport PyObject

from pokeq.faults import WORDS


cdef extern from "Python.h":
    void PyErr_SetObject(PyObject* kind, PyObject* value)

    ctypedef struct Py_tss_t:
        pass
    Py_tss_t* PyThread_tss_alloc()
    int PyThread_tss_create(Py_tss_t* slot)
    void* PyThread_tss_get(Py_tss_t* slot) nogil
    int PyThread_tss_set(Py_tss_t* slot, void* value) nogil


cdef struct Loop:
    void* data
    int fault  # of any worker: whichever write stands is a true one


cdef Py_tss_t* new_slot() except NULL:
    cdef Py_tss_t* slot = PyThread_tss_alloc()
    if slot == NULL or PyThread_tss_create(slot):
        raise MemoryError("no room for a thread's own variable")
    return slot


# For each thread: the loop that it works on, and the fault of the last one that it started.
cdef Py_tss_t* WORKING_ON = new_slot()
cdef Py_tss_t* LAST_FAULT = new_slot()


cdef int refuse(int fault) noexcept nogil:
    cdef Loop* loop = <Loop*>PyThread_tss_get(WORKING_ON)
    if loop:
        loop.fault = fault
    return -fault


cdef void set_error(int fault) noexcept with gil:
    PyErr_Clear()  # this thread's own part may have left one
    kind, words = WORDS[fault]
    PyErr_SetObject(<PyObject*>kind, <PyObject*>words)


cdef int jit_launch(
    Kernel loop, void* arrays, void* sizes, void* steps, void* data
) noexcept nogil:
    cdef Loop own = Loop(data, 0)
    loop(arrays, sizes, steps, &own)
    PyThread_tss_set(LAST_FAULT, <void*><size_t>own.fault)
    if own.fault:
        refuse(own.fault)  # for a loop around this one
        set_error(own.fault)
    return 0


cdef int jit_work(
    Kernel part, void* arrays, void* sizes, void* steps, void* data
) noexcept nogil:
    cdef void* outer = PyThread_tss_get(WORKING_ON)
    PyThread_tss_set(WORKING_ON, data)
    part(arrays, sizes, steps, (<Loop*>data).data)
    PyThread_tss_set(WORKING_ON, outer)
    return 0


cdef void clear_error() noexcept with gil:
    PyErr_Clear()


cdef int jit_last_loop() noexcept nogil:
    cdef int fault = <int><size_t>PyThread_tss_get(LAST_FAULT)
    if fault:
        clear_error()
    return -fault
