cimport cython
from kakuro_cp.dfs.flow cimport Network

@cython.final
cdef class BreadthFirst:
    cdef Network network
    cdef int* cells
    cdef int* is_added
    cdef int* around
    cdef int count, head

    cdef void start(self, int cell) noexcept nogil
    cdef void add(self, int cell) noexcept nogil
    cdef bint has_next(self) noexcept nogil
    cdef int look_around(self) noexcept nogil
