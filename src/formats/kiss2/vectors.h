#pragma once

#include "formats/kiss2/table.h"

/* Wide circuits are matched row against row, so they may have only this many rows with '-' in the inputs. */
enum { KISS2_MAX_WIDE_ROWS = 20000 };

/* The circuit's input vectors as `uint64_t`, in rising order. For a wide circuit, or one whose inputs have
 * names, it is a small set that fires every row. Where that is affordable it also fires every two rows
 * together that can be, so that states which behave differently still do. */
GArray *kiss2_vectors(const Kiss2Table *table, GError **error);
