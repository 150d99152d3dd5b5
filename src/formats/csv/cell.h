#pragma once

#include <glib.h>

/* The output of a request that got no reply. */
#define CSV_SILENCE "(silence)"

/* Appends a name as a cell that a spreadsheet keeps as text. One that it would run as a formula, or rewrite
 * as a number, a date or a truth value, gets an apostrophe in front, and so do "?" and the empty name. */
void cell_spell(GString *out, const char *name);

/* The name that a cell stands for: the cell without such an apostrophe. */
const char *cell_name(const char *cell);
