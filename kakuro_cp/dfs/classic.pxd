cimport cython
from kakuro_cp.dfs.board cimport Board

@cython.final
cdef class Classic:
    cdef readonly Board board
    cdef int* order
    cdef int* untried
    cdef int* placed
    cdef int* used
    cdef int* left
    cdef readonly int depth
    cdef readonly bint descending
    cdef readonly long long nodes, branches, conflicts

    cpdef object advance(self, long long work)
    cdef int options(self, int cell) noexcept nogil
    cdef int can_mask(self, int run) noexcept nogil
    cdef void toggle(self, int cell, int step) noexcept nogil
    cdef void step(self) noexcept nogil
