cimport cython
from kakuro_cp.dfs.arena cimport Arena

cdef int ALL_DIGITS, MASKS, MAX_TOTAL, TOTALS

@cython.final
cdef class Tables:
    cdef Arena arena
    cdef int* size
    cdef int* lowest
    cdef int* highest
    cdef int* digit_sum
    cdef int* mirror
    cdef int* set_start
    cdef int* sets
    cdef const unsigned short* can_masks
    cdef bytes packed

    cdef int can_mask(self, int left, int used, int total) noexcept nogil
    cdef int first_set(self, int length, int total) noexcept nogil
    cdef int end_of_sets(self, int length, int total) noexcept nogil
