cimport cython
from kakuro_cp.dfs.arena cimport Random
from kakuro_cp.dfs.board cimport Board
from kakuro_cp.dfs.flow cimport Flow
from kakuro_cp.dfs.order cimport Order

cdef int PAUSED, FOUND, EXHAUSTED, RESTART_UNIT

cdef class Search:
    cdef readonly Board board
    cdef readonly Order order
    cdef Flow flow
    cdef Random random
    cdef int* decided_cell
    cdef int* opposite
    cdef int* decided_mark
    cdef int* part_floor
    cdef int* part_mark
    cdef readonly int part, guard, depth, last_cell, last_mark
    cdef int floor, synced
    cdef bint failed, checks_flow, may_restart
    cdef long long conflict_limit, luby_round, luby_factor
    cdef readonly long long nodes, branches, conflicts, restarts

    cpdef void begin(self, int part)
    cpdef void abandon(self)
    cpdef void take_over(self, Search leader)
    cpdef void follow(self, Search helper)
    cpdef void aim_at(self, list known)
    cpdef void start_near(self, list digits)
    cpdef list changes_from(self, list known)
    cpdef bint restrict(self, int cell, int mask)
    cpdef object advance(self, long long work)
    cdef int explore(self, long long work_limit) noexcept nogil
    @cython.final
    cdef int step(self) noexcept nogil
    cdef bint recover(self) noexcept nogil
    cdef void restart(self) noexcept nogil
    cdef void balance(self) noexcept nogil
    cdef bint extend(self) noexcept nogil
    cdef void fail(self) noexcept nogil
    cdef void blame(self, int* runs, int count) noexcept nogil
    cdef bint decide_cell(self, int cell) noexcept nogil
    cdef void decide(self, int cell, int mask, int opposite) noexcept nogil
    cdef int pick_digit(self, int cell) noexcept nogil
    cdef void backtrack(self) noexcept nogil
    cdef void branch(self, int cell, int mask) noexcept nogil
    cdef void settle(self) noexcept nogil
    cdef void rewind(self, int mark) noexcept nogil
