cimport cython
from kakuro_cp.dfs.board cimport Board
from kakuro_cp.dfs.flow cimport Flow
from kakuro_cp.dfs.helpers.levels cimport Levels
from kakuro_cp.dfs.search cimport Search

cdef int FIRST_EFFORT, PROGRESS, LEVELS_SHARE, LEVELS_REWARD

cdef class Shaver(Search):
    cdef int cursor, round_mark
    cdef long long spent, effort, deadline
    cdef bint is_levelled
    cdef Levels levels
    cdef Flow level_flow

    cpdef void begin(self, int part)
    @cython.locals(is_due=bint)
    cdef bint extend(self) noexcept nogil
    cdef void balance_levels(self) noexcept nogil
    cdef bint try_next_candidate(self) noexcept nogil
    cdef void end_round(self) noexcept nogil
    cdef bint recover(self) noexcept nogil
    cdef void rewind(self, int mark) noexcept nogil
