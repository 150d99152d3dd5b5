#pragma once

#include "formats/kiss2/table.h"

/* Gives the document the machine that the table describes and, where that cannot say all, moves the circuit
 * there too. */
bool kiss2_read_machine(Kiss2Table *table, Document *document, GError **error);
