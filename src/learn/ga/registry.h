#pragma once

#include "learn/ga/parts.h"

/* Each part in turn, then NULL. */
const Encoding *encoding_at(size_t position);
const Crossover *crossover_at(size_t position);
const Selection *selection_at(size_t position);

/* The same for their names. */
const char *encoding_name(size_t position);
const char *crossover_name(size_t position);
const char *selection_name(size_t position);
