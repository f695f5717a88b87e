cimport cython
from kakuro_cp.dfs.arena cimport Arena

cdef int LIMB_BITS
cdef long long LIMB_MASK, MAX_WORDS

@cython.final
cdef class Layer:
    cdef Arena arena
    cdef long long* words
    cdef readonly long long size, slots
    cdef long long cursor, top_total
    cdef int limbs

    @cython.locals(count=object, start=Py_ssize_t, limb=int)
    cpdef object total(self)
    @cython.locals(larger=Layer)
    cpdef bint make_room(self, long long entries) except -1
    @cython.locals(scratch=Arena)
    cpdef bint pass_on(self, Layer target, list move, int slots) except -1
    @cython.locals(first=cython.longlong, second=cython.longlong)
    cdef void place(self, Layer target, int* plan) noexcept nogil
    @cython.locals(carry=cython.longlong)
    cdef void add(self, long long key, Layer source, long long slot) noexcept nogil
