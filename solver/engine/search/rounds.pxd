from sokoscope.solver.engine.search.loop cimport Loop

cdef int OVER_THRESHOLD, PROOF_WORK, FALLBACK_WEIGHT, WHOLE, NONE
cdef long long LAST_PRIORITY


cdef class Deepening(Loop):
    cdef long long next_threshold


cdef class ProofThenAny(Loop):
    cdef bint _give_up_proof(self) except -1
