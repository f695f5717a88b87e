cimport cython
from kakuro_cp.dfs.board cimport Board
from kakuro_cp.dfs.lookups cimport Tables

cdef int ALL_DIGITS, EASY, MEDIUM, HARD, EXPERT, MAX_SUPPOSED_CELLS

cdef class GradedBoard(Board):
    cdef int level, lowest_ceiling
    cdef int* ceiling
    cdef int* survivors

    cdef void deduce(self, int level) noexcept nogil
    cdef int unsolved(self) noexcept nogil
    @cython.locals(progress=bint)
    cdef void try_suppositions(self) noexcept nogil
    @cython.locals(refuted=bint)
    cdef bint is_refuted(self, int cell, int bit) noexcept nogil
    @cython.locals(level=int)
    cdef void find_support(self, int run, int count, int used) noexcept nogil
    cdef void keep_digits(self, int count, int allowed, int required) noexcept nogil
