cdef class Arena:
    cdef readonly long long used
    cdef public long long limit
    cdef dict sizes

    cdef unsigned char* flags(self, long long count) except NULL
    cdef unsigned short* shorts(self, long long count) except NULL
    cdef int* ints(self, long long count) except NULL
    cdef long long* longs(self, long long count) except NULL
    cdef unsigned char* resize_flags(self, unsigned char* block, long long count) except NULL
    cdef unsigned short* resize_shorts(self, unsigned short* block, long long count) except NULL
    cdef int* resize_ints(self, int* block, long long count) except NULL
    cdef long long* resize_longs(self, long long* block, long long count) except NULL
    cdef int release(self, void* block) except -1
    cdef object view(self, void* block, str typecode)
    cdef void prefetch(self, int* block, long long index) noexcept
    cdef void* _resize(self, void* block, long long size) except NULL
