cimport cython


@cython.locals(character=Py_UCS4, count=cython.longlong, room=cython.longlong, unit=str)
cdef str _write_out(str text, long long limit)
