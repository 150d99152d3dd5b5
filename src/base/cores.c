#include "base/cores.h"

#include "base/cgroup.h"

#include <glib.h>
#include <sched.h>

/* The kernel refuses a mask with fewer bits than it has processors, and allows no more than this. */
enum { MOST_PROCESSORS = 8192 };

uint32_t cores_usable(void)
{
    cpu_set_t mask[MOST_PROCESSORS / CPU_SETSIZE];
    uint32_t allowed = sched_getaffinity(0, sizeof mask, mask) ? g_get_num_processors()
                                                               : (uint32_t)CPU_COUNT_S(sizeof mask, mask);
    uint64_t quota = cgroup_own_limits().cores;
    return MIN(allowed, quota);
}
