cimport cython
from kakuro_cp.dfs.arena cimport Random
from kakuro_cp.dfs.breadth_first cimport BreadthFirst
from kakuro_cp.generator.graded_board cimport GradedBoard

cdef int MASKS, WINDOW_CELLS, MOVES_PER_WINDOW, QUANTILES

@cython.final
cdef class Annealer:
    cdef GradedBoard board
    cdef Random random
    cdef int* digit
    cdef BreadthFirst window
    cdef int* chain
    cdef int chain_size, one, other
    cdef public int one_set_bonus, change_penalty
    cdef int* original
    cdef int* cost
    cdef int* tolerance

    cpdef void adopt(self, list fill)
    cpdef void rework(self, int centre, int level, int temperature, int moves)
    cdef int bias(self) noexcept nogil
    cpdef int visit(self, int level, int temperature)
    cpdef int toughen(self, int level, int moves)
    cdef bint is_solved_at(self, int level) noexcept nogil
    cdef void open_window(self, int centre) noexcept nogil
    cdef bint has_one_set(self, int run) noexcept nogil
    cdef void post_window_clues(self, bint clued) noexcept nogil
    cdef int energy(self) noexcept nogil
    cdef bint plan_move(self, int cell) noexcept nogil
    cdef int holder(self, int run, int digit) noexcept nogil
    cdef void swap_chain(self) noexcept nogil
    cdef void post_clue(self, int run) noexcept nogil
