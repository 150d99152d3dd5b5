#pragma once

#include "experiment/read/yaml_tree.h"
#include "formats/document.h"
#include "plan/values.h"

/* The commands' options for reading a file, as keys of an entry of files: --input-column is `input_column`.
 */

/* A row for each key. The table is never freed. */
const Parameter *file_option_parameters(void);

/* Those that the entry states. A key that may be repeated comes once for each of its values. */
Values *file_options_read(const Node *entry, GError **error);

/* `options` may be NULL. */
Document *file_options_parse(const Values *options, const char *name, GBytes *content, GError **error);
