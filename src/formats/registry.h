#pragma once

#include "formats/format.h"

/* Every format, then NULL. */
const Format *format_at(size_t index);

/* Each fails with the valid choices. Letter case does not matter. */
const Format *format_named(const char *name, GError **error);
const Format *format_with_extension(const char *extension, GError **error);

/* The format that matches the text best, the earliest in the registry among equals, or NULL. */
const Format *format_recognise(const Text *text);

/* The name of the format that the document is written in when nothing else is asked for. */
const char *format_usual_name(const Document *document);
