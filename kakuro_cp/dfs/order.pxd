cimport cython
from kakuro_cp.dfs.board cimport Board
from kakuro_cp.dfs.breadth_first cimport BreadthFirst

cdef int CLOSED, RANK_SCALE, MAX_WEIGHT

@cython.final
cdef class Order:
    cdef Board board
    cdef int* cells
    cdef int* place
    cdef readonly int part_count
    cdef int* part_start
    cdef readonly int first, size
    cdef int* weight
    cdef int* key
    cdef int* winner
    cdef int* stale
    cdef int* is_stale
    cdef int stale_count
    cdef int* failed_at
    cdef int* failed
    cdef int failed_count, clock
    cdef bint learns

    cdef void find_parts(self, BreadthFirst walk) noexcept nogil
    cdef void join_parts(self) noexcept nogil
    cdef void focus(self, int part) noexcept nogil
    cdef int rank(self, int cell) noexcept nogil
    @cython.locals(left=int, right=int, child=int)
    cdef void play(self, int node) noexcept nogil
    cdef void touch(self, int cell) noexcept nogil
    cdef int choose(self) noexcept nogil
    cdef void blame_run(self, int run) noexcept nogil
    cdef void blame_cell(self, int cell) noexcept nogil
    cdef void forget_failures(self) noexcept nogil
