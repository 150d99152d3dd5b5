#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Zeroed memory on a cache line, for `free`. Kernels need libc alone; like GLib, they abort without memory.
 */
static inline void *allocate(size_t count, size_t size)
{
    size_t bytes = (count * size | 63) + 1;
    void *memory = aligned_alloc(64, bytes);
    if (!memory) {
        perror("bench");
        abort();
    }
    return memset(memory, 0, bytes);
}
