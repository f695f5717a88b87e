cimport cython
from kakuro_cp.dfs.board cimport Board
from kakuro_cp.dfs.breadth_first cimport BreadthFirst
from kakuro_cp.dfs.search cimport Search

cdef int ALL_DIGITS, PATCH_CELLS, CELLS_PER_FAILURE, BLAMED_CELLS, MAX_FAILURES, PATIENCE

cdef class Patcher(Search):
    cdef int* root
    cdef int* failures
    cdef BreadthFirst patch

    cpdef void take_over(self, Search leader)
    cdef bint recover(self) noexcept nogil
    @cython.locals(is_in_a_part=bint)
    cdef void choose_patch(self, int centre, int size) noexcept nogil
    cdef bint is_pruned(self, int cell) noexcept nogil
    cdef void reopen(self, int cell) noexcept nogil
    cdef void commit(self) noexcept nogil
