#pragma once

#include "store/store.h"

/* A --redo that is under way leaves a note of when it began, so that it can carry on after an interruption.
 * `request` tells it from those of other plans and slices. The table of notes exists only while there are
 * any. */

/* Gives the time in microseconds since 1970, or 0 without a note. */
bool store_find_redo(Store *store, const char *request, int64_t *since, GError **error);
bool store_note_redo(Store *store, const char *request, int64_t since, GError **error);
bool store_forget_redo(Store *store, const char *request, GError **error);
