#include "base/memory.h"

#include "base/cgroup.h"
#include "base/error.h"

#include <sys/mman.h>

enum { TAKEN_FOR_GRANTED = 1 << 24 };

bool memory_check(uint64_t bytes, const char *job, GError **error)
{
    if (bytes <= TAKEN_FOR_GRANTED)
        return true;
    /* Pages that are never touched cost nothing, but count against all limits except a control group's. */
    void *trial = bytes > cgroup_own_limits().memory_bytes
                      ? MAP_FAILED
                      : mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (trial != MAP_FAILED)
        return munmap(trial, bytes) == 0;
    g_autofree char *size = g_format_size(bytes);
    return fail(error, "%s would take about %s of memory, which is more than this process may have", job,
                size);
}
