from kakuro_cp.dfs.board cimport Board
from kakuro_cp.dfs.search cimport Search

cdef int FIRST_EFFORT, PROGRESS

cdef class Shaver(Search):
    cdef int cursor, round_mark
    cdef long long effort, deadline

    cpdef void begin(self, int part)
    cdef bint extend(self) noexcept nogil
    cdef void end_round(self) noexcept nogil
    cdef bint recover(self) noexcept nogil
