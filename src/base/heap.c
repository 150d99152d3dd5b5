#include "base/heap.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, KEPT_BYTES = 16 << 20 };

void heap_keep_pages(void)
{
    mallopt(M_TRIM_THRESHOLD, 2 * KEPT_BYTES);
    mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
    /* The advice outlives the block, whose place later allocations take. */
    size_t size = KEPT_BYTES - 2 * HUGE_PAGE;
    void *block = aligned_alloc(HUGE_PAGE, size);
    if (block)
        madvise(block, size, MADV_HUGEPAGE);
    free(block);
}
