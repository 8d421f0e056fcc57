from sokoscope.solver.engine.textbook.loop cimport BestFirstLoop, Observer


cdef class Peaks(Observer):
    cdef readonly int frontier
    cdef readonly long long memory

    cdef bint expanded(self, BestFirstLoop search) noexcept
