from sokoscope.solver.engine.deadlocks.base cimport Rule

cdef int BOX, FREE, NONE, WALL


cdef class Corner(Rule):
    pass


cdef class DeadSquare(Rule):
    pass


cdef class WallPair(Rule):
    cdef int _partner_direction(self, int square) noexcept
    cdef int _wall_across(self, int square, int direction) noexcept


cdef class Block(Rule):
    cdef int _top_left(self, int square) noexcept
    cdef bint _is_stuck(self, int top_left) noexcept
