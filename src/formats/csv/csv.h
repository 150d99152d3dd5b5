#pragma once

#include "formats/format.h"

/* CSV with one event a row: see docs/samples.md. */
bool csv_read_sample(Text *text, const ReadOptions *options, Document *document, GError **error);
bool csv_write_sample(const Document *document, GString *out, GError **error);
