#pragma once

#include "store/store.h"

/* Opens a database for writing. While another bench writes to it, says so and waits. */
Store *database_await(const char *path, GError **error);
