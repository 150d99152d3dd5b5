#pragma once

#include <stdint.h>

/* The lowest limits that a process's control groups and their ancestors set; UINT64_MAX where there is none.
 */
typedef struct {
    uint64_t cores; /* the quota of processor time in whole cores, but at least 1 */
    uint64_t memory_bytes;
} CgroupLimits;

/* The arguments are the texts of a process's `cgroup` and `mountinfo` in /proc. */
CgroupLimits cgroup_limits(const char *groups, const char *mounts);
CgroupLimits cgroup_own_limits(void);
