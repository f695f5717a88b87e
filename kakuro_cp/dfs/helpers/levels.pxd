from kakuro_cp.dfs.board cimport Board
from kakuro_cp.dfs.flow cimport Flow, Network

cdef int LEVELS, NODES_PER_RUN, MAY_BE_EMPTY, MAY_BE_LOADED

cdef class Levels(Network):
    cdef Board board
    cdef int* supplies
    cdef int* dirty
    cdef int* is_dirty
    cdef int dirty_count, scanned

    cdef void join_run(self, int run) noexcept nogil
    cdef void join(self, int edge, int outer, int inner, int side) noexcept nogil
    cdef int node_of(self, int run) noexcept nogil
    cdef int above(self, int mask, int level) noexcept nogil
    cdef int edges_of(self, int cell, int side) noexcept nogil
    cdef int supply(self, int run) noexcept nogil
    cdef void mark_dirty(self, int run) noexcept nogil
    cdef void scan_to(self, int mark) noexcept nogil
    cdef void refresh(self, Flow flow) noexcept nogil
    cdef void refresh_run(self, int run, Flow flow) noexcept nogil
    cdef int run_at(self, int node) noexcept nogil
