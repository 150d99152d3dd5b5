#pragma once

#include "formats/format.h"

/* The document's sample, or NULL with an error that names the format. */
const Sample *sample_to_write(const Document *document, const char *format, GError **error);

/* An alphabet's names as a format writes them, so that each is quoted once however often it occurs. */
typedef GPtrArray Spellings;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spellings, g_ptr_array_unref)

typedef void (*Speller)(GString *out, const char *name);
Spellings *spellings_new(const Alphabet *alphabet, Speller spell);
void spell_plainly(GString *out, const char *name);

/* Appends a symbol's spelling, or ? for NONE. */
void append_spelled(GString *out, const Spellings *spellings, uint32_t symbol);

/* Fails on an empty name, or one with any of the characters in `forbidden`. */
bool check_plain_names(const Alphabet *alphabet, const char *forbidden, const char *format, GError **error);
