cimport cython
from kakuro_cp.dfs.arena cimport Arena
from kakuro_cp.dfs.lookups cimport Tables

cdef int NO_OUTLET, BEYOND_REACH, FIRST_REACH

cdef class Network:
    cdef Arena arena
    cdef Tables tables
    cdef readonly int cell_count, run_count
    cdef int* domain
    cdef int* crossing
    cdef int* run_start
    cdef int* members
    cdef int* total
    cdef int* slack
    cdef readonly long long work

    cdef int supply(self, int run) noexcept nogil
    @cython.final
    cdef int other_run(self, int cell, int run) noexcept nogil

@cython.final
cdef class Flow:
    cdef Network network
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
