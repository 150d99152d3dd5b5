#pragma once

#include "formats/document.h"

/* Adds the options that every command that reads a file shares. Call it from a command's `describe`. */
void read_options_describe(ReadOptions *options, GArray *entries);

/* Says on standard error what the reader had to assume. */
void print_assumptions(const Document *document);

/* Where a command writes its machine or sample: the arguments of `document_write`. */
typedef struct {
    char *path, *format;
} WriteOptions;

/* Adds -o and --to. */
void write_options_describe(WriteOptions *options, GArray *entries);
