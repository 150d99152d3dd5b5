#pragma once

#include "formats/format.h"

/* CSV with one event a row: see docs/samples.md. */
bool csv_read_sample(Text *text, const ReadOptions *options, Document *document, GError **error);
/* The same with a wire a column, as a logic analyser writes it. */
bool csv_read_capture(Text *text, const ReadOptions *options, Document *document, GError **error);

/* Whether the text has the columns that the options name, as a log or as a capture. */
bool csv_has_columns(const Text *text, const ReadOptions *options);
bool csv_holds_capture(const Text *text, const ReadOptions *options);

bool csv_write_sample(const Document *document, GString *out, GError **error);
