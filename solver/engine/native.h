/* Hints to the processor and the kernel. Each does nothing where it is not available. */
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
