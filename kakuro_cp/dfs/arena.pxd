cimport cython

cdef class Arena:
    cdef list blocks

    @cython.locals(block=bytearray)
    cdef int* ints(self, Py_ssize_t count) except NULL
    cdef long long* longs(self, Py_ssize_t count) except NULL

cdef class Random:
    cdef long long state

    cdef int below(self, int bound) noexcept nogil
