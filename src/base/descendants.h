#pragma once

#include <stdint.h>
#include <sys/types.h>

/* The memory of a process's children, theirs, and so on; not its own. */
uint64_t descendants_resident_bytes(pid_t root);

/* Kills and reaps all that descends from this process, which must be a subreaper to find the orphans. */
void descendants_kill(void);
