cimport cython
from kakuro_cp.dfs.flow cimport Network

cdef int ALL_DIGITS, MAX_TOTAL

cdef class Board(Network):
    cdef int* trail_cell
    cdef int* trail_domain
    cdef readonly int trail_size
    cdef int* queue
    cdef int* queued
    cdef int queue_head, queue_size
    cdef readonly int failed_run
    cdef bint idempotent
    cdef int* open_cell
    cdef int* open_mask
    cdef int* support
    cdef int* trial
    cdef int unsupported

    @cython.locals(cell=int, run=int, filled=int, indices=tuple)
    cdef int read(self, tuple runs, tuple givens) except -1
    cpdef void set_clue(self, int run, object clue)
    cpdef void set_given(self, int cell, int digit)
    @cython.locals(consistent=bint)
    cpdef bint settle(self)
    @cython.final
    cdef bint is_open(self, int cell) noexcept nogil
    @cython.final
    cdef void enqueue(self, int run) noexcept nogil
    @cython.final
    cdef int dequeue(self) noexcept nogil
    @cython.final
    cdef void narrow(self, int cell, int mask) noexcept nogil
    @cython.final
    cdef void undo(self, int mark) noexcept nogil
    @cython.final
    @cython.locals(consistent=bint)
    cdef bint propagate(self) noexcept nogil
    cdef bint revise(self, int run) noexcept nogil
    cdef void find_support(self, int run, int count, int used) noexcept nogil
    @cython.final
    cdef void support_pair(self, int rest) noexcept nogil
    @cython.final
    @cython.locals(changed=bint)
    cdef bint fit(self, int count, int digits, int needed) noexcept nogil
