#pragma once

#include "cli/read_options.h"

/* Writes the result of long work. If that fails, for whatever reason, it is saved in its usual format in a
 * new file, or else printed, and the error says where it went. */
bool write_or_rescue(const Document *document, const WriteOptions *write, GError **error);
