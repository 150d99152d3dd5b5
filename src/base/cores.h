#pragma once

#include <stdint.h>

/* How many threads can run at once at full speed: the cores that this process may use, or fewer if a control
 * group has a quota of processor time. At least 1. */
uint32_t cores_usable(void);
