#pragma once

/* Seconds on a clock that never goes back. Cheap enough to read every few microseconds. */
double clock_wall_seconds(void);

/* Processor seconds used by all threads of this process. A system call. */
double clock_cpu_seconds(void);
