#pragma once

#include "formats/csv/columns.h"

/* Finds the header, and gives its columns their roles. Fails, naming the option that settles it, when a
 * column is missing or several could be meant. */
bool columns_find(const Text *text, const ReadOptions *options, const char *file, Columns *columns,
                  GError **error);

Match columns_recognise(const Text *text);
