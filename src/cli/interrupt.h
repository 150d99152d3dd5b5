#pragma once

#include <stdatomic.h>

/* From now on SIGINT, SIGTERM and SIGHUP store their number in the returned flag instead of ending the
 * program. Call it only once the command is ready to watch the flag. */
const atomic_int *interrupt_catch(void);

/* From now on they end the program at once, with status 128 + their number. */
void interrupt_exit(void);
