from kakuro_cp.dfs.board cimport Board
from kakuro_cp.dfs.search cimport Search

cdef int PATCH_CELLS, CELLS_PER_HEAT, HEATED_CELLS, PATIENCE

cdef class Patcher(Search):
    cdef int* root
    cdef int* heat
    cdef int* patch
    cdef int* in_patch

    cpdef void take_over(self, Search leader)
    cdef bint recover(self) noexcept nogil
    cdef int gather(self, int centre, int size) noexcept nogil
    cdef void reopen(self, int cell) noexcept nogil
    cdef void commit(self) noexcept nogil
