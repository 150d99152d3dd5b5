#pragma once

#include "formats/option_table.h"

/* Says on standard error what the reader had to assume. */
void print_assumptions(const Document *document);

/* Where a command writes its machine or sample: the arguments of `document_write`. */
typedef struct {
    char *path, *format;
    char *module;
    gboolean show_all;
} WriteOptions;

/* Adds -o and --to. */
void write_options_describe(WriteOptions *options, GArray *entries);

/* For a command that writes machines, also adds --module and --show-all. */
void write_options_describe_for_machines(WriteOptions *options, GArray *entries);

bool write_document(const Document *document, const WriteOptions *options, GError **error);
