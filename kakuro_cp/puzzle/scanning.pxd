cimport cython

@cython.locals(line=tuple)
cpdef bint are_squares(tuple rows) except -1

@cython.locals(height=int, width=int, row=int, col=int)
cpdef tuple scan(tuple rows)

@cython.locals(is_across=bint, start=int, position=int, held=list)
cdef void add_runs(list runs, str direction, int number, list line, list cells)

@cython.locals(line=tuple, taken=int, col=int)
cpdef tuple lay_out(tuple rows, list digits)

@cython.locals(total=int, seen=int, repeats=int, digit=int)
cpdef list unmet_runs(tuple runs, list digits)
