#pragma once

#include "formats/document.h"

/* A machine's origin is a list on its start marker: its wires, as in "posedge clk", "reset 0 rst_n" and
 * "input 8 data", and the options that its sample was read with, as in "option clock=clk". */

/* The caller frees the list. */
char **dot_origin_list(const Machine *machine, char *const *reading);

/* Gives the document's machine its signals, and the document its reading. Each item is followed by a slash.
 */
bool dot_origin_read(const char *list, Document *document, GError **error);
