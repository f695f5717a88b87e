from kakuro_cp.dfs.board cimport Board

cdef int ALL_DIGITS

cdef class SetBoard(Board):
    cdef int* changed
    cdef int* is_changed
    cdef int changed_count, lacked

    cdef int run_domain(self, int may_hold, int may_lack) noexcept nogil
    cdef int may_hold(self, int run) noexcept nogil
    cdef int may_lack(self, int run) noexcept nogil
    cdef int must_hold(self, int run) noexcept nogil
    cdef int undecided(self, int run) noexcept nogil
    cdef bint revise(self, int run) noexcept nogil
    cdef void find_support(self, int run, int count, int used) noexcept nogil
