cimport cython
from kakuro_cp.dfs.arena cimport Arena

cdef int LIMB_BITS, FREE, DEAD_END, HALF_BITS
cdef long long LIMB_MASK, SAFE_TOP_TOTAL, MAX_WORDS, HALF_MASK

@cython.final
cdef class RunMove:
    cdef Arena arena
    cdef int offset, width, new_offset
    cdef long long field_mask, below_mask
    cdef int* transitions

    cdef long long state_in(self, long long key) noexcept nogil
    cdef long long removed_from(self, long long key) noexcept nogil

@cython.final
cdef class Layer:
    cdef Arena arena
    cdef long long* words
    cdef readonly long long size, slots
    cdef long long cursor, top_total
    cdef int limbs, stride

    cdef bint can_double(self) noexcept nogil
    @cython.locals(count=object, start=Py_ssize_t, limb=int)
    cpdef object total(self)
    @cython.locals(larger=Layer)
    cpdef bint make_room(self, long long entries) except -1
    cdef long long key_in(self, long long slot) noexcept nogil
    cpdef bint pass_on(self, Layer target, RunMove upper, RunMove lower, int slots) except -1
    @cython.locals(upper_state=cython.longlong, lower_state=cython.longlong)
    cdef void try_each_digit(self, Layer target, RunMove upper, RunMove lower) noexcept nogil
    cdef long long slot_for(self, long long key) noexcept nogil
    @cython.locals(carry=cython.longlong)
    cdef void add(self, long long key, Layer source, long long source_slot) noexcept nogil
