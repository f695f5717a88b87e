from kakuro_cp.dfs.board cimport Board
from kakuro_cp.dfs.flow cimport Flow, Network

cdef int LEVELS

cdef class Levels(Network):
    cdef Board board
    cdef int* supplies
    cdef int* dirty
    cdef int* is_dirty
    cdef int dirty_count, scanned

    cdef void join_run(self, int run) noexcept nogil
    cdef void join(self, int edge, int outer, int inner, int side) noexcept nogil
    cdef int edges_of(self, int cell, int side) noexcept nogil
    cdef int supply(self, int run) noexcept nogil
    cdef void soil(self, int run) noexcept nogil
    cdef void scan_to(self, int mark) noexcept nogil
    cdef void refresh(self, Flow flow) noexcept nogil
    cdef void refresh_run(self, int run, Flow flow) noexcept nogil
    cdef int run_at(self, int node) noexcept nogil
