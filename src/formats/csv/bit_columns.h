#pragma once

#include "formats/csv/columns.h"

/* Where all input and output columns hold bits, and are not merely called "input" and "output", they are
 * wires. Gives the sample's alphabets their signals. */
void bit_columns_name_signals(const Columns *columns, Sample *sample);
