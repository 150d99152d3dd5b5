#pragma once

#include "formats/csv/columns.h"

/* How usual a column's name is for a role: 0 is the surest, and NONE not at all. Letter case, punctuation
 * and a unit in brackets do not matter. */
uint32_t header_rank(Field name, Role role);

/* The ranks of the order columns that hold times, of an end's port, and of a trace column called "id". */
enum { RANK_OF_TIMES = 1, RANK_OF_PORTS = 1, RANK_OF_ID = 2 };

/* What the user gave for a role, one option after the other; then NULL. */
const char *header_wanted(const ReadOptions *options, Role role, size_t index);
bool header_is_called(Field name, const char *wanted);

typedef struct {
    const char *start; /* NULL when the text has no rows */
    uint32_t line;
    Dialect dialect;
    uint32_t known; /* cells with a usual or a wanted name */
    uint32_t cells;
    bool regular; /* the next row is about as wide */
} Header;

/* Tries each separator on the first rows, and picks the row that looks most like a header. */
Header header_find(const Text *text, const ReadOptions *options);
