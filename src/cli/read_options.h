#pragma once

#include "formats/option_table.h"

/* Says on standard error what the reader had to assume. */
void print_assumptions(const Document *document);

/* Where a command writes its machine or sample: the arguments of `document_write`. */
typedef struct {
    char *path, *format;
    char *module;
} WriteOptions;

/* Adds -o and --to. */
void write_options_describe(WriteOptions *options, GArray *entries);

/* Adds --module, for commands that write machines. */
void module_option_describe(WriteOptions *options, GArray *entries);
