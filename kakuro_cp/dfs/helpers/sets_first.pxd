from kakuro_cp.dfs.helpers.matching cimport Matching
from kakuro_cp.dfs.search cimport Search
from kakuro_cp.dfs.helpers.set_board cimport SetBoard

cdef int FOCUS_RUNS

cdef class SetsFirst(Search):
    cdef SetBoard sets
    cdef Matching matching
    cdef int* focus
    cdef int focus_count
    cdef int* tally

    cdef void restart(self) noexcept nogil
    cdef void consider(self, int run) noexcept nogil
    cdef bint extend(self) noexcept nogil
    cdef bint decide_digit(self) noexcept nogil
