cimport cython

from sokoscope.solver.engine.memory cimport Arena
from sokoscope.solver.engine.recorded.linker cimport Linker
from sokoscope.solver.engine.recorded.record cimport PositionRecord

cdef int AT_BAD_SQUARE, AT_BAD_VALUE, AT_DIRECTIVE, AT_END, AT_FIRST_POSITION, AT_STEP_LIMIT
cdef int EXPAND, FIRST_DIRECTIVE, FIRST_LABEL, KEY_F, KEY_G, KEY_H, KEY_NODE, KEY_WHY, WORD_COUNT
cdef int LARGEST_COORDINATE, LONGEST_REASON, MOST_REASONS, NONE
cdef long long ABSENT, ENDLESS, UNIT


@cython.final
cdef class Scanner:
    cdef Arena arena
    cdef readonly PositionRecord line
    cdef public Linker linker
    cdef public int first_index
    cdef public bint stops_at_any_line, may_be_cut, dropped
    cdef readonly int skipped, first_skipped
    cdef readonly list reasons
    cdef dict reason_numbers
    cdef long long* codes
    cdef bytes data
    cdef const unsigned char* text
    cdef long long step_limit, at, line_start

    cpdef int load(self, bytes data) except -1
    cpdef int scan(self) except -1
    cpdef void pass_line(self) noexcept
    cdef int _read_line(self) except -1
    cdef int _read_position(self) except -1
    @cython.locals(column=cython.int, ends_in_digit=cython.bint)
    cdef bint _looks_cut(self, Linker linker) except -1
    cdef void _read_squares(self) noexcept
    cdef bint _read_square(self) noexcept
    @cython.locals(sign=cython.int, value=cython.int)
    cdef long long _coordinate(self) noexcept
    cdef bint _read_values(self) except -1
    cdef bint _passes_equals_sign(self) noexcept
    @cython.locals(value=cython.longlong)
    cdef bint _read_value(self, int key) except -1
    @cython.locals(start=cython.longlong, sign=cython.int, value=cython.longlong, unit=cython.longlong)
    cdef long long _plain_number(self) noexcept
    @cython.locals(is_key=cython.bint)
    cdef int _reason(self) except -1
    cdef int _word(self) noexcept
    @cython.locals(start=cython.longlong, code=cython.longlong, plain=cython.bint)
    cdef long long _letters(self) noexcept
    cdef void _skip_spaces(self) noexcept
    cdef bint _at_digit(self) noexcept


cdef bint _is_digit(int byte) noexcept
cdef bint _is_letter(int byte) noexcept
cdef bint _parts_squares(unsigned char byte) noexcept
