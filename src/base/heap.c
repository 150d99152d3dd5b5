#include "base/heap.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, KEPT_BYTES = 16 << 20 };

void *heap_keep_pages(void)
{
    mallopt(M_TRIM_THRESHOLD, 2 * KEPT_BYTES);
    mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
    char *block = malloc(KEPT_BYTES - HUGE_PAGE);
    if (!block)
        return NULL;
    /* The advice outlives the block, whose place later ones take. */
    size_t gap = HUGE_PAGE - (uintptr_t)block % HUGE_PAGE;
    madvise(block + gap, KEPT_BYTES - 2 * HUGE_PAGE, MADV_HUGEPAGE);
    return realloc(block, gap);
}
