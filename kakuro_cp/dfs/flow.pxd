cimport cython
from kakuro_cp.dfs.board cimport Board

cdef int NO_OUTLET, BEYOND_REACH, FIRST_REACH

@cython.final
cdef class Flow:
    cdef Board board
    cdef int* value
    cdef int* surplus
    cdef int* pending
    cdef int* is_pending
    cdef int pending_count, reach, put_off
    cdef int* reached
    cdef int reached_count
    cdef int* seen
    cdef int* via

    cdef void move(self, int cell, int value) noexcept nogil
    cdef void add_surplus(self, int run, int amount) noexcept nogil
    cdef void clamp(self, int cell) noexcept nogil
    cdef bint augment(self) noexcept nogil
    cdef int find_outlet(self, int source, int sign) noexcept nogil
    cdef int room(self, int cell, int run, int sign) noexcept nogil
    cdef void push(self, int source, int outlet, int sign) noexcept nogil
