cimport cython

from sokoscope.solver.engine.textbook.beam cimport Beam
from sokoscope.solver.engine.textbook.loop cimport BestFirstLoop
from sokoscope.solver.engine.textbook.reached cimport Reached

cdef int DROPPED, NONE


@cython.final
cdef class Forgetful(Reached):
    cdef Reached table


cdef class BeamLoop(BestFirstLoop):
    cdef Beam beam
    cdef int width, drop_count
    cdef int* drops

    cdef void _drop(self, int node) noexcept


@cython.final
cdef class ClimbingLoop(BeamLoop):
    cdef object random, seed
    cdef int restarts
    cdef readonly int restart, walk_length

    @cython.locals(chosen=cython.int)
    cdef void _keep_one_at_random(self) noexcept
    cdef int _random_below(self, int limit) noexcept
