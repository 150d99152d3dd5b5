#pragma once

#include "learn/method.h"

/* Each method in turn, then NULL. */
const Method *method_at(size_t position);

/* Fails with the nearest name. */
const Method *method_find(const char *name, GError **error);
