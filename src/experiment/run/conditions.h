#pragma once

#include "store/store.h"

/* What a run's times depend on: host, processor, build and number of workers. */
int64_t conditions_id(uint32_t jobs);

bool conditions_store(uint32_t jobs, Store *store, GError **error);

/* `jobs`, or for 0 the number of cores that this process may use. */
uint32_t conditions_jobs(uint32_t jobs);
