#pragma once

#include "store/record.h"

/* Those of this process with `jobs` workers, or for 0 with one to a core. */
Conditions conditions_here(uint32_t jobs);
