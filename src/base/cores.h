#pragma once

#include <stdint.h>

/* How many threads can run at once at full speed: the cores that this process may use, or fewer if a control
 * group has a quota of processor time. At least 1. */
uint32_t cores_usable(void);

/* The lowest quota, in whole cores but at least 1, of a process's control groups and their ancestors.
 * UINT32_MAX if there is none. The arguments are the texts of its `cgroup` and `mountinfo` in /proc. */
uint32_t cores_in_quota(const char *groups, const char *mounts);
