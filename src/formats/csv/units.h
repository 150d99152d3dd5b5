#pragma once

#include "formats/csv/rows.h"

/* Whether a row under the header holds no data, but units, types, or the dashes of a Markdown table. */
bool units_fill_row(const Rows *row);
