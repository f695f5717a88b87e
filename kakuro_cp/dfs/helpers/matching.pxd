cimport cython
from kakuro_cp.dfs.helpers.set_board cimport SetBoard

@cython.final
cdef class Matching:
    cdef SetBoard board
    cdef int* claim
    cdef int* claimed
    cdef int* reached
    cdef int reached_count
    cdef int* seen
    cdef int* via

    cdef bint check(self) noexcept nogil
    cdef bint augment(self, int source, int shift) noexcept nogil
    cdef int claimant(self, int crossed, int shift) noexcept nogil
    cdef void hand_on_claims(self, int source, int run, int cell, int shift) noexcept nogil
