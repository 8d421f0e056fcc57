/* Hints to the processor, the kernel and the allocator. Each does nothing where it is not available. */
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define native_prefetch(address) __builtin_prefetch(address)
#else
#define native_prefetch(address) ((void)(address))
#endif

#if defined(__linux__)
#include <sys/mman.h>
#endif

/* Random reads of a large table otherwise miss the address cache nearly every time. */
static inline void native_prefer_huge_pages(void *block, size_t size) {
#if defined(MADV_HUGEPAGE)
  uintptr_t offset = (uintptr_t)block & 4095;
  if (size >= (size_t)4 << 20) madvise((char *)block - offset, size + offset, MADV_HUGEPAGE);
#endif
}

#if defined(__GLIBC__)
#include <malloc.h>
#elif defined(__APPLE__)
#include <malloc/malloc.h>
#endif

/* These allocators otherwise keep freed blocks of many megabytes for as long as the process lives. */
static inline void native_return_freed_memory(void) {
#if defined(__GLIBC__)
  malloc_trim(0);
#elif defined(__APPLE__)
  malloc_zone_pressure_relief(NULL, 0);
#endif
}
