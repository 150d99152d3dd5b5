#pragma once

#include "formats/kiss2/table.h"

/* Gives the document the machine that the table describes. Overlapping rows must agree, and their outputs
 * combine; an output bit that stays don't-care counts as 0. */
bool kiss2_read_machine(Kiss2Table *table, Document *document, GError **error);
